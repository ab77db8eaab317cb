#include "detect/refactorings/families.h"

#include <glib.h>

static void locate_both(Detector *self, Finding *finding, const Class *before, const char *old_role,
                        const char *new_role)
{
    subject_class(finding, before);
    subject_class(finding, before->partner);
    locate_class(self, finding, before, old_role);
    locate_class(self, finding, before->partner, new_role);
}

static Name container_of(const Class *class)
{
    return class->outer ? class->outer->type->qualified : class->type->file->package;
}

/* A nested class that goes along with its outer class has not moved. */
static bool has_moved(const Class *before, const Class *after)
{
    if (before->outer || after->outer)
        return !before->outer || !after->outer || before->outer->partner != after->outer;
    return !keeps_package(before->type->file, after->type->file);
}

static void detect_name(Detector *self, const Class *before, const Class *after)
{
    /* Where the file's name is part of the package, a module moves as its classes do. */
    const bool renamed =
        !name_equal(before->type->name, after->type->name) &&
        !(before->type->kind == TYPE_MODULE && before->type->file->language->package_of_path);
    const char *old = before->type->qualified.text;
    const char *new = after->type->qualified.text;
    const char *original = "original type declaration";
    if (renamed && (has_moved(before, after) || !name_equal(container_of(before), container_of(after))))
        locate_both(self, finding_add(self, MOVE_AND_RENAME_CLASS, "%s moved and renamed to %s", old, new),
                    before, original, "moved and renamed type declaration");
    else if (has_moved(before, after) && !name_equal(before->type->qualified, after->type->qualified))
        locate_both(self, finding_add(self, MOVE_CLASS, "%s moved to %s", old, new), before, original,
                    "moved type declaration");
    else if (renamed)
        locate_both(self, finding_add(self, RENAME_CLASS, "%s renamed to %s", old, new), before, original,
                    "renamed type declaration");
}

static void detect_kind(Detector *self, const Class *before, const Class *after)
{
    static const char *const kinds[] = {
        [TYPE_CLASS] = "class",   [TYPE_INTERFACE] = "interface",   [TYPE_ENUM] = "enum",
        [TYPE_RECORD] = "record", [TYPE_ANNOTATION] = "annotation", [TYPE_OBJECT] = "object",
        [TYPE_MODULE] = "class",
    };
    if (g_str_equal(kinds[before->type->kind], kinds[after->type->kind]))
        return;
    Finding *finding =
        finding_add(self, CHANGE_TYPE_DECLARATION_KIND, "%s to %s in type %s", kinds[before->type->kind],
                    kinds[after->type->kind], after->type->qualified.text);
    locate_both(self, finding, before, "original class declaration",
                "class declaration with changed type declaration kind");
}

static bool is_outermost_class(const Node *node)
{
    return node->kind == NODE_LOCAL_TYPE && node->name.text && !node_class_body(node);
}

static void add_conditional_rename(Detector *self, Unit *const unit[2], const Node *const class[2])
{
    const char *names[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        const char *package = unit[side]->owner->type->file->package.text;
        names[side] =
            arena_format(self->arena, "%s%s%s", package, *package ? "." : "", class[side] -> name.text);
    }
    Finding *finding = finding_add(self, RENAME_CLASS, "%s renamed to %s", names[BEFORE], names[AFTER]);
    locate_local_class(self, finding, unit[BEFORE], class[BEFORE], names[BEFORE],
                       "original type declaration");
    locate_local_class(self, finding, unit[AFTER], class[AFTER], names[AFTER], "renamed type declaration");
}

static uint64_t hash_without_name(const Node *class)
{
    uint64_t hash = 0;
    for (const Token *token = class->tokens; token < class->tokens + class->token_count; token++)
        hash = token->hash == class->name.hash ? hash : hash_combine(hash, token->hash);
    return hash;
}

/* A class that is defined under an `if` or a `try` at the top of a file is the module's all the same. One
 * that holds no code to pair it by must be the only one of its text. */
static void detect_conditional_classes(Detector *self, const CodePair *code)
{
    const Mapping *mapping = code->mapping;
    const Unit *host = code->unit[BEFORE];
    if (!mapping || host->kind != MEMBER_INITIALIZER || host->owner->type->kind != TYPE_MODULE)
        return;
    Table lone[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (statement, mapping->body[side]->statements)
            if (is_outermost_class(statement->node) && !mapping->pair_of[side][statement->index])
                table_add(&lone[side], self->arena, hash_without_name(statement->node), statement->node);
    FOR_EACH (statement, mapping->body[BEFORE]->statements) {
        const Node *old = statement->node, *new = NULL;
        if (!is_outermost_class(old))
            continue;
        const StatementPair *pair = mapping->pair_of[BEFORE][statement->index];
        const uint64_t text = hash_without_name(old);
        if (pair && !pair_is_hollow(mapping, pair))
            new = pair->statement[AFTER]->node;
        else if (table_all(&lone[BEFORE], text).count == 1 && table_all(&lone[AFTER], text).count == 1)
            new = table_first(&lone[AFTER], text);
        if (new &&is_outermost_class(new) && !name_equal(old->name, new->name))
            add_conditional_rename(self, code->unit, (const Node *[]){old, new});
    }
}

void detect_classes(Detector *self)
{
    FOR_EACH (pair, self->comparison->changed_pairs)
        detect_conditional_classes(self, &(*pair)->code);
    FOR_EACH (class, self->comparison->classes[BEFORE]) {
        /* A module that holds nothing but classes goes where they go. */
        if (!(*class)->partner || ((*class)->type->kind == TYPE_MODULE && !(*class)->units.count))
            continue;
        detect_name(self, *class, (*class)->partner);
        detect_kind(self, *class, (*class)->partner);
    }
}
