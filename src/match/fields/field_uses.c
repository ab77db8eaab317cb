#include "match/fields/field_uses.h"

#include "match/rounds/rounds.h"
#include "match/rounds/sharing.h"
#include "match/statements/links.h"
#include "match/statements/sieve.h"
#include "model/api.h"

#include <glib.h>

enum {
    MOST_PER_STATEMENT = 16,
    MOST_ACCESSOR_CANDIDATES = 8
};

/* The open fields on each side of a pair of statements, or of one of its links. */
typedef struct FieldSighting {
    const StatementPair *pair; /* NULL for a link */
    Link link;
    UnitList fields[2];
} FieldSighting;

typedef LIST(FieldSighting) FieldSightingList;

typedef struct UseCounter {
    Comparison *comparison;
    FieldUses uses;
    HashList labels[2];           /* see add_spellings */
    Sieve spellings;              /* of both sides */
    FieldSightingList *sightings; /* by the index in Comparison.code */
} UseCounter;

bool is_open_field(const Unit *unit)
{
    return unit && unit_is_field(unit) && unit_is_open(unit);
}

static bool may_name_field(const Term *term)
{
    return (term->kind == NODE_NAME || term->kind == NODE_FIELD_ACCESS) && !term->is_variable;
}

/* A record's component is read by a call of its name. */
static Unit *open_component(const UseCounter *self, const Unit *user, const Term *call)
{
    const PointerList open = table_all(&self->uses.open[user->side], call->label);
    Unit *field = open.count == 1 ? open.items[0] : NULL;
    return field && field->owner->type->kind == TYPE_RECORD && !term_child(call, ROLE_ARGUMENT) ? field
                                                                                                : NULL;
}

static bool implies_method(const Comparison *comparison, const Unit *field, const char *name)
{
    const Language *language = member_language(field->member);
    if (!language->api || language->is_dynamic)
        return false;
    Arena scratch = {0};
    const ApiDeclarationList implied =
        language->api->implied(&scratch, comparison->resolver[field->side], field->owner->type, name);
    bool found = false;
    FOR_EACH (each, implied)
        found |= each->member == field->member && g_str_equal(each->element.name, name);
    arena_release(&scratch);
    return found;
}

/* `getName()` stands for the field `name` if nobody wrote that method, and the field implies it. */
static Unit *behind_implied_accessor(const UseCounter *self, const Unit *user, const Term *call)
{
    const char *name = call->node->name.text;
    if (!name ||
        (strncmp(name, "get", 3) != 0 && strncmp(name, "set", 3) != 0 && strncmp(name, "is", 2) != 0))
        return NULL;
    g_autofree char *stem = g_strdup(name + strlen(*name == 'i' ? "is" : "get"));
    if (!table_first(&self->uses.open[user->side], name_of(stem).hash)) /* as `URL` is for `getURL()` */
        *stem = g_ascii_tolower(*stem);
    const PointerList open = table_all(&self->uses.open[user->side], name_of(stem).hash);
    Unit *found = NULL;
    for (uint32_t i = 0; i < open.count && open.count <= MOST_ACCESSOR_CANDIDATES; i++) {
        if (!implies_method(self->comparison, open.items[i], name))
            continue;
        if (found)
            return NULL;
        found = open.items[i];
    }
    return found;
}

/* The open field that a term names, bare or through a receiver. */
static Unit *open_field(const UseCounter *self, const Unit *user, const Term *term)
{
    if (!self->uses.open[user->side].used || !sieve_may_have(&self->spellings, term->label))
        return NULL;
    if (term->kind == NODE_CALL) {
        Unit *component = open_component(self, user, term);
        return component ? component : behind_implied_accessor(self, user, term);
    }
    const PointerList open =
        may_name_field(term) ? table_all(&self->uses.open[user->side], term->label) : (PointerList){0};
    if (!open.count)
        return NULL;
    const Class *scope = term->kind == NODE_FIELD_ACCESS && term[1].kind == NODE_NAME
                             ? class_named(self->comparison, user->owner, term[1].node->name.text)
                             : NULL;
    Unit *field = class_field(self->comparison, scope ? scope : user->owner, term->node->name);
    if (field && (term->kind == NODE_NAME || scope || is_open_field(field)))
        return is_open_field(field) ? field : NULL;
    return open.count == 1 ? open.items[0] : NULL;
}

/* `Cart(owner = name)` sets the field that the constructor's parameter declares. Two arguments with unlike
 * values may be linked by their places alone. */
static Unit *field_set_by(const UseCounter *self, const Unit *user, const Link *link)
{
    const Node *argument = link->term[user->side]->node;
    const bool shares_value = link->term[BEFORE]->labels & link->term[AFTER]->labels;
    if (argument->parent->kind != NODE_NEW || !shares_value)
        return NULL;
    const Class *class = class_named(self->comparison, user->owner, argument->parent->name.text);
    Unit *field = class ? class_field(self->comparison, class, argument->name) : NULL;
    return is_open_field(field) && (unit_syntax(field)->traits & TRAIT_IN_HEADER) ? field : NULL;
}

static void add_field(UnitList *fields, Arena *arena, Unit *field)
{
    FOR_EACH (known, *fields)
        if (*known == field)
            return;
    if (field)
        LIST_PUSH(arena, fields, field);
}

/* Returns whether it has a field. */
static bool add_sighting(FieldSightingList *out, Arena *arena, FieldSighting sighting)
{
    if (!sighting.fields[BEFORE].count && !sighting.fields[AFTER].count)
        return false;
    LIST_PUSH(arena, out, sighting);
    return true;
}

static FieldSighting sight_link(Arena *arena, const UseCounter *self, const CodePair *code, const Link *link)
{
    FieldSighting found = {.link = *link};
    for (Side side = BEFORE; side <= AFTER; side++)
        add_field(&found.fields[side], arena,
                  link->term[side]->kind == NODE_NAMED_ARGUMENT
                      ? field_set_by(self, code->unit[side], link)
                      : open_field(self, code->unit[side], link->term[side]));
    return found;
}

static FieldSighting sight_statements(Arena *arena, const UseCounter *self, const CodePair *code,
                                      const StatementPair *pair)
{
    FieldSighting found = {.pair = pair};
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH_TERM (term, pair->statement[side]->terms)
            if (found.fields[side].count < MOST_PER_STATEMENT)
                add_field(&found.fields[side], arena, open_field(self, code->unit[side], term));
    return found;
}

static bool may_use_field(const UseCounter *self, const Statement *statement)
{
    FOR_EACH_TERM (term, statement->terms)
        if (sieve_may_have(&self->spellings, term->label))
            return true;
    return false;
}

static void sight_fields(TaskShare *share, void *context, uint32_t index)
{
    const UseCounter *self = context;
    const CodePair *code = self->comparison->code.items[index];
    FieldSightingList *out = &self->sightings[index];
    FOR_EACH (pair, code->mapping->pairs) {
        if (!may_use_field(self, (*pair)->statement[BEFORE]) &&
            ((*pair)->likeness == 100 || !may_use_field(self, (*pair)->statement[AFTER])))
            continue;
        const bool has_fields =
            add_sighting(out, share->result, sight_statements(share->result, self, code, *pair));
        for (uint32_t i = 0; i < pair_link_count(*pair); i++) {
            const Link link = pair_link(*pair, i);
            if (has_fields || link.term[BEFORE]->kind == NODE_NAMED_ARGUMENT ||
                link.term[AFTER]->kind == NODE_NAMED_ARGUMENT)
                add_sighting(out, share->result, sight_link(share->result, self, code, &link));
        }
    }
}

static void count_link(UseCounter *self, const CodePair *code, const FieldSighting *sighting)
{
    Arena *arena = self->comparison->arena;
    Unit *fields[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        fields[side] = sighting->fields[side].count ? sighting->fields[side].items[0] : NULL;
        if (fields[side])
            self->uses.of[side][fields[side]->id].links++;
    }
    const Term *after = sighting->link.term[AFTER];
    if (fields[BEFORE] && !fields[AFTER] && after->kind == NODE_NAME && may_name_field(after))
        fields[AFTER] = class_field(self->comparison, code->unit[AFTER]->owner, after->node->name);
    if (!fields[BEFORE] || !fields[AFTER])
        return;
    const uint64_t key = fields_key(fields[BEFORE], fields[AFTER]);
    if (!table_first(&self->uses.replaced, key))
        LIST_PUSH(arena, &self->uses.of[BEFORE][fields[BEFORE]->id].heirs, fields[AFTER]);
    table_add(&self->uses.replaced, arena, key, &sighting->link);
}

static void count_statements(UseCounter *self, const FieldSighting *sighting)
{
    Arena *arena = self->comparison->arena;
    const UnitList *fields = sighting->fields;
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (field, fields[side])
            self->uses.of[side][(*field)->id].statements++;
        if (fields[side].count != 1)
            continue;
        const Unit *only = fields[side].items[0];
        FOR_EACH (other, fields[other_side(side)]) {
            const uint64_t key = fields_key(only, *other);
            if (!table_first(&self->uses.opposite[side], key))
                LIST_PUSH(arena, &self->uses.of[side][only->id].opposite, *other);
            table_add(&self->uses.opposite[side], arena, key, sighting->pair);
        }
    }
}

/* Any thread looks for the fields, which takes the resolver, and one counts them in order. */
static void count_uses(UseCounter *self)
{
    Comparison *comparison = self->comparison;
    FOR_EACH (label, self->labels[AFTER])
        LIST_PUSH(comparison->arena, &self->labels[BEFORE], *label);
    sieve_init(&self->spellings, self->labels[BEFORE]);
    self->sightings = ARENA_ARRAY(comparison->arena, FieldSightingList, comparison->code.count);
    share_tasks(comparison, comparison->arena, comparison->arena, comparison->code.count, sight_fields, self);
    for (uint32_t i = 0; i < comparison->code.count; i++) {
        FOR_EACH (sighting, self->sightings[i]) {
            if (!sighting->pair)
                count_link(self, comparison->code.items[i], sighting);
            else
                count_statements(self, sighting);
        }
    }
}

static void note_move(Table *moves, Arena *arena, const Unit *before, const Unit *after)
{
    if (before->owner->partner != after->owner)
        table_add(moves, arena, rename_key(before->owner->id, after->owner->id), before);
}

static void count_moves(FieldUses *uses, Comparison *self)
{
    FOR_EACH (pair, self->changed_pairs)
        note_move(&uses->method_moves, self->arena, (*pair)->code.unit[BEFORE], (*pair)->code.unit[AFTER]);
    FOR_EACH (code, self->code)
        note_move(&uses->method_moves, self->arena, (*code)->unit[BEFORE], (*code)->unit[AFTER]);
    FOR_EACH (class, self->classes[BEFORE]) {
        FOR_EACH (unit, (*class)->changed) {
            if (!is_open_field(*unit))
                continue;
            const PointerList named = table_all(&uses->open[AFTER], (*unit)->name.hash);
            const PointerList near = units_around(self, named, *unit, MOST_NAMESAKES);
            FOR_EACH (other, near)
                note_move(&uses->namesakes, self->arena, *unit, *other);
        }
    }
}

static void note_neighbours(FieldUse *of, const Class *class)
{
    const UnitList units = class->units;
    for (uint32_t end = 0; end < 2; end++) {
        const Unit *neighbour = NULL;
        for (uint32_t i = 0; i < units.count; i++) {
            const Unit *unit = units.items[end ? units.count - 1 - i : i];
            of[unit->id].neighbours[end] = neighbour;
            if (unit->pairs.count && !unit->pairs.items[0]->moved)
                neighbour = unit->pairs.items[0]->code.unit[AFTER];
        }
    }
}

/* The labels of all terms for which open_field may give a field of that name. */
static void add_spellings(HashList *out, Arena *arena, Name field)
{
    static const char *const verbs[] = {"get", "set", "is"};
    LIST_PUSH(arena, out, field.hash);
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        g_autofree char *accessor = g_strconcat(verbs[i], field.text, NULL);
        char *stem = accessor + strlen(verbs[i]);
        LIST_PUSH(arena, out, name_of(accessor).hash);
        *stem = g_ascii_toupper(*stem);
        LIST_PUSH(arena, out, name_of(accessor).hash);
    }
}

static void prepare_side(void *context, Arena *arena, Side side)
{
    UseCounter *self = context;
    FieldUse *of = ARENA_ARRAY(arena, FieldUse, self->comparison->unit_count[side]);
    Table open = {0};
    HashList spellings = {0};
    FOR_EACH (class, self->comparison->classes[side]) {
        bool has_open = false;
        FOR_EACH (unit, (*class)->changed) {
            if (!is_open_field(*unit))
                continue;
            table_add(&open, arena, (*unit)->name.hash, *unit);
            add_spellings(&spellings, arena, (*unit)->name);
            has_open = true;
        }
        if (has_open)
            note_neighbours(of, *class);
    }
    self->uses.of[side] = of;
    self->uses.open[side] = open;
    self->labels[side] = spellings;
}

FieldUses field_uses(Comparison *self)
{
    UseCounter tally = {.comparison = self};
    comparison_run_sides(self, self->classes[BEFORE].count, prepare_side, &tally);
    if (tally.uses.open[BEFORE].used || tally.uses.open[AFTER].used)
        count_uses(&tally);
    count_moves(&tally.uses, self);
    return tally.uses;
}

static void note_user(Comparison *self, const FieldUses *uses, const Table *fields, Unit *user)
{
    const UnitPair *pair = user->pairs.count ? user->pairs.items[0] : NULL;
    if (pair && pair->unchanged && !pair->moved)
        return;
    const Node *root = unit_syntax(user)->node;
    for (uint32_t i = 0; i < root->token_count; i++) {
        const Unit *field = table_first(fields, root->tokens[i].hash);
        UnitList *users = field && field != user ? &uses->of[field->side][field->id].users : NULL;
        if (users && !(users->count && users->items[users->count - 1] == user))
            LIST_PUSH(self->arena, users, user);
    }
}

/* One pass over a class serves all its fields. */
void list_field_users(Comparison *self, const FieldUses *uses, const Unit *field)
{
    if (uses->of[field->side][field->id].users_known)
        return;
    const Class *owner = field->owner;
    Table fields = {0};
    FOR_EACH (unit, owner->units) {
        uses->of[field->side][(*unit)->id].users_known = true;
        if (is_open_field(*unit))
            table_add(&fields, self->arena, (*unit)->name.hash, *unit);
    }
    const ClassList all = self->classes[field->side];
    for (uint32_t i = owner->id; i < all.count && (i == owner->id || class_encloses(owner, all.items[i]));
         i++)
        FOR_EACH (unit, all.items[i]->units)
            note_user(self, uses, &fields, *unit);
}
