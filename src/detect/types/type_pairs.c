/* Compares two types from the top. The first step names the transformation, and the innermost differences
 * are the pairs, each with the relation between its two types. */
#include "detect/types/analyser.h"

#include <glib.h>
#include <string.h>

typedef struct TypeDiff {
    TypeAnalysis *analysis;
    Resolver *const *resolver;
    const SourceFile *const *file;
    TypePairList pairs;
} TypeDiff;

static const char *const shape_names[] = {
    [SHAPE_PRIMITIVE] = "Primitive",         [SHAPE_SIMPLE] = "Simple",
    [SHAPE_PARAMETERIZED] = "Parameterized", [SHAPE_ARRAY] = "Array",
    [SHAPE_WILDCARD] = "WildCard",           [SHAPE_UNION] = "Union",
    [SHAPE_INTERSECTION] = "Intersection",
};

/* Supertypes that say nothing of what two types have in common. */
static const char *const markers[] = {
    "java.io.Serializable",
    "java.io.Externalizable",
    "java.io.Closeable",
    "java.io.Flushable",
    "java.lang.AutoCloseable",
    "java.lang.Cloneable",
    "java.lang.Comparable",
    "java.lang.Enum",
    "java.lang.Record",
    "java.util.RandomAccess",
    "java.util.EventListener",
    "java.lang.annotation.Annotation",
    "java.lang.constant.Constable",
    "java.lang.constant.ConstantDesc",
    NULL,
};

/* Each widens to those of a higher rank, but for `char`, which none widens to. Rank 0 is no number. */
static const struct {
    const char *name, *wrapper;
    int rank;
} primitives[] = {
    {"void", "java.lang.Void", 0},   {"boolean", "java.lang.Boolean", 0}, {"byte", "java.lang.Byte", 1},
    {"short", "java.lang.Short", 2}, {"char", "java.lang.Character", 2},  {"int", "java.lang.Integer", 3},
    {"long", "java.lang.Long", 4},   {"float", "java.lang.Float", 5},     {"double", "java.lang.Double", 6},
};

/* JLS 5.1.2 to 5.1.4, 5.1.7 and 5.1.8. */
static const char *primitive_conversion(Name from, Name to)
{
    int rank[2] = {0, 0};
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        if (name_is(from, primitives[i].name) && name_is(to, primitives[i].wrapper))
            return "Boxing";
        if (name_is(from, primitives[i].wrapper) && name_is(to, primitives[i].name))
            return "Unboxing";
        rank[BEFORE] += name_is(from, primitives[i].name) ? primitives[i].rank : 0;
        rank[AFTER] += name_is(to, primitives[i].name) ? primitives[i].rank : 0;
    }
    if (!rank[BEFORE] || !rank[AFTER] || name_equal(from, to))
        return NULL;
    if (name_is(from, "byte") && name_is(to, "char"))
        return "Widening and Narrowing";
    return rank[BEFORE] < rank[AFTER] ? "Widening" : "Narrowing";
}

bool class_became(const TypeAnalysis *self, Name before, Name after)
{
    return table_first(&self->renamed_types, rename_key(before.hash, after.hash));
}

static bool is_class(const Meaning *type)
{
    return type->provenance == FROM_NOWHERE || type->provenance >= FROM_PROJECT;
}

/* The type as the other side's snapshot declares it, if it does. */
static Meaning seen_from(const TypeDiff *self, Side side, const Meaning *type)
{
    return type->provenance == FROM_PROJECT || type->provenance == FROM_ELSEWHERE
               ? resolve_qualified(self->resolver[side], self->file[side], type->qualified.text)
               : (Meaning){0};
}

static const char *name_space(const TypeDiff *self, Side side, const Meaning *type)
{
    static const char *const names[] = {[FROM_NOWHERE] = "DontKnow",
                                        [FROM_LANGUAGE] = "Jdk",
                                        [FROM_TYPE_VARIABLE] = "TypeVariable",
                                        [FROM_PROJECT] = "Internal",
                                        [FROM_PLATFORM] = "Jdk"};
    if (type->provenance != FROM_ELSEWHERE)
        return names[type->provenance];
    const char *name = type->qualified.text;
    if (g_str_has_prefix(name, "kotlin."))
        return names[FROM_PLATFORM];
    /* Generated classes, and those that share a file, lie in the project's packages all the same. */
    size_t length = 0;
    for (size_t next = 0;
         (g_ascii_islower(name[next]) || name[next] == '_') && name[next += strcspn(name + next, ".")];
         next++)
        length = next;
    const char *package = arena_text(self->analysis->detector->arena, name, length);
    if (seen_from(self, other_side(side), type).type ||
        strcmp(package, self->file[side]->package.text) == 0 ||
        resolver_has_package(self->resolver[side], self->file[side], package))
        return "Internal";
    return g_str_has_prefix(name, "java.") ? "Jdk" : "External";
}

static MeaningList ancestors_of(const TypeDiff *self, Side side, Meaning type)
{
    return resolve_supertypes(self->resolver[side], self->file[side], type)->all;
}

static bool holds(MeaningList list, Name qualified)
{
    FOR_EACH (each, list)
        if (name_equal(likeliest_meaning(each).qualified, qualified))
            return true;
    return false;
}

static const char *sort_of(const Meaning *type, MeaningList ancestors)
{
    if (type->provenance == FROM_LANGUAGE)
        return "PrimitiveType";
    if (!meaning_is_in_sight(type))
        return "Dont_Know";
    return holds(ancestors, name_of("java.lang.Enum")) ? "Enum" : "Object";
}

/* A commit may give a class the very supertype that its users then change to, so both sides count. */
static bool inherits(const TypeDiff *self, Side side, const Meaning *type, MeaningList ancestors, Name other)
{
    if (is_class(type) && name_is(other, "java.lang.Object"))
        return true;
    const Side opposite = other_side(side);
    return holds(ancestors, other) ||
           holds(ancestors_of(self, opposite, seen_from(self, opposite, type)), other);
}

static bool has_field_of(const TypeDiff *self, Side side, const Meaning *holder, Name type)
{
    if (!holder->type)
        return false;
    const Name simple = name_of(last_name(type.text));
    FOR_EACH (member, holder->type->members) {
        if (member->kind != MEMBER_FIELD || !member_may_mention(member, simple))
            continue;
        const Declaration *field = member_syntax(member);
        if (field->modifiers & MOD_STATIC || !field->type.text)
            continue;
        const ResolvedType *held =
            resolve_type(self->resolver[side], (Scope){member, NULL}, field->type.text);
        if (name_equal(likeliest_meaning(&held->raw).qualified, type))
            return true;
    }
    return false;
}

/* Of two types with one name. */
static const char *namesake_relation(const ResolvedType *from, const ResolvedType *to)
{
    if (from->is_nullable != to->is_nullable)
        return to->is_nullable ? "R_SUPER_T" : "T_SUPER_R";
    if ((from->shape == SHAPE_WILDCARD) == (to->shape == SHAPE_WILDCARD))
        return NULL;
    const bool widens = to->shape == SHAPE_WILDCARD ? !to->is_lower_bound : from->is_lower_bound;
    return widens ? "R_SUPER_T" : "T_SUPER_R";
}

static void relate(TypePair *pair, const TypeDiff *self, const ResolvedType *a, const ResolvedType *b,
                   const Meaning raw[2])
{
    const Meaning *from = &raw[BEFORE];
    const Meaning *to = &raw[AFTER];
    const MeaningList old_ancestors = ancestors_of(self, BEFORE, *from);
    const MeaningList new_ancestors = ancestors_of(self, AFTER, *to);
    pair->sort[BEFORE] = sort_of(from, old_ancestors);
    pair->sort[AFTER] = sort_of(to, new_ancestors);
    if (a->shape == SHAPE_PRIMITIVE && a->is_nullable != b->is_nullable)
        pair->primitive = b->is_nullable ? "Boxing" : "Unboxing";
    if (name_equal(from->qualified, to->qualified))
        pair->hierarchy = namesake_relation(a, b);
    else if (inherits(self, BEFORE, from, old_ancestors, to->qualified))
        pair->hierarchy = "R_SUPER_T";
    else if (inherits(self, AFTER, to, new_ancestors, from->qualified))
        pair->hierarchy = "T_SUPER_R";
    if (pair->hierarchy || name_equal(from->qualified, to->qualified))
        return;
    FOR_EACH (ancestor, old_ancestors) {
        const Name shared = likeliest_meaning(ancestor).qualified;
        if (holds(new_ancestors, shared) && !g_strv_contains(markers, shared.text)) {
            pair->hierarchy = "SIBLING";
            pair->shared_supertype = text_copy(self->analysis->result, shared.text);
            return;
        }
    }
    if (has_field_of(self, BEFORE, from, to->qualified) || has_field_of(self, AFTER, to, from->qualified))
        pair->hierarchy = "Composition";
    else if (a->shape != SHAPE_ARRAY && b->shape != SHAPE_ARRAY)
        pair->primitive = primitive_conversion(from->qualified, to->qualified);
}

static void add_pair(TypeDiff *self, const ResolvedType *a, const ResolvedType *b)
{
    Arena *arena = self->analysis->result;
    const char *text[2] = {type_text(arena, a), type_text(arena, b)};
    const Meaning raw[2] = {likeliest_meaning(&a->raw), likeliest_meaning(&b->raw)};
    FOR_EACH (known, self->pairs)
        if (strcmp(known->type[BEFORE], text[BEFORE]) == 0 && strcmp(known->type[AFTER], text[AFTER]) == 0)
            return;
    TypePair pair = {
        .type = {text[BEFORE], text[AFTER]},
        .name_space = {name_space(self, BEFORE, &raw[BEFORE]), name_space(self, AFTER, &raw[AFTER])},
        .class_renamed = class_became(self->analysis, raw[BEFORE].qualified, raw[AFTER].qualified),
        .guessed = type_is_guessed(a) || type_is_guessed(b),
    };
    relate(&pair, self, a, b, raw);
    LIST_PUSH(arena, &self->pairs, pair);
}

static ResolvedType raw_type(const ResolvedType *type)
{
    return (ResolvedType){.shape = SHAPE_SIMPLE, .raw = type->raw};
}

static bool has_part(const ResolvedType *whole, const ResolvedType *type)
{
    FOR_EACH (part, whole->parts)
        if (resolved_types_equal(*part, type))
            return true;
    return false;
}

static bool has_parts_of(const ResolvedType *whole, const ResolvedType *other)
{
    FOR_EACH (part, other->parts)
        if (!has_part(whole, *part))
            return false;
    return true;
}

static const char *compare(TypeDiff *self, const ResolvedType *a, const ResolvedType *b);

static void compare_parts(TypeDiff *self, const ResolvedType *a, const ResolvedType *b)
{
    for (uint32_t i = 0; i < a->parts.count && a->parts.count == b->parts.count; i++)
        if (!resolved_types_equal(a->parts.items[i], b->parts.items[i]))
            compare(self, a->parts.items[i], b->parts.items[i]);
}

/* Each is SHAPE_SIMPLE or SHAPE_PARAMETERIZED, and at least one has arguments. NULL if no rule fits. */
static const char *compare_generic(TypeDiff *self, const ResolvedType *a, const ResolvedType *b)
{
    const ResolvedType raw[2] = {raw_type(a), raw_type(b)};
    const bool same_raw = resolved_types_equal(&raw[BEFORE], &raw[AFTER]);
    const bool both = a->parts.count && b->parts.count;
    if (both && !same_raw) {
        add_pair(self, &raw[BEFORE], &raw[AFTER]);
        compare_parts(self, a, b);
        return "Update Container";
    }
    if (same_raw && a->parts.count == b->parts.count && !(has_parts_of(a, b) && has_parts_of(b, a))) {
        compare_parts(self, a, b);
        return "Update Type Parameters";
    }
    add_pair(self, a, b);
    if (same_raw && a->parts.count == b->parts.count)
        return "Reorder Type Parameters";
    if (same_raw)
        return a->parts.count < b->parts.count ? "Add Type Parameters" : "Remove Type Parameters";
    if (has_part(b, a))
        return "Wrap With Parameterized Type";
    return has_part(a, b) ? "UnWrap Parameterized Type" : NULL;
}

static bool is_named(const ResolvedType *type)
{
    return type->shape == SHAPE_SIMPLE || type->shape == SHAPE_PARAMETERIZED;
}

/* An array's element or a wildcard's bound; otherwise the type itself. */
static const ResolvedType *inner_type(const ResolvedType *type)
{
    const bool wraps = type->shape == SHAPE_ARRAY || type->shape == SHAPE_WILDCARD;
    return wraps && type->parts.count ? type->parts.items[0] : type;
}

static bool is_unbounded(const ResolvedType *type)
{
    return type->shape == SHAPE_WILDCARD && !type->parts.count;
}

/* A pair shows a `?` only where nothing else differs, so that `A?` to `B?` is counted with `A` to `B`. */
static const char *compare_nullable(TypeDiff *self, const ResolvedType *a, const ResolvedType *b)
{
    ResolvedType plain[2] = {*a, *b};
    plain[BEFORE].is_nullable = plain[AFTER].is_nullable = false;
    if (!resolved_types_equal(&plain[BEFORE], &plain[AFTER]))
        return compare(self, &plain[BEFORE], &plain[AFTER]);
    add_pair(self, a, b);
    return b->is_nullable ? "Add Nullability" : "Remove Nullability";
}

/* Returns the transformation, in the detector's arena. */
static const char *compare(TypeDiff *self, const ResolvedType *a, const ResolvedType *b)
{
    if (a->is_nullable || b->is_nullable)
        return compare_nullable(self, a, b);
    const char *transformation = NULL;
    const ResolvedType *from = inner_type(a);
    const ResolvedType *to = inner_type(b);
    const bool other_dimensions = a->shape == b->shape && a->dimensions != b->dimensions;
    if (is_named(a) && is_named(b) && (a->parts.count || b->parts.count))
        transformation = compare_generic(self, a, b);
    else if ((from == a && to == b) || is_unbounded(a) || is_unbounded(b) || other_dimensions ||
             resolved_types_equal(from, to))
        add_pair(self, a, b);
    else
        compare(self, from, to);
    Arena *arena = self->analysis->detector->arena;
    if (transformation)
        return transformation;
    return a->shape == b->shape
               ? arena_format(arena, "Update %s", shape_names[a->shape])
               : arena_format(arena, "Replace %s with %s", shape_names[a->shape], shape_names[b->shape]);
}

void compare_types(TypeChange *out, TypeAnalysis *self, const SourceFile *const file[2],
                   const ResolvedType *const type[2])
{
    TypeDiff diff = {.analysis = self, .resolver = self->detector->comparison->resolver, .file = file};
    out->transformation = text_copy(self->result, compare(&diff, type[BEFORE], type[AFTER]));
    out->pairs = diff.pairs;
}
