#include "check/early_reads.h"

enum {
    MOST_CONSTANTS = 64, /* that one constant is made of */
    MOST_REACHED = 2000, /* members that the setup of one class leads to */
};

static bool has_constant_value(NameSite site, const Node *value, int *allowance);

static bool names_constant(NameSite site, const Variable *variable, bool is_final, int *allowance)
{
    return variable && is_final && variable->initializer && variable->type.text && --*allowance > 0 &&
           is_among_words(variable->type.text, "String boolean byte char double float int long short var") &&
           has_constant_value(site, variable->initializer, allowance);
}

/* A library's static field is taken for one. */
static bool has_constant_value(NameSite site, const Node *value, int *allowance)
{
    if (value->kind == NODE_NAME && value->variable)
        return names_constant(site, value->variable, value->variable->modifiers & MOD_FINAL, allowance);
    if (value->kind == NODE_NAME || value->kind == NODE_FIELD_ACCESS) {
        const Resolved *resolved = site_resolve(site, value);
        if (value->kind == NODE_FIELD_ACCESS && (!resolved->own_receiver || value[1].kind == NODE_THIS))
            return false;
        site.member = resolved->members.count ? resolved->members.items[0] : NULL;
        return !site.member || names_constant(site, member_syntax(site.member)->field,
                                              member_is_final(site.member), allowance);
    }
    FOR_EACH_CHILD (child, value)
        if (child->kind != NODE_TYPE && !has_constant_value(site, child, allowance))
            return false;
    return (value->kind >= NODE_NUMBER && value->kind <= NODE_BOOLEAN) || value->kind == NODE_PARENTHESES ||
           (value->kind >= NODE_BINARY && value->kind <= NODE_CAST);
}

bool is_compile_time_constant(NameSite site, const Node *value)
{
    return has_constant_value(site, value, &(int){MOST_CONSTANTS});
}

bool is_constant_variable(NameSite field)
{
    return names_constant(field, member_syntax(field.member)->field, member_is_final(field.member),
                          &(int){MOST_CONSTANTS});
}

/* All that setting up a class, or one of its objects, leads to. */
typedef struct Setup {
    NameSite site;     /* its member is the class's header */
    const Member *now; /* the initializer that runs; the header while the superclasses are set up */
    Table first;       /* by Member, by Node or by an unresolved name: the initializer that first led there */
    LIST(Scope) waiting;
    uint32_t reached;
    const Member *lost_at; /* the initializer that led too far to follow, or NULL */
} Setup;

static bool is_new(Setup *self, uint64_t key)
{
    const bool known = table_first(&self->first, key);
    if (!known)
        table_add(&self->first, self->site.project->arena, key, self->now);
    return !known;
}

static void run_later(Setup *self, const Member *member, const Node *code)
{
    if (code && is_new(self, pointer_key(code)))
        LIST_PUSH(self->site.project->arena, &self->waiting, (Scope){member, code});
}

static bool sets_up(const Member *member, bool of_class)
{
    return member->kind != MEMBER_METHOD &&
           (member->kind == MEMBER_ENUM_CONSTANT || member_is_static(member)) == of_class;
}

static void set_up_supertypes(Setup *self, const Type *type, bool of_class)
{
    const MeaningList all = site_supertypes(self->site, type)->all;
    FOR_EACH (each, all)
        for (uint32_t i = 0; each->type && i < each->type->members.count; i++)
            if (sets_up(&each->type->members.items[i], of_class))
                run_later(self, &each->type->members.items[i],
                          member_syntax(&each->type->members.items[i])->body);
}

static void make_object(Setup *self, const Type *type)
{
    if (!type || !is_new(self, pointer_key(type)))
        return;
    FOR_EACH (member, type->members)
        if (sets_up(member, false))
            run_later(self, member, member_syntax(member)->body);
    set_up_supertypes(self, type, false);
}

/* Any method of that name in the class's file may be the override that runs. */
static void dispatch(Setup *self, Name name)
{
    if (!is_new(self, hash_combine(name.hash, NODE_CALL)))
        return;
    FOR_EACH (type, self->site.member->owner->file->types) {
        FOR_EACH (member, type->members) {
            if (member->kind == MEMBER_METHOD && name_equal(member->name, name))
                run_later(self, member, member_syntax(member)->body);
            if (member->kind == MEMBER_ENUM_CONSTANT && member_may_mention(member, name))
                FOR_EACH_NODE (node, member_syntax(member)->node)
                    if (node->kind == NODE_DECLARATION && name_equal(node->name, name))
                        run_later(self, member, node->declaration->body);
        }
    }
}

static void follow_name(Setup *self, Scope use)
{
    const Resolved *resolved = resolve_node(site_resolver(self->site), use);
    const bool calls = use.node->kind == NODE_CALL || use.node->kind == NODE_METHOD_REFERENCE;
    bool is_virtual =
        !resolved->members.count && (resolved->open || resolved->implicit || resolved->holder.type);
    if (use.node->kind == NODE_NEW || name_is(use.node->name, "new")) {
        make_object(self, resolved->holder.type);
        return;
    }
    FOR_EACH (member, resolved->members) {
        is_new(self, pointer_key(*member));
        run_later(self, *member, member_syntax(*member)->body);
        is_virtual |= !(member_syntax(*member)->modifiers & (MOD_STATIC | MOD_PRIVATE | MOD_FINAL));
    }
    if (calls && is_virtual)
        dispatch(self, use.node->name);
    else if (resolved->open)
        is_new(self, use.node->name.hash);
}

/* A lambda is taken to run where it is made, but not the methods of an enum's constant. */
static void follow_code(Setup *self, Scope code)
{
    for (const Node *node = code.node; node < code.node + code.node->size; node++) {
        if (node->kind == NODE_DECLARATION && node->declaration->kind == MEMBER_METHOD &&
            code.member->kind == MEMBER_ENUM_CONSTANT &&
            node->parent->parent == member_syntax(code.member)->body)
            node += node->size - 1;
        else if ((node->kind == NODE_NAME && !node->variable) || node->kind == NODE_METHOD_REFERENCE ||
                 (node->kind >= NODE_FIELD_ACCESS && node->kind <= NODE_NEW))
            follow_name(self, (Scope){code.member, node});
        else if (node->kind == NODE_OPAQUE)
            self->lost_at = self->now;
    }
}

static void run_waiting(Setup *self)
{
    while (self->waiting.count && !self->lost_at) {
        const Scope code = self->waiting.items[--self->waiting.count];
        follow_code(self, code);
        if (code.member != self->now && ++self->reached > MOST_REACHED)
            self->lost_at = self->now;
    }
}

static const Setup *setup_of(NameSite field)
{
    Project *project = field.project;
    const Type *type = field.member->owner;
    const bool of_class = sets_up(field.member, true);
    const uint64_t key = hash_combine(hash_combine(pointer_key(type), of_class), field.side);
    Setup *self = table_first(&project->setups, key);
    if (self)
        return self;
    self = ARENA_NEW(project->arena, Setup);
    table_add(&project->setups, project->arena, key, self);
    *self = (Setup){.site = {project, field.side, &type->header}, .now = &type->header};
    set_up_supertypes(self, type, of_class);
    run_waiting(self);
    FOR_EACH (member, type->members) {
        if (!sets_up(member, of_class) || member->kind == MEMBER_CONSTRUCTOR)
            continue;
        self->now = member;
        if (member->kind == MEMBER_ENUM_CONSTANT)
            make_object(self, type);
        run_later(self, member, member_syntax(member)->body);
        run_waiting(self);
    }
    return self;
}

static bool precedes(const Member *initializer, const Member *field)
{
    return initializer &&
           (initializer->kind == MEMBER_TYPE_HEADER || initializer <= field || !member_syntax(field)->body);
}

bool is_used_early(NameSite field)
{
    const Setup *setup = setup_of(field);
    return precedes(setup->lost_at, field.member) ||
           precedes(table_first(&setup->first, pointer_key(field.member)), field.member) ||
           precedes(table_first(&setup->first, field.member->name.hash), field.member);
}

bool is_named_by_static_block(const Type *type, const Member *field)
{
    FOR_EACH (member, type->members)
        if (member->kind == MEMBER_INITIALIZER && member_is_static(member) &&
            member_may_mention(member, field->name))
            return true;
    return false;
}

bool depends_on_its_place(NameSite field)
{
    const Node *value = member_syntax(field.member)->body;
    if (!value || is_constant_variable(field))
        return false;
    FOR_EACH_NODE (node, value) {
        if ((node->kind != NODE_NAME || node->variable) && node->kind != NODE_FIELD_ACCESS)
            continue;
        FOR_EACH (each, site_resolve(field, node)->members) {
            const NameSite other = {field.project, field.side, *each};
            if (!is_constant_variable(other) &&
                (!member_is_final(*each) || is_named_by_static_block(field.member->owner, *each) ||
                 ((*each)->owner == field.member->owner && *each > field.member)))
                return true;
        }
    }
    return is_used_early(field);
}
