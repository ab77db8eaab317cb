#include "lang/python/resolve/names.h"

#include "lang/python/resolve/annotations.h"
#include "lang/python/resolve/references.h"
#include "lang/python/resolve/symbols.h"
#include "lang/python/scan/scan.h"

#include <string.h>

enum {
    MOST_SUPERTYPES = 256
};

static Meaning meaning_of_name(Resolver *self, Scope scope, const char *name)
{
    PythonSymbol symbol = symbol_named(self, scope.member->owner, name);
    if (symbol.members.count) { /* an alias, a type variable, or a function that makes objects */
        const Member *alias = symbol.members.items[0];
        const char *path =
            arena_format(&self->arena, "%s.%s", alias->owner->file->package.text, alias->name.text);
        return (Meaning){.provenance = FROM_ELSEWHERE, .qualified = name_of(path)};
    }
    return symbol_meaning(symbol, arena_format(&self->arena, "%s", name));
}

static const Type *type_in(const SourceFile *file, Name qualified)
{
    if (file)
        FOR_EACH (type, file->types)
            if (name_equal(type->qualified, qualified))
                return type;
    return NULL;
}

/* Each part of the name may be the one that a file is called by. */
static Meaning meaning_of_qualified(Resolver *self, const SourceFile *from, const char *qualified)
{
    const Name name = name_of(arena_format(&self->arena, "%s", qualified));
    const PointerList known = resolver_known_types(self, name);
    FOR_EACH (type, known)
        if (((const Type *)*type)->file->language == from->language)
            return meaning_of_type(*type);
    for (const char *part = qualified, *dot; (dot = strchr(part, '.')); part = dot + 1) {
        const EntryList files =
            resolver_sources_named(self, name_new(&self->arena, part, (size_t)(dot - part)));
        FOR_EACH (file, files) {
            const bool may_declare =
                language_of_path(&(LanguageList){&from->language, 1}, file->path) &&
                g_str_has_prefix(qualified, python_package_of_path(&self->arena, file->path));
            const Type *type = may_declare ? type_in(resolver_read(self, file), name) : NULL;
            if (type)
                return meaning_of_type(type);
        }
    }
    return symbol_meaning((PythonSymbol){.path = name.text}, NULL);
}

static Meaning meaning_of_import(Resolver *self, const SourceFile *file, const Import *import)
{
    const PythonSymbol symbol = symbol_at_path(self, file, import->path.text);
    return symbol.members.count ? meaning_of_type(symbol.members.items[0]->owner)
                                : symbol_meaning(symbol, NULL);
}

/* A relative import stays in the project. */
static bool has_package(Resolver *self, const char *package)
{
    g_autofree char *root = g_strndup(package, strcspn(package, "."));
    return *package == '.' || (*root && (resolver_folders_named(self, name_of(root)).count ||
                                         resolver_sources_named(self, name_of(root)).count));
}

static bool is_listed(MeaningList list, const Meaning *meaning)
{
    FOR_EACH (each, list)
        if (each->type == meaning->type && name_equal(each->qualified, meaning->qualified))
            return true;
    return false;
}

static void add_bases(Supertypes *out, Resolver *self, const Type *heir, const Type *class)
{
    FOR_EACH_CHILD (child, member_syntax(&class->header)->node) {
        if (child->role != ROLE_SUPERTYPE || name_is(child->name, "object"))
            continue;
        const char *written = arena_text(&self->arena, child->name.text, strcspn(child->name.text, "["));
        const Type *around = class->outer ? class->outer : class->file->types.items;
        PythonSymbol symbol = symbol_named(self, around, written);
        /* In `class Request(Request)`, the base is what the name meant before. */
        FOR_EACH (import, class->file->imports)
            if (symbol.type == class && name_equal(import->last, class->name))
                symbol = symbol_at_path(self, class->file, import->path.text);
        const Meaning base = symbol_meaning(symbol, written);
        if (base.type != heir && !is_listed(out->all, &base) && out->all.count < MOST_SUPERTYPES)
            LIST_PUSH(&self->arena, &out->all, base);
    }
}

static const Supertypes *supertypes(Resolver *self, Meaning type)
{
    const Supertypes *known = resolver_recall(self, __func__, pointer_key(type.type));
    if (known)
        return known;
    Supertypes found = {0};
    if (type.type)
        add_bases(&found, self, type.type, type.type);
    found.direct = found.all.count;
    found.superclass = found.direct ? found.all.items[0] : (Meaning){0};
    for (uint32_t i = 0; i < found.all.count; i++)
        if (found.all.items[i].type)
            add_bases(&found, self, type.type, found.all.items[i].type);
    return resolver_remember(self, __func__, pointer_key(type.type), &found, sizeof found);
}

static MemberList members(Resolver *self, const Type *type, Name name)
{
    const MeaningList bases = supertypes(self, meaning_of_type(type))->all;
    MemberList found = {0};
    Table holders = {0};
    for (uint32_t i = 0; i <= bases.count; i++) {
        const Type *holder = i ? bases.items[i - 1].type : type;
        const MemberList own = holder ? own_members(self, holder, name) : (MemberList){0};
        FOR_EACH (member, own) {
            const Type *nearest = table_first(&holders, (*member)->name.hash);
            if (!nearest)
                table_add(&holders, &self->arena, (*member)->name.hash, holder);
            if (!nearest || nearest == holder)
                LIST_PUSH(&self->arena, &found, *member);
        }
    }
    return found;
}

static MemberList overridden(Resolver *self, const Member *method)
{
    MemberList found = {0};
    FOR_EACH (base, supertypes(self, meaning_of_type(method->owner))->all) {
        const MemberList own = base->type ? own_members(self, base->type, method->name) : (MemberList){0};
        FOR_EACH (member, own)
            if ((*member)->kind == MEMBER_METHOD)
                LIST_PUSH(&self->arena, &found, *member);
    }
    return found;
}

/* Matching takes `self.total` for `total`, so this is an attribute or else a variable of the module. */
static const Member *field(Resolver *self, const Type *type, Name name)
{
    MemberList found = resolve_members(self, type, name);
    if (!found.count)
        found = symbol_in_file(self, type->file, name).members;
    return found.count && found.items[0]->kind == MEMBER_FIELD ? found.items[0] : NULL;
}

const NameRules python_name_rules = {
    .name = meaning_of_name,
    .qualified = meaning_of_qualified,
    .import = meaning_of_import,
    .has_package = has_package,
    .type = python_written_type,
    .supertypes = supertypes,
    .members = members,
    .overridden = overridden,
    .field = field,
    .node = python_resolve_node,
    .may_mean = python_may_mean,
};
