#include "lang/python/api/bindings.h"

typedef struct GuardedSearch {
    Arena *arena;
    Name wanted; /* or no name */
    const Member *initializer;
    GuardedNameList found;
} GuardedSearch;

static bool is_false_on_import(const Node *condition)
{
    FOR_EACH_NODE (node, condition)
        if (name_is(node->name, "TYPE_CHECKING") || name_is(node->name, "__name__"))
            return true;
    return false;
}

/* Its names are gone, or only leftovers, by the time that the module is imported. */
static bool binds_nothing_public(const Node *node)
{
    return node->kind == NODE_FOR_EACH || node->kind == NODE_WHILE || node->kind == NODE_LAMBDA ||
           node_is_comprehension(node) ||
           (node->role == ROLE_THEN && is_false_on_import(node_child(node->parent, ROLE_CONDITION)));
}

static bool is_assigned_name(const Node *node)
{
    const Node *target = node->parent->kind == NODE_ARRAY_INITIALIZER ? node->parent : node;
    return (node->kind == NODE_VARIABLE || node->kind == NODE_NAME) &&
           (target->role == ROLE_VARIABLE ||
            (target->role == ROLE_LEFT && name_is(target->parent->name, "=")));
}

/* As `ssl = None` does for an `import ssl` that failed. */
static bool replaces_import(const SourceFile *file, Name name)
{
    FOR_EACH (import, file->imports)
        if (name_equal(import->last, name))
            return true;
    return false;
}

static void add_names(GuardedSearch *self, const Node *outer)
{
    FOR_EACH_CHILD (node, outer) {
        const bool is_definition = node->kind == NODE_LOCAL_TYPE;
        const Declaration *function = is_definition && !node->name.text ? node[2].declaration : NULL;
        const Name name = function ? function->name : node->name;
        if (name.text && (!self->wanted.text || name_equal(name, self->wanted)) &&
            (is_definition ||
             (is_assigned_name(node) && !replaces_import(self->initializer->owner->file, name))) &&
            name.text[0] != '_')
            LIST_PUSH(self->arena, &self->found, (GuardedName){name, self->initializer, function});
        if (!is_definition && !binds_nothing_public(node))
            add_names(self, node);
    }
}

GuardedNameList guarded_names(Arena *arena, const Type *module, const char *name)
{
    GuardedSearch search = {.arena = arena, .wanted = name ? name_of(name) : (Name){0}};
    FOR_EACH (member, module->members) {
        search.initializer = member;
        if (member->kind == MEMBER_INITIALIZER)
            add_names(&search, member_syntax(member)->node);
    }
    return search.found;
}

const Member *assigned_alias_target(const Member *field)
{
    const Node *value = field->kind == MEMBER_FIELD && !field->is_implied ? member_syntax(field)->body : NULL;
    if (!value || value->kind != NODE_NAME)
        return NULL;
    FOR_EACH (member, field->owner->members)
        if (member->kind == MEMBER_METHOD && name_equal(member->name, value->name))
            return member;
    FOR_EACH (type, field->owner->file->types)
        if (field->owner->kind == TYPE_MODULE && type->kind != TYPE_MODULE && !type->outer &&
            name_equal(type->name, value->name))
            return &type->header;
    return NULL;
}

static PythonSymbol symbol_of_value(Resolver *resolver, const SourceFile *file, const Node *value)
{
    if (value->kind == NODE_NAME)
        return symbol_in_file(resolver, file, value->name);
    if (value->kind != NODE_FIELD_ACCESS)
        return (PythonSymbol){0};
    return symbol_within(resolver, file, symbol_of_value(resolver, file, value + 1), value->name);
}

PythonSymbol assigned_symbol(Resolver *resolver, const Member *field)
{
    const Node *value = field->kind == MEMBER_FIELD && !field->is_implied ? member_syntax(field)->body : NULL;
    return value ? symbol_of_value(resolver, field->owner->file, value) : (PythonSymbol){0};
}

static bool runs_statement_at(const Node *outer, uint32_t offset)
{
    FOR_EACH_CHILD (node, outer)
        if (node_start(node) <= offset && offset < node_end(node))
            return node->kind != NODE_LOCAL_TYPE && !binds_nothing_public(node) &&
                   (node_start(node) == offset || runs_statement_at(node, offset));
    return false;
}

bool import_binds_globally(const SourceFile *file, const Import *import)
{
    if (file_position(file, import->offset).column == 1)
        return true;
    FOR_EACH (member, file->types.items->members)
        if (member->kind == MEMBER_INITIALIZER && member->offset <= import->offset &&
            runs_statement_at(member_syntax(member)->node, import->offset - member->offset))
            return true;
    return false;
}
