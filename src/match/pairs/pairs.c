#include "match/pairs/pairs.h"

#include <glib.h>

/* Kept apart from the comparison until it is complete, since the two sides are made at once. */
typedef struct SideUnits {
    Arena *arena;
    Side side;
    const LazyStoreList *stores;
    ClassList classes;
    uint32_t unit_count;
    Table classes_by_name, units_by_name;
} SideUnits;

static void add_units(SideUnits *self, Class *owner)
{
    const uint32_t count = owner->type->members.count;
    Unit *units = ARENA_ARRAY(self->arena, Unit, count);
    owner->units = (UnitList){arena_reserve(self->arena, count * sizeof(Unit *)), count, count};
    for (uint32_t i = 0; i < count; i++) {
        const Member *member = &owner->type->members.items[i];
        Unit *unit = owner->units.items[i] = &units[i];
        unit->kind = member->kind;
        unit->side = self->side;
        unit->name = member->name;
        unit->id = self->unit_count++;
        unit->position = i;
        unit->member = member;
        unit->owner = owner;
        table_add(&self->units_by_name, self->arena, member->name.hash, unit);
    }
}

static void add_file(SideUnits *self, const SourceFile *file)
{
    Class *const classes = ARENA_ARRAY(self->arena, Class, file->types.count);
    FOR_EACH (type, file->types) {
        Class *class = &classes[type - file->types.items];
        *class = (Class){.type = type, .side = self->side, .id = self->classes.count, .stores = self->stores};
        if (type->outer)
            class->outer = &classes[type->outer - file->types.items];
        LIST_PUSH(self->arena, &self->classes, class);
        table_add(&self->classes_by_name, self->arena, type->name.hash, class);
        add_units(self, class);
        class->changed = class->units;
    }
}

void comparison_add_units(Comparison *self, Arena *arena, Side side)
{
    SideUnits made = {.arena = arena, .side = side, .stores = &self->stores};
    uint32_t members = 0;
    FOR_EACH (file, self->files[side])
        FOR_EACH (type, (*file)->types)
            members += type->members.count;
    table_reserve(&made.units_by_name, arena, members / 2); /* overloads and overrides share names */
    FOR_EACH (file, self->files[side])
        add_file(&made, *file);
    self->classes[side] = made.classes;
    self->unit_count[side] = made.unit_count;
    self->classes_by_name[side] = made.classes_by_name;
    self->units_by_name[side] = made.units_by_name;
}

void comparison_index_move(Comparison *self, const MovedCode *move)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        table_add(&self->unit_moves, self->arena, pointer_key(move->unit[side]), move);
}

Aligner comparison_aligner(const Comparison *self, Arena *arena, Budget *budget)
{
    budget->meter = self->arena->meter;
    return (Aligner){.arena = arena, .budget = budget, .habits = &self->evidence.habits};
}

bool was_renamed(const Comparison *self, uint64_t before, uint64_t after)
{
    return table_first(&self->evidence.renames, rename_key(before, after));
}

uint32_t substitution_count(const Comparison *self, Name before, Name after)
{
    return table_all(&self->evidence.substitutions, rename_key(before.hash, after.hash)).count;
}

/* How many of the units have a lower id. */
static uint32_t count_below(PointerList units, uint32_t id)
{
    uint32_t low = 0;
    for (uint32_t high = units.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (((const Unit *)units.items[middle])->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

PointerList units_of_class(PointerList units, const Class *class)
{
    if (!units.count || !class->units.count)
        return (PointerList){0};
    const uint32_t id = class->units.items[0]->id;
    const uint32_t first = count_below(units, id);
    return (PointerList){.items = units.items + first,
                         .count = count_below(units, id + class->units.count) - first};
}

PointerList members_named(const Comparison *self, const Class *class, uint64_t name)
{
    return units_of_class(table_all(&self->units_by_name[class->side], name), class);
}

PointerList units_around(const Comparison *self, PointerList units, const Unit *unit, uint32_t most)
{
    if (units.count <= most)
        return units;
    const uint64_t id =
        (uint64_t)unit->id * self->unit_count[other_side(unit->side)] / self->unit_count[unit->side];
    const uint32_t first = MAX(count_below(units, (uint32_t)id), most / 2) - most / 2;
    return (PointerList){.items = units.items + MIN(first, units.count - most), .count = most};
}

const Declaration *unit_syntax(Unit *self)
{
    if (!self->syntax)
        self->syntax = member_syntax(self->member);
    return self->syntax;
}

const Body *unit_body(Unit *self)
{
    if (self->body)
        return self->body;
    const Declaration *syntax = unit_syntax(self);
    LazyStore *store = unit_store(self);
    lock_eagerly(&store->lock);
    if (!self->body)
        self->body = body_of(&store->arena, syntax);
    pthread_mutex_unlock(&store->lock);
    return self->body;
}

HashList unit_labels(Unit *self)
{
    if (self->labels)
        return *self->labels;
    const Body *body = unit_body(self);
    LazyStore *store = unit_store(self);
    lock_eagerly(&store->lock);
    if (!self->labels) {
        const HashList labels = body_labels(&store->arena, body);
        self->labels = arena_copy(&store->arena, &labels, sizeof labels);
    }
    pthread_mutex_unlock(&store->lock);
    return *self->labels;
}

Unit *unit_partner(const Unit *self)
{
    return self->pairs.count ? self->pairs.items[0]->code.unit[other_side(self->side)] : NULL;
}

bool has_moved_pair(UnitPairList pairs)
{
    FOR_EACH (pair, pairs)
        if ((*pair)->moved)
            return true;
    return false;
}

bool unit_is_open(const Unit *self)
{
    const Class *other = self->owner->partner;
    return !self->pairs.count && !(other && other->type->damaged);
}

Unit *nested_field(Arena *arena, Unit *host, const Variable *variable)
{
    Declaration *syntax = ARENA_NEW(arena, Declaration);
    *syntax = (Declaration){
        .kind = MEMBER_FIELD,
        .name = variable->name,
        .node = variable->node->parent,
        .name_token = variable->node->tokens,
        .modifiers = variable->modifiers,
        .annotations = variable->annotations,
        .type = variable->type,
        .type_node = variable->type_node,
        .body = variable->initializer,
        .field = variable,
    };
    Unit *unit = ARENA_NEW(arena, Unit);
    *unit = (Unit){
        .kind = MEMBER_FIELD,
        .name = variable->name,
        .side = host->side,
        .member = host->member,
        .owner = host->owner,
        .host = host,
        .syntax = syntax,
    };
    return unit;
}

const VariablePair *variable_pair_of(const CodePair *code, Side side, const Variable *variable)
{
    FOR_EACH (pair, code->variables)
        if (pair->binding[side].variable == variable)
            return pair;
    return NULL;
}
