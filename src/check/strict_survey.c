/* Finds the names that changed, and what the rest of the project does with them, before any code is compared.
 */
#include "check/strict.h"

#include "base/word_list.h"
#include "check/unread.h"

#include <glib.h>

static void add_name(StrictCheck *self, Table *table, Name name)
{
    if (table_first(table, name.hash))
        return;
    table_add(table, self->checker->arena, name.hash, name.text);
    LIST_PUSH(self->checker->arena, &self->sought, name);
}

static void add_old_name(StrictCheck *self, Name name)
{
    add_name(self, &self->renamed, name);
    add_name(self, &self->old_names, name);
}

static void add_rename(StrictCheck *self, Name before, Name after)
{
    if (name_equal(before, after))
        return;
    add_old_name(self, before);
    add_name(self, &self->renamed, after);
}

static void add_renamed_parameters(StrictCheck *self, Unit *const unit[2])
{
    const VariableList before = unit_syntax(unit[BEFORE])->parameters;
    const VariableList after = unit_syntax(unit[AFTER])->parameters;
    const Name callees[] = {unit[AFTER]->name, unit[AFTER]->owner->type->name};
    for (uint32_t i = 0; i < MIN(before.count, after.count); i++) {
        const Name old = before.items[i]->name;
        if (name_equal(old, after.items[i]->name))
            continue;
        add_name(self, &self->keywords, old);
        add_name(self, &self->keywords, after.items[i]->name);
        for (int k = 0; k <= (unit[AFTER]->kind == MEMBER_CONSTRUCTOR); k++) {
            add_name(self, &self->callees, callees[k]);
            table_add(&self->old_keywords, self->checker->arena, callees[k].hash, old.text);
            if (after.items[after.count - 1]->passing == PASS_NAMED_REST) /* that took the new name */
                table_add(&self->old_keywords, self->checker->arena, callees[k].hash,
                          after.items[i]->name.text);
        }
        if (name_is(unit[AFTER]->name, "__call__"))
            add_name(self, &self->loose_keywords, old);
    }
}

static NameList lambda_parameters(Arena *arena, Unit *unit)
{
    NameList names = {0};
    FOR_EACH_NODE (node, unit_syntax(unit)->node)
        if (node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_LAMBDA &&
            !name_is(node->parent->parent->name, "key"))
            LIST_PUSH(arena, &names, node->name);
    return names;
}

static void add_renamed_lambda_parameters(StrictCheck *self, Unit *const unit[2])
{
    const NameList before = lambda_parameters(self->checker->arena, unit[BEFORE]);
    const NameList after = lambda_parameters(self->checker->arena, unit[AFTER]);
    for (uint32_t i = 0; before.count == after.count && i < before.count; i++) {
        if (name_equal(before.items[i], after.items[i]))
            continue;
        add_name(self, &self->keywords, before.items[i]);
        add_name(self, &self->loose_keywords, before.items[i]);
    }
}

/* Java sees a property as a field or as its accessors. */
static void add_java_spellings(StrictCheck *self, const Member *member)
{
    const char *name = member->name.text;
    add_name(self, &self->java_spellings, member->name);
    const char *stem = g_str_has_prefix(name, "is") && g_ascii_isupper(name[2]) ? name + 2 : name;
    for (const char *const *verb = (const char *[]){"get", "set", NULL};
         *verb && member->kind == MEMBER_FIELD; verb++)
        add_name(
            self, &self->java_spellings,
            name_of(arena_format(self->checker->arena, "%s%c%s", *verb, g_ascii_toupper(*stem), stem + 1)));
}

static void add_changes(StrictCheck *self, Unit *const unit[2])
{
    const Member *old = unit[BEFORE]->member;
    add_renamed_parameters(self, unit);
    if (member_language(old)->is_dynamic)
        add_renamed_lambda_parameters(self, unit);
    else if (!name_equal(old->name, unit[AFTER]->name) && old->kind != MEMBER_CONSTRUCTOR &&
             !member_is_private(old))
        add_java_spellings(self, old);
}

/* Outside its class, `__total` is spelled `_Cart__total`. */
static void add_mangled_names(StrictCheck *self, const Class *class)
{
    const char *owner = class->type->name.text;
    const bool is_renamed = !name_is(class->partner->type->name, owner);
    FOR_EACH (unit, class->units)
        if (is_mangled((*unit)->member, (*unit)->name) && (is_renamed || unit_is_renamed(*unit)))
            add_old_name(self, name_of(arena_format(self->checker->arena, "_%s%s", owner + strspn(owner, "_"),
                                                    (*unit)->name.text)));
}

static void add_disturbed_names(StrictCheck *self, const Table *disturbed)
{
    FOR_EACH (name, self->checker->disturbed_names) {
        if (!table_first(disturbed, name->hash))
            continue;
        const Name spellings[] = {*name, property_name(self->checker->arena, *name)};
        const bool is_new =
            table_first(&self->renamed, name->hash) && !table_first(&self->old_names, name->hash);
        for (size_t i = 0; i < COUNT_OF(spellings); i++) {
            add_name(self, &self->renamed, spellings[i]);
            if (!is_new)
                add_name(self, &self->old_names, spellings[i]);
        }
    }
}

const Member *strict_old_version(const StrictCheck *self, const Member *member)
{
    const Unit *unit = project_unit(&self->checker->project, member);
    return unit && unit->pairs.count ? unit_partner(unit)->member : member;
}

static void note_kept_names(StrictCheck *self, const Member *member)
{
    Arena *arena = self->checker->arena;
    const Member *old = strict_old_version(self, member);
    const bool is_dynamic = member_language(member)->is_dynamic;
    if (is_dynamic && member->owner->kind == TYPE_MODULE)
        return;
    if (name_equal(old->name, member->name) && table_first(&self->renamed, member->name.hash))
        table_add(&self->kept, arena, member->name.hash, member);
    if (!is_dynamic || member->kind != MEMBER_METHOD || !table_first(&self->callees, member->name.hash))
        return;
    const VariableList before = member_syntax(old)->parameters, after = member_syntax(member)->parameters;
    for (uint32_t i = 0; i < MIN(before.count, after.count); i++)
        if (name_equal(before.items[i]->name, after.items[i]->name))
            table_add(&self->kept, arena, hash_combine(member->name.hash, after.items[i]->name.hash), member);
}

/* A function that is named without being called may be called under any name, or with a dictionary. */
static void note_passed_functions(StrictCheck *self, const Member *member)
{
    if (!member_language(member)->is_dynamic || !strict_member_mentions(member, &self->callees))
        return;
    FOR_EACH_NODE (node, member_syntax(member)->node) {
        const bool is_value = node->kind == NODE_FIELD_ACCESS || (node->kind == NODE_NAME && !node->variable);
        if (!is_value || node->role == ROLE_RECEIVER || name_is(node->parent->name, "isinstance"))
            continue;
        const PointerList keywords = table_all(&self->old_keywords, node->name.hash);
        FOR_EACH (keyword, keywords) {
            add_name(self, &self->loose_keywords, name_of(*keyword));
            add_name(self, &self->old_names, name_of(*keyword));
        }
    }
}

static void note_import_aliases(StrictCheck *self, const SourceFile *file)
{
    FOR_EACH (import, file->imports) {
        const char *dot = strrchr(import->path.text, '.');
        if (dot && import->last.text && table_first(&self->callees, name_of(dot + 1).hash))
            add_name(self, &self->callees, import->last);
    }
}

static bool is_reflection(const Node *node)
{
    if (node->kind == NODE_FIELD_ACCESS)
        return name_is(node->name, "__dict__");
    if (node->kind != NODE_CALL)
        return false;
    if (!is_among_words(node->name.text, "getattr setattr hasattr delattr"))
        return is_among_words(node->name.text, "vars dir getmembers eval exec");
    const Node *name = node_child_at(node, ROLE_ARGUMENT, 1);
    return !name || name->kind != NODE_STRING;
}

static bool is_reflection_on_module(const Node *node)
{
    return (node->kind == NODE_CALL && is_among_words(node->name.text, "globals eval exec")) ||
           (node->kind == NODE_INDEX && name_is(node[1].name, "modules") && node->role == ROLE_ARGUMENT &&
            is_reflection(node->parent));
}

static bool has_node(const SourceFile *file, bool (*is_wanted)(const Node *node))
{
    FOR_EACH (type, file->types)
        FOR_EACH (member, type->members)
            FOR_EACH_NODE (node, member_syntax(member)->node)
                if (is_wanted(node))
                    return true;
    return false;
}

/* The untouched files that hold one of the names, then the new side's changed ones. */
static SourceFileList files_with(StrictCheck *self, NameList names)
{
    Checker *checker = self->checker;
    SourceFileList files = project_files_mentioning(&checker->project, names);
    FOR_EACH (file, checker->project.comparison->files[AFTER])
        LIST_PUSH(checker->arena, &files, *file);
    return files;
}

/* The classes whose members were renamed, and their subclasses. */
typedef struct Families {
    TypeList owners;
    Table by_identity; /* the owners */
    Table by_name;     /* the owners, under their own names and those of their subclasses */
    Table seen;        /* by path: the files */
    SourceFileList files;
} Families;

static void add_owner(StrictCheck *self, Families *families, const Type *owner)
{
    const uint64_t identity = type_identity(&self->checker->project, owner);
    if (table_first(&families->by_identity, identity))
        return;
    LIST_PUSH(self->checker->arena, &families->owners, owner);
    table_add(&families->by_identity, self->checker->arena, identity, owner);
    table_add(&families->by_name, self->checker->arena, owner->name.hash, owner);
}

/* `names` gets the name of a subclass. */
static void note_heir(StrictCheck *self, Families *families, NameList *names, const Type *type)
{
    Checker *checker = self->checker;
    FOR_EACH (base, type_supertypes(strict_resolver(self, AFTER), type)->all) {
        const uint64_t identity = base->type ? type_identity(&checker->project, base->type) : 0;
        const Type *owner = table_first(&families->by_identity, identity);
        if (!owner)
            continue;
        table_add(&self->heirs, checker->arena, identity, type);
        table_add(&families->by_name, checker->arena, type->name.hash, owner);
        LIST_PUSH(checker->arena, names, type->name);
    }
}

static void find_heirs(StrictCheck *self, Families *families)
{
    Arena *arena = self->checker->arena;
    NameList names = {0};
    FOR_EACH (owner, families->owners)
        if ((*owner)->kind != TYPE_MODULE)
            LIST_PUSH(arena, &names, (*owner)->name);
    while (names.count) {
        const SourceFileList files = files_with(self, names);
        names = (NameList){0};
        FOR_EACH (file, files) {
            if (table_first(&families->seen, name_of((*file)->path).hash))
                continue;
            table_add(&families->seen, arena, name_of((*file)->path).hash, *file);
            LIST_PUSH(arena, &families->files, *file);
            FOR_EACH (type, (*file)->types)
                note_heir(self, families, &names, type);
        }
    }
}

static void mark_reflected(StrictCheck *self, const Type *owner)
{
    table_add(&self->reflected, self->checker->arena, type_identity(&self->checker->project, owner), owner);
}

/* Reflection counts in a file that declares a class above the owner, or names the owner or a subclass. */
static void find_reflection(StrictCheck *self, const Families *families)
{
    FOR_EACH (file, families->files) {
        if (!(*file)->language->is_dynamic || !has_node(*file, is_reflection))
            continue;
        const Language *language = (*file)->language;
        for (Lexeme word = language->lexeme_at((*file)->text, 0); word.kind != LEXEME_END;
             word = language->lexeme_at((*file)->text, word.end)) {
            const PointerList owners =
                table_all(&families->by_name, hash_bytes((*file)->text + word.start, word.end - word.start));
            FOR_EACH (owner, owners)
                mark_reflected(self, *owner);
        }
    }
    FOR_EACH (each, families->owners) {
        const Type *owner = *each;
        if (!owner->file->language->is_dynamic)
            continue;
        bool is_reflected = owner->kind == TYPE_MODULE && has_node(owner->file, is_reflection_on_module);
        FOR_EACH (base, type_supertypes(strict_resolver(self, AFTER), owner)->all)
            is_reflected |= base->type && has_node(base->type->file, is_reflection);
        if (is_reflected)
            mark_reflected(self, owner);
    }
}

void strict_survey(StrictCheck *self, const Table *disturbed)
{
    const Comparison *comparison = self->checker->project.comparison;
    Families families = {0};
    FOR_EACH (class, comparison->classes[BEFORE]) {
        if (!(*class)->partner || (*class)->type->kind == TYPE_MODULE)
            continue;
        add_rename(self, (*class)->type->name, (*class)->partner->type->name);
        add_mangled_names(self, *class);
    }
    FOR_EACH (pair, comparison->pairs) {
        Unit *const *unit = (*pair)->code.unit;
        if (unit[BEFORE]->host || unit[AFTER]->host || (*pair)->unchanged)
            continue;
        add_rename(self, unit[BEFORE]->name, unit[AFTER]->name);
        if (has_known_semantics(unit[AFTER]->owner->type->file))
            continue;
        add_changes(self, unit);
        if (!name_equal(unit[BEFORE]->name, unit[AFTER]->name))
            add_owner(self, &families, unit[AFTER]->owner->type);
    }
    add_disturbed_names(self, disturbed);
    if (!self->sought.count || !project_has_strict_language(&self->checker->project))
        return;
    self->files = files_with(self, self->sought);
    FOR_EACH (file, self->files)
        FOR_EACH (type, (*file)->types)
            FOR_EACH (member, type->members) {
                note_kept_names(self, member);
                note_passed_functions(self, member);
            }
    FOR_EACH (file, self->files)
        note_import_aliases(self, *file);
    find_heirs(self, &families);
    find_reflection(self, &families);
}
