#include "mine/api/difference.h"

#include "match/comparison.h"
#include "mine/api/duties.h"
#include "mine/api/type_match.h"
#include "mine/api/unseen.h"
#include "model/language.h"
#include "model/type_wording.h"

#include <glib.h>

static void add_detail(ApiDifference *self, Arena *arena, bool is_breaking, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

static void add_detail(ApiDifference *self, Arena *arena, bool is_breaking, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(arena, &self->details, arena_vformat(arena, format, arguments));
    va_end(arguments);
    self->is_breaking |= is_breaking;
}

static const Export *class_now(const ReleasePair *self, const char *qualified)
{
    const Export *class = table_first(&self->release[BEFORE].by_name, name_of(qualified).hash);
    return class ? class->successor : NULL;
}

const char *name_now(const ReleasePair *self, const char *qualified)
{
    const Export *class = class_now(self, qualified);
    return class ? class->declaration.element.class_name : qualified;
}

static unsigned modifiers_of(const Export *self)
{
    return self->declaration.element.modifiers;
}

bool is_reachable(const Export *element)
{
    return !element->owner || (modifiers_of(element) & MOD_PUBLIC) || element->owner->has_heirs;
}

bool is_concrete(const Export *class)
{
    return class && export_type(class)->kind == TYPE_CLASS && !(modifiers_of(class) & MOD_ABSTRACT) &&
           !export_type(class)->file->language->is_dynamic;
}

static bool is_overridable(const Export *self)
{
    return self->declaration.element.kind == MEMBER_METHOD && self->owner->has_heirs &&
           !(modifiers_of(self) & (MOD_STATIC | MOD_FINAL));
}

/* Whether users' overrides must follow its generic types. Those of a raw signature fit any. */
static bool binds_overrides(const TypeMatch *match, const Export *old)
{
    return is_overridable(old) && match->keeps_variables && !export_type(old)->file->language->is_dynamic;
}

static bool is_generic(const ResolvedType *type)
{
    while (type->dimensions && type->parts.count)
        type = type->parts.items[0];
    return type->parts.count || is_type_variable(type);
}

static bool has_generic_signature(const ApiDeclaration *method)
{
    FOR_EACH (type, method->parameter_types)
        if (is_generic(*type))
            return true;
    return method->bounds.count;
}

static bool has_public_constructor(const Export *class)
{
    FOR_EACH (member, class->members)
        if ((*member)->declaration.element.kind == MEMBER_CONSTRUCTOR && (modifiers_of(*member) & MOD_PUBLIC))
            return true;
    return false;
}

static void compare_modifiers(ApiDifference *out, Arena *arena, const Export *old, unsigned now)
{
    const MemberKind kind = old->declaration.element.kind;
    const bool binds_heirs = is_overridable(old) || kind == MEMBER_FIELD || old->is_extensible;
    const bool serves_heirs =
        kind == MEMBER_CONSTRUCTOR && old->owner && (modifiers_of(old->owner) & MOD_ABSTRACT);
    const struct {
        const char *word;
        unsigned modifier;
        bool gain_breaks, loss_breaks;
    } tracked[] = {
        {"public", MOD_PUBLIC, is_overridable(old), !serves_heirs},
        {"static", MOD_STATIC, !export_type(old)->file->language->is_dynamic, true},
        {"final", MOD_FINAL, binds_heirs, false},
        {"sealed", MOD_SEALED, binds_heirs, false},
        {"abstract", MOD_ABSTRACT, old->owner ? old->owner->has_heirs : has_public_constructor(old), false},
    };
    for (size_t i = 0; i < COUNT_OF(tracked); i++) {
        if (!((modifiers_of(old) ^ now) & tracked[i].modifier))
            continue;
        if (now & tracked[i].modifier)
            add_detail(out, arena, tracked[i].gain_breaks, "is now %s", tracked[i].word);
        else
            add_detail(out, arena, tracked[i].loss_breaks, "is no longer %s", tracked[i].word);
    }
}

static void compare_in_language(ApiDifference *out, const ReleasePair *self, const ApiDeclaration *old,
                                const ApiDeclaration *new)
{
    const ApiRules *rules = member_language(new->member)->api;
    if (!rules->own_differences || old->is_implied || new->is_implied)
        return;
    const ApiNoteList notes =
        rules->own_differences(self->arena, self->release[AFTER].resolver, old->member, new->member);
    FOR_EACH (note, notes)
        add_detail(out, self->arena, note->is_breaking, "%s", note->text);
}

static void compare_type_parameters(ApiDifference *out, Arena *arena, const Export *old, const Member *new)
{
    const uint32_t before = member_syntax(old->declaration.member)->type_parameters.count;
    const uint32_t after = member_syntax(new)->type_parameters.count;
    /* Code that names no type arguments compiles against any number, and a method without type parameters
     * ignores those that it is given. */
    if (before != after)
        add_detail(out, arena,
                   (before > 0 && (after > 0 || new->kind == MEMBER_TYPE_HEADER)) ||
                       (is_overridable(old) && has_generic_signature(&old->declaration)),
                   "has %u type parameter%s, not %u", after, after == 1 ? "" : "s", before);
}

static bool admits_one_of(const ReleasePair *self, const SourceFile *file, const char *bound, char **old)
{
    Resolver *resolver = self->release[AFTER].resolver;
    for (; *old; old++) {
        const char *had = name_now(self, *old);
        const Meaning meaning = resolve_qualified(resolver, file, had);
        if (g_str_equal(had, bound) ||
            (meaning.provenance && is_subtype_named(resolver, file, meaning, name_of(bound))))
            return true;
    }
    return false;
}

/* A bound that still admits an old one breaks no caller, but an override must repeat them all. */
static void compare_bounds(ApiDifference *out, const ReleasePair *self, const Export *old,
                           const ApiDeclaration *new)
{
    const TextList before = old->declaration.bounds, after = new->bounds;
    for (uint32_t i = 0; before.count == after.count && i < after.count; i++) {
        const char *variable = member_syntax(new->member)->type_parameters.items[i].text;
        g_auto(GStrv) had = g_strsplit(before.items[i] ? before.items[i] : "", " & ", -1);
        g_auto(GStrv) has = g_strsplit(after.items[i] ? after.items[i] : "", " & ", -1);
        for (char **bound = has; *bound; bound++) {
            bool is_kept = false;
            for (char **each = had; *each; each++)
                is_kept |= g_str_equal(name_now(self, *each), *bound);
            if (!is_kept)
                add_detail(out, self->arena,
                           is_overridable(old) || !admits_one_of(self, new->member->owner->file, *bound, had),
                           "needs a %s for %s", *bound, variable);
        }
        if (is_overridable(old) && g_strv_length(has) < g_strv_length(had))
            add_detail(out, self->arena, true, "has fewer bounds for %s", variable);
    }
}

/* The platform's supertypes are known, and no library extends a class of the project. */
static void compare_supertypes(ApiDifference *out, const ReleasePair *self, const Export *old)
{
    const MeaningList had = supertypes_of(&self->release[BEFORE], export_type(old));
    const MeaningList has = supertypes_of(&self->release[AFTER], export_type(old->successor));
    const char *library_type = gained_library_type(self, old);
    FOR_EACH (supertype, had) {
        const char *name = likeliest_meaning(supertype).qualified.text;
        const Export *now = class_now(self, name); /* which may go by an alias */
        if ((supertype->type && !type_is_exposed(supertype->type)) ||
            lists_type(has, now ? export_type(now)->qualified.text : name))
            continue;
        if (library_type && !supertype->type) {
            add_detail(out, self->arena, false, "is a subtype of %s only if %s is one", name, library_type);
            out->may_break = true;
        } else {
            add_detail(out, self->arena, true, "is no longer a subtype of %s", name);
        }
    }
}

static ResolvedTypeList written_supertypes(Arena *arena, const Release *release, const Type *type)
{
    const Declaration *header = member_syntax(&type->header);
    const Scope scope = {&type->header, header->node};
    ResolvedTypeList written = {0};
    if (header->superclass)
        LIST_PUSH(arena, &written, resolve_type(release->resolver, scope, header->superclass->name.text));
    FOR_EACH (each, header->interfaces)
        LIST_PUSH(arena, &written, resolve_type(release->resolver, scope, (*each)->name.text));
    return written;
}

static void compare_type_arguments(ApiDifference *out, const ReleasePair *self, const Type *old,
                                   const Type *new)
{
    const TypeMatch match = type_match_of(self, &old->header, &new->header, true);
    const ResolvedTypeList before = written_supertypes(self->arena, &self->release[BEFORE], old);
    const ResolvedTypeList after = written_supertypes(self->arena, &self->release[AFTER], new);
    FOR_EACH (had, before)
        FOR_EACH (has, after)
            if ((!(*had)->raw.type || type_is_exposed((*had)->raw.type)) &&
                raw_types_match(&match, *had, *has) && !is_compatible(&match, AFTER, *had, *has))
                add_detail(out, self->arena, true, "is a %s, not a %s", type_text(self->arena, *has),
                           type_text(self->arena, *had));
}

ApiDifference class_difference(const ReleasePair *self, const Export *old, const Export *new)
{
    static const char *const kinds[] = {
        [TYPE_CLASS] = "a class",   [TYPE_INTERFACE] = "an interface",   [TYPE_ENUM] = "an enum",
        [TYPE_RECORD] = "a record", [TYPE_ANNOTATION] = "an annotation", [TYPE_OBJECT] = "an object",
        [TYPE_MODULE] = "a module",
    };
    ApiDifference found = {0};
    const Type *before = export_type(old);
    const Type *after = export_type(new);
    /* Only a nested class can be static, and a move in or out is told already. */
    const unsigned ignored = before->outer && after->outer ? 0 : MOD_STATIC;
    if (before->kind != after->kind)
        add_detail(&found, self->arena, true, "is now %s", kinds[after->kind]);
    else
        compare_modifiers(&found, self->arena, old,
                          (modifiers_of(new) & ~ignored) | (modifiers_of(old) & ignored));
    compare_in_language(&found, self, &old->declaration, &new->declaration);
    compare_type_parameters(&found, self->arena, old, &after->header);
    compare_bounds(&found, self, old, &new->declaration);
    compare_supertypes(&found, self, old);
    if (!after->file->language->is_dynamic)
        compare_type_arguments(&found, self, before, after);
    const TextList duties = new_duties(self, old, new);
    FOR_EACH (duty, duties)
        add_detail(&found, self->arena, true, "inherits %s, which must be implemented", *duty);
    const Member *hidden = old->is_extensible ? hidden_duty(&self->release[AFTER], after) : NULL;
    if (hidden)
        add_detail(&found, self->arena, true, "can no longer be extended, as %s is abstract and not visible",
                   hidden->name.text);
    return found;
}

/* An override with a narrower result still links by the result of what it overrides. */
static bool is_bridged(const ReleasePair *self, const ApiDeclaration *before, const ApiDeclaration *after)
{
    if (after->element.kind != MEMBER_METHOD || (after->element.modifiers & MOD_STATIC) ||
        after->is_implied || is_generic(before->type) || member_language(after->member)->is_dynamic)
        return false;
    Resolver *resolver = self->release[AFTER].resolver;
    const MemberList overridden = resolve_overridden(resolver, after->member);
    FOR_EACH (each, overridden) {
        const ApiDeclaration above = api_describe(self->arena, resolver, *each);
        if (above.type && api_member_key(&above.element) == api_member_key(&after->element) &&
            g_str_equal(above.erased_type, before->erased_type))
            return true;
    }
    return false;
}

static void compare_type(ApiDifference *out, const TypeMatch *match, const Export *export,
                         const ApiDeclaration *after, bool is_inherited)
{
    const ApiDeclaration *before = &export->declaration;
    Arena *arena = match->releases->arena;
    /* An heir binds its supertype's variables to types of its own. */
    if (!before->type || !after->type || (is_inherited && is_type_variable(after->type)))
        return;
    const bool erases_alike = g_str_equal(before->erased_type, after->erased_type) ||
                              !(is_type_variable(before->type) || is_type_variable(after->type));
    const bool fits = is_compatible(match, AFTER, before->type, after->type);
    const bool matches = is_inherited ? fits : types_match(match, before->type, after->type);
    if (matches &&
        (erases_alike || g_str_equal(name_now(match->releases, before->erased_type), after->erased_type)))
        return;
    const bool may_now_be_null = after->type->is_nullable && !before->type->is_nullable;
    const bool is_too_narrow = binds_overrides(match, export) && !after->bounds.count &&
                               is_generic(after->type) &&
                               (is_generic(before->type) || is_type_variable(after->type));
    const bool spares_users = !is_overridable(export) && is_bridged(match->releases, before, after);
    const bool is_incompatible = !erases_alike || !fits || is_too_narrow;
    add_detail(out, arena, may_now_be_null || (is_incompatible && !spares_users), "%s %s, not %s",
               before->element.kind == MEMBER_FIELD ? "has the type" : "returns",
               matches ? after->erased_type : type_text(arena, after->type),
               matches ? before->erased_type : type_text(arena, before->type));
}

/* The element itself shows a parameter that became another class. */
static void compare_parameters(ApiDifference *out, const TypeMatch *match, const Export *export,
                               const ApiDeclaration *newer)
{
    const ApiDeclaration *older = &export->declaration;
    const bool is_binding = binds_overrides(match, export) && has_generic_signature(older);
    Arena *arena = match->releases->arena;
    for (uint32_t i = 0;
         older->parameter_types.count == newer->parameter_types.count && i < older->parameter_types.count;
         i++) {
        const ResolvedType *before = older->parameter_types.items[i];
        const ResolvedType *after = newer->parameter_types.items[i];
        if (after->is_varargs && !before->dimensions && after->dimensions == 1)
            after = after->parts.items[0];
        if (raw_types_match(match, before, after) &&
            (!types_match(match, before, after) || before->is_varargs != after->is_varargs))
            add_detail(out, arena,
                       !is_compatible(match, BEFORE, before, after) ||
                           (is_binding && !types_match(match, before, after)) ||
                           before->is_varargs > after->is_varargs || before->is_nullable > after->is_nullable,
                       "takes %s, not %s", type_text(arena, after), type_text(arena, before));
    }
}

static uint32_t position_named(VariableList parameters, Name name)
{
    uint32_t position = 0;
    while (position < parameters.count && !name_equal(parameters.items[position]->name, name))
        position++;
    return position;
}

/* Calls still compile where two parameters of one type change places, but may now do something else. */
static void compare_order(ApiDifference *out, Arena *arena, const ApiDeclaration *old,
                          const ApiDeclaration *new)
{
    const VariableList before = member_syntax(old->member)->parameters,
                       after = member_syntax(new->member)->parameters;
    if (before.count != after.count || api_member_key(&old->element) != api_member_key(&new->element))
        return;
    for (uint32_t i = 0; i < after.count; i++) {
        const uint32_t was = position_named(before, after.items[i]->name);
        const uint32_t displaced = position_named(after, before.items[i]->name);
        if (was != i && was < before.count && displaced < after.count) {
            add_detail(out, arena, false, "takes %s where it took %s", after.items[i]->name.text,
                       before.items[i]->name.text);
            return;
        }
    }
}

static bool is_covered(Resolver *resolver, const SourceFile *from, Meaning exception, MeaningList by)
{
    FOR_EACH (each, by)
        if (is_subtype_named(resolver, from, exception, each->qualified))
            return true;
    return false;
}

/* A caller cannot catch what is never thrown, and an override cannot throw it. */
static void compare_thrown(ApiDifference *out, const ReleasePair *self, const ApiDeclaration *old,
                           const ApiDeclaration *new)
{
    Resolver *resolver = self->release[AFTER].resolver;
    const SourceFile *file = new->member->owner->file;
    MeaningList before = {0};
    FOR_EACH (exception, old->thrown) {
        const Meaning now = {.qualified = name_of(name_now(self, exception->qualified.text))};
        LIST_PUSH(self->arena, &before, now);
        if (!lists_type(new->thrown, now.qualified.text))
            add_detail(out, self->arena,
                       !is_covered(resolver, file, resolve_qualified(resolver, file, now.qualified.text),
                                   new->thrown),
                       "no longer throws %s", exception->qualified.text);
    }
    FOR_EACH (exception, new->thrown)
        if (!lists_type(before, exception->qualified.text))
            add_detail(out, self->arena, !is_covered(resolver, file, *exception, before), "now throws %s",
                       exception->qualified.text);
}

ApiDifference override_difference(const ReleasePair *self, const Export *class,
                                  const ApiDeclaration *inherited, const ApiDeclaration *after)
{
    ApiDifference found = {0};
    /* A method that is out of sight may have been abstract already. */
    const unsigned had = inherited->member ? inherited->element.modifiers : MOD_ABSTRACT;
    const unsigned gained = after->element.modifiers & ~had & (MOD_FINAL | MOD_ABSTRACT);
    if (after->element.kind != MEMBER_METHOD || (after->element.modifiers & MOD_STATIC))
        return found;
    if (gained && class->has_heirs)
        add_detail(&found, self->arena, true, "is now %s", gained & MOD_FINAL ? "final" : "abstract");
    if (inherited->member && class->has_heirs) {
        if (after->element.modifiers & ~had & MOD_PUBLIC)
            add_detail(&found, self->arena, true, "is now public");
        if (inherited->type && after->type && !is_type_variable(inherited->type) &&
            !member_language(after->member)->is_dynamic &&
            !g_str_equal(name_now(self, inherited->erased_type), after->erased_type))
            add_detail(&found, self->arena, true, "returns %s, not %s", after->erased_type,
                       inherited->erased_type);
    }
    bool is_known = inherited->member;
    FOR_EACH (exception, inherited->thrown)
        is_known &= exception->provenance != FROM_TYPE_VARIABLE;
    if (is_known)
        compare_thrown(&found, self, inherited, after);
    return found;
}

/* Whether it is the one method that a lambda implements. */
static bool is_functional(const Release *release, const Type *type, const Member *method)
{
    const ApiRules *rules = type->file->language->api;
    if (type->kind != TYPE_INTERFACE || !rules->duty_of)
        return false;
    const MeaningList supertypes = supertypes_of(release, type);
    FOR_EACH (supertype, supertypes)
        if (rules->duty_of(supertype->qualified.text))
            return false;
    const MemberList members = resolve_members(release->resolver, type, (Name){0});
    FOR_EACH (each, members) {
        const ApiElement element = api_describe(release->arena, release->resolver, *each).element;
        if (((element.modifiers & MOD_ABSTRACT) && !rules->root_with(&element)) != (*each == method))
            return false;
    }
    return true;
}

ApiDifference member_difference(const ReleasePair *self, const Export *before, const ApiDeclaration *after)
{
    ApiDifference found = {0};
    if (!after->member)
        return found;
    const char *class_name = before->declaration.element.class_name;
    const bool is_inherited = !g_str_equal(name_now(self, class_name), after->element.class_name);
    const TypeMatch match = type_match_of(self, before->declaration.member, after->member,
                                          !g_str_equal(name_now(self, class_name), class_name));
    /* A class that can be created implements whatever it inherits, if only by a superclass out of sight. */
    const unsigned ignored = is_inherited && is_concrete(before->owner->successor) ? MOD_ABSTRACT : 0;
    compare_modifiers(&found, self->arena, before, after->element.modifiers & ~ignored);
    if ((modifiers_of(before) & ~after->element.modifiers & MOD_ABSTRACT) && before->owner->is_extensible &&
        is_functional(&self->release[BEFORE], export_type(before), before->declaration.member))
        add_detail(&found, self->arena, true, "can no longer be a lambda");
    compare_type(&found, &match, before, after, is_inherited);
    if (!is_inherited) {
        compare_parameters(&found, &match, before, after);
        compare_order(&found, self->arena, &before->declaration, after);
    }
    if (!is_inherited && !before->declaration.is_implied && !after->is_implied) {
        compare_type_parameters(&found, self->arena, before, after->member);
        compare_bounds(&found, self, before, after);
    }
    compare_thrown(&found, self, &before->declaration, after);
    compare_in_language(&found, self, &before->declaration, after);
    return found;
}
