#include "mine/api/release.h"

#include "mine/follow/follow.h"
#include "source/change.h"

#include <glib.h>
#include <string.h>

static void add_flaw(Release *self, const char *path, const char *reason)
{
    LIST_PUSH(self->arena, &self->flaws, (Note){text_copy(self->arena, reason), path});
}

static Export *add_export(Release *self, Export *owner, ApiDeclaration declaration)
{
    Export *export =
        arena_copy(self->arena, &(Export){.declaration = declaration, .owner = owner}, sizeof *export);
    LIST_PUSH(self->arena, owner ? &owner->members : &self->classes, export);
    if (api_has_own_place(&declaration))
        table_add(&self->by_place, self->arena, element_place(declaration.member), export);
    return export;
}

static uint64_t signature_key(const Export *class, const ApiElement *member)
{
    return hash_combine(pointer_key(class), api_member_key(member));
}

Export *release_member(const Release *self, const Export *class, const ApiElement *like,
                       const char *linked_name)
{
    const PointerList all = table_all(&self->by_signature, signature_key(class, like));
    FOR_EACH (each, all)
        if (g_strcmp0(((const Export *)*each)->declaration.linked_name, linked_name) == 0)
            return *each;
    return all.count ? all.items[0] : NULL;
}

const Member *hidden_duty(const Release *self, const Type *type)
{
    const ApiRules *rules = type->file->language->api;
    if (type->file->language->is_dynamic || !(rules->modifiers(&type->header) & MOD_ABSTRACT))
        return NULL;
    const MemberList members = resolve_members(self->resolver, type, (Name){0});
    FOR_EACH (member, members)
        if ((member_syntax(*member)->modifiers & MOD_ABSTRACT) && !member_is_exposed(*member))
            return *member;
    return NULL;
}

static void add_class(Release *self, const Type *type, const SourceFile *file, const char *name)
{
    Export *class = add_export(self, NULL, api_describe(self->arena, self->resolver, &type->header));
    class->declaration.element.class_name = name;
    class->file = file;
    class->import_key = api_import_key(self->arena, file, name);
    const ApiRules *rules = file->language->api;
    class->title = rules->imported_name ? rules->imported_name(self->arena, file, name) : name;
    if (name != type->qualified.text || (type->kind == TYPE_MODULE && file->language->is_dynamic))
        class->declaration.element.modifiers = MOD_PUBLIC;
    table_add(&self->by_name, self->arena, name_of(name).hash, class);
    table_add(&self->by_import, self->arena, class->import_key, class);
    const ApiDeclarationList members = api_members(self->arena, self->resolver, type);
    bool can_be_made = type->kind == TYPE_INTERFACE || type->kind == TYPE_ANNOTATION;
    FOR_EACH (member, members) {
        member->element.class_name = name;
        table_add(&self->by_signature, self->arena, signature_key(class, &member->element),
                  add_export(self, class, *member));
        can_be_made |= member->element.kind == MEMBER_CONSTRUCTOR;
    }
    class->is_extensible = can_be_made &&
                           !(class->declaration.element.modifiers & (MOD_FINAL | MOD_SEALED)) &&
                           !hidden_duty(self, type);
}

static void note_heirs(const Release *self, Export *class)
{
    class->has_heirs = true;
    const MeaningList supertypes = supertypes_of(self, export_type(class));
    FOR_EACH (supertype, supertypes) {
        const PointerList named = table_all(&self->by_name, supertype->qualified.hash);
        FOR_EACH (each, named)
            ((Export *)*each)->has_heirs = true;
    }
}

static bool has_broken_header(const Type *type)
{
    FOR_EACH (member, type->members)
        if (member_is_exposed(member) && header_is_broken(member_syntax(member)))
            return true;
    return member_syntax(&type->header)->has_error;
}

/* Users import it for its classes, so it does not come and go with its other members. */
static bool is_module_of_classes(const Type *type)
{
    if (type->kind == TYPE_MODULE && type->file->language->is_dynamic)
        FOR_EACH (each, type->file->types)
            if (type_is_exposed(each))
                return true;
    return false;
}

static uint64_t module_key(const Release *self, const SourceFile *file)
{
    return name_of(file->language->api->module_path(self->arena, file)).hash;
}

static void add_file(Release *self, const SourceFile *file)
{
    if (file->language->api->module_path && file->types.count)
        table_add(&self->modules, self->arena, module_key(self, file), file);
    bool is_damaged = file_is_damaged(file);
    FOR_EACH (type, file->types) {
        if (!type_is_exposed(type) && !is_module_of_classes(type))
            continue;
        add_class(self, type, file, type->qualified.text);
        is_damaged |= has_broken_header(type);
    }
    if (file->limit)
        add_flaw(self, file->path,
                 arena_format(self->arena, "its types nest past the limit %s", file->limit));
    else if (is_damaged)
        add_flaw(self, file->path, "a syntax error may hide some of its declarations");
}

static void add_type_aliases(Release *self, const SourceFile *file)
{
    const ApiRules *rules = file->language->api;
    const ApiTypeAliasList aliases =
        rules->type_aliases ? rules->type_aliases(self->arena, self->resolver, file) : (ApiTypeAliasList){0};
    FOR_EACH (alias, aliases) {
        LIST_PUSH(self->arena, &self->aliases, *alias);
        table_add(&self->aliases_by_name, self->arena, name_of((*alias)->qualified).hash, *alias);
    }
}

static void add_aliased_classes(Release *self, const SourceFile *file)
{
    const ApiRules *rules = file->language->api;
    if (!rules->aliases || !file->types.count || !type_is_exposed(file->types.items))
        return;
    const ApiAliasList aliases = rules->aliases(self->arena, self->resolver, file);
    FOR_EACH (alias, aliases)
        if (alias->member->kind == MEMBER_TYPE_HEADER)
            add_class(self, alias->member->owner, file,
                      arena_format(self->arena, "%s.%s", file->package.text, alias->name.text));
}

/* The file that users now import in place of the one that named the old class; or NULL. */
static const SourceFile *module_now(const Release *self, const Export *class)
{
    return class->file->language->api->module_path
               ? table_first(&self->modules, module_key(self, class->file))
               : NULL;
}

static const char *name_in_module(const Export *class)
{
    return class->declaration.element.class_name + strlen(class->file->package.text) + 1;
}

ApiBinding release_binding(const Release *self, const Export *old)
{
    const bool is_top_level = !old->owner || export_type(old)->kind == TYPE_MODULE;
    const SourceFile *file = is_top_level ? module_now(self, old->owner ? old->owner : old) : NULL;
    if (!file)
        return (ApiBinding){0};
    return file->language->api->binding(self->resolver, file,
                                        old->owner ? old->declaration.element.name : name_in_module(old));
}

void release_keep_names(Release *self, const Release *earlier)
{
    FOR_EACH (old, earlier->classes) {
        const SourceFile *file = module_now(self, *old);
        if (!file || table_first(&self->by_import, (*old)->import_key))
            continue;
        const Member *header = export_type(*old)->kind == TYPE_MODULE ? &file->types.items->header
                                                                      : release_binding(self, *old).member;
        if (header && header->kind == MEMBER_TYPE_HEADER)
            add_class(self, header->owner, file,
                      arena_format(self->arena, "%s.%s", file->package.text, name_in_module(*old)));
    }
}

bool release_read(Release *out, Arena *arena, SourceReader *reader, Snapshot *snapshot,
                  const PathFilter *filter, Error *error)
{
    *out = (Release){.arena = arena, .files = file_set_new(reader)};
    Change all;
    if (!change_between(&all, arena, NULL, snapshot, filter, error))
        return false;
    SourceFileList files = {0};
    FOR_EACH (entry, all.source_files) {
        if (!path_may_have_api(entry->after.path))
            continue;
        const SourceFile *file = NULL;
        const ReadStatus status = file_set_read(&file, out->files, snapshot, &entry->after, error);
        if (status == READ_FAILED)
            return false;
        if (status == READ_SKIPPED)
            add_flaw(out, entry->after.path, error->message);
        else if (file->language->api)
            LIST_PUSH(arena, &files, file);
        else
            add_flaw(out, file->path, "the API of its language is not read");
    }
    out->resolver = resolver_new(out->files, snapshot, files.items, files.count);
    FOR_EACH (file, files)
        add_file(out, *file);
    FOR_EACH (file, files) {
        add_aliased_classes(out, *file);
        add_type_aliases(out, *file);
    }
    FOR_EACH (class, out->classes)
        if ((*class)->is_extensible)
            note_heirs(out, *class);
    return true;
}

void release_free(Release *self)
{
    if (self->resolver)
        resolver_free(self->resolver);
    file_set_free(self->files);
}
