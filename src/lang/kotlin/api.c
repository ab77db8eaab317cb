#include "lang/kotlin/api.h"

#include "lang/jvm/api.h"
#include "lang/kotlin/aliases.h"
#include "lang/kotlin/jvm_names.h"
#include "lang/kotlin/outline/outline.h"
#include "lang/kotlin/variance.h"

static bool has_public_setter(const Declaration *property)
{
    if (property->body)
        FOR_EACH_CHILD (child, property->body)
            if (node_is_accessor(child) && name_is(child->name, "set") &&
                (child->declaration->modifiers & (MOD_PRIVATE | MOD_PROTECTED | MOD_INTERNAL)))
                return false;
    return property->modifiers & MOD_VAR;
}

static unsigned api_modifiers(const Member *member);

static bool has_public_member(const Type *type)
{
    FOR_EACH (member, type->members)
        if (api_modifiers(member) & MOD_PUBLIC)
            return true;
    return false;
}

static bool is_closed_to_users(const Type *type)
{
    return type->kind == TYPE_ENUM || (member_syntax(&type->header)->modifiers & MOD_SEALED);
}

/* What is not marked otherwise is public and final. */
static unsigned api_modifiers(const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    const TypeKind owner = member->owner->kind;
    const bool is_type = member->kind == MEMBER_TYPE_HEADER;
    const unsigned written = syntax->modifiers;
    if (member->kind == MEMBER_INITIALIZER || is_script_path(member->owner->file->path) ||
        (member->kind == MEMBER_CONSTRUCTOR && is_closed_to_users(member->owner)) ||
        (is_type && owner == TYPE_MODULE && !has_public_member(member->owner)))
        return MOD_PRIVATE;
    unsigned modifiers = written & (MOD_ACCESS | MOD_FINAL | MOD_ABSTRACT | MOD_SEALED);
    if (!(written & (MOD_ACCESS | MOD_INTERNAL)))
        modifiers |= MOD_PUBLIC;
    if (is_type ? member->owner->outer && !(written & MOD_INNER)
                : owner == TYPE_MODULE || owner == TYPE_OBJECT || member->kind == MEMBER_ENUM_CONSTANT)
        modifiers |= MOD_STATIC;
    if (owner == TYPE_INTERFACE)
        return modifiers | (is_type || !syntax->body ? MOD_ABSTRACT : 0);
    if (member->kind == MEMBER_FIELD)
        return modifiers | (has_public_setter(syntax) ? 0 : MOD_FINAL);
    const bool is_open = written & (MOD_OPEN | MOD_OVERRIDE | MOD_ABSTRACT | MOD_SEALED);
    return modifiers | (is_open || member->kind == MEMBER_CONSTRUCTOR ? 0 : MOD_FINAL);
}

/* An override that names no access has that of what it overrides. */
static ApiDeclaration describe(Arena *arena, Resolver *resolver, const Member *member)
{
    ApiDeclaration self = jvm_describe(arena, resolver, member);
    self.linked_name = given_jvm_name(arena, member);
    if ((member_syntax(member)->modifiers & (MOD_OVERRIDE | MOD_ACCESS)) != MOD_OVERRIDE)
        return self;
    const MemberList overridden = resolve_overridden(resolver, member);
    FOR_EACH (each, overridden) {
        const unsigned access = member_syntax(*each)->modifiers & MOD_ACCESS;
        if (access)
            self.element.modifiers = (self.element.modifiers & ~MOD_ACCESS) | access;
        if (access || !(member_syntax(*each)->modifiers & MOD_OVERRIDE))
            break;
    }
    return self;
}

/* A use of an annotation links to no constructor, so it fits any that only adds parameters with defaults.
 * Those shorter forms are given only to a search by name. */
static ApiDeclarationList annotation_forms(Arena *arena, Resolver *resolver, const Type *type,
                                           const char *name)
{
    ApiDeclarationList forms = {0};
    FOR_EACH (member, type->members) {
        if (member->kind != MEMBER_CONSTRUCTOR)
            continue;
        ApiDeclaration form = describe(arena, resolver, member);
        const Variable **parameters = member_syntax(member)->parameters.items;
        while (name && form.element.parameters.count &&
               parameters[form.element.parameters.count - 1]->initializer) {
            form.parameter_types.count = --form.element.parameters.count;
            LIST_PUSH(arena, &forms, form);
        }
        return forms;
    }
    LIST_PUSH(arena, &forms,
              (ApiDeclaration){.element = {MEMBER_CONSTRUCTOR, type->qualified.text, type->name.text,
                                           .modifiers = MOD_PUBLIC},
                               .member = &type->header,
                               .is_implied = true});
    return forms;
}

static ApiDeclarationList implied(Arena *arena, Resolver *resolver, const Type *type, const char *name)
{
    if (type->kind == TYPE_ANNOTATION)
        return annotation_forms(arena, resolver, type, name);
    const bool has_only_hidden_constructor = type->kind == TYPE_CLASS && is_closed_to_users(type);
    return has_only_hidden_constructor ? (ApiDeclarationList){0} : jvm_implied(arena, resolver, type, name);
}

/* Among its modifiers and annotations. */
static bool is_marked(const Declaration *syntax, const char *word)
{
    const uint64_t hash = name_of(word).hash;
    for (const Token *token = syntax->node->tokens; token < syntax->name_token; token++)
        if (token->hash == hash)
            return true;
    return false;
}

/* Each lets users write what they otherwise cannot, in Kotlin or in Java. */
static void compare_marks(ApiNoteList *out, Arena *arena, const Declaration *old, const Declaration *new)
{
    static const struct {
        const char *word, *prefix;
        bool gain_breaks;
    } marks[] = {
        {"suspend", "", true},     {"data", "", false},          {"const", "", false},
        {"operator", "", false},   {"infix", "", false},         {"JvmField", "@", true},
        {"JvmStatic", "@", false}, {"JvmOverloads", "@", false}, {"fun", "", false},
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const bool has = is_marked(new, marks[i].word);
        if (has != is_marked(old, marks[i].word))
            LIST_PUSH(arena, out,
                      (ApiNote){arena_format(arena, "is %s %s%s", has ? "now" : "no longer", marks[i].prefix,
                                             marks[i].word),
                                !has || marks[i].gain_breaks});
    }
}

static bool is_withdrawn(const Declaration *syntax)
{
    return is_marked(syntax, "Deprecated") && (is_marked(syntax, "ERROR") || is_marked(syntax, "HIDDEN"));
}

static bool can_be_overridden(const Member *member)
{
    const unsigned written = member_syntax(member)->modifiers;
    const unsigned of_owner = member_syntax(&member->owner->header)->modifiers;
    if (member->owner->kind == TYPE_INTERFACE)
        return !(of_owner & MOD_SEALED);
    return (written & (MOD_OPEN | MOD_OVERRIDE | MOD_ABSTRACT)) && !(written & MOD_FINAL) &&
           (of_owner & (MOD_OPEN | MOD_ABSTRACT));
}

/* A property's `final` stands for its setter, so what binds an override is told here. */
static void compare_properties(ApiNoteList *out, Arena *arena, const Member *old, const Member *new)
{
    if (old->kind != MEMBER_FIELD || new->kind != MEMBER_FIELD || !can_be_overridden(old))
        return;
    if (!can_be_overridden(new))
        LIST_PUSH(arena, out, (ApiNote){"is no longer open", true});
    else if (member_syntax(new)->modifiers & ~member_syntax(old)->modifiers & MOD_VAR)
        LIST_PUSH(arena, out, (ApiNote){"must now be overridden by a var", true});
}

static void compare_receivers(ApiNoteList *out, Arena *arena, const Declaration *old, const Declaration *new)
{
    if (!old->receiver.text != !new->receiver.text)
        LIST_PUSH(arena, out,
                  (ApiNote){new->receiver.text ? "is now an extension" : "is no longer an extension", true});
    else if (old->kind == MEMBER_FIELD && !name_equal(old->receiver, new->receiver))
        LIST_PUSH(arena, out,
                  (ApiNote){arena_format(arena, "extends %s, not %s", new->receiver.text, old->receiver.text),
                            false});
}

static const Variable *parameter_named(const Declaration *function, Name name)
{
    FOR_EACH (parameter, function->parameters)
        if (name_equal((*parameter)->name, name))
            return *parameter;
    return NULL;
}

/* A caller may name any argument, and leave out one that has a default. An override inherits its defaults. */
static void compare_parameters(ApiNoteList *out, Arena *arena, const Declaration *older,
                               const Declaration *newer)
{
    for (uint32_t i = 0; i < older->parameters.count; i++) {
        const Variable *before = older->parameters.items[i];
        const Variable *after = parameter_named(newer, before->name);
        if (!after && older->parameters.count == newer->parameters.count)
            LIST_PUSH(arena, out,
                      (ApiNote){arena_format(arena, "no longer has a parameter named %s", before->name.text),
                                true});
        else if (after && !before->initializer != !after->initializer && !(newer->modifiers & MOD_OVERRIDE))
            LIST_PUSH(arena, out,
                      (ApiNote){arena_format(arena, "%s has a default for %s",
                                             after->initializer ? "now" : "no longer", before->name.text),
                                !after->initializer});
    }
}

/* Java reaches the members of an object or a companion only through its instance. */
static bool needs_instance_in_java(const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    return member->owner->kind == TYPE_OBJECT && member->kind != MEMBER_TYPE_HEADER &&
           !is_marked(syntax, "JvmStatic") && !is_marked(syntax, "JvmField") && !is_marked(syntax, "const");
}

static ApiNoteList own_differences(Arena *arena, Resolver *resolver, const Member *old, const Member *new)
{
    ApiNoteList notes = {0};
    compare_jvm_names(&notes, arena, old, new);
    const bool is_hidden = is_marked(member_syntax(new), "JvmSynthetic");
    if (is_hidden != is_marked(member_syntax(old), "JvmSynthetic"))
        LIST_PUSH(
            arena, &notes,
            (ApiNote){is_hidden ? "is now hidden from Java" : "is no longer hidden from Java", is_hidden});
    if (member_language(old) != member_language(new)) {
        if (needs_instance_in_java(new))
            LIST_PUSH(arena, &notes, (ApiNote){"is not static to callers in Java", true});
        return notes;
    }
    compare_marks(&notes, arena, member_syntax(old), member_syntax(new));
    if (is_withdrawn(member_syntax(new)) && !is_withdrawn(member_syntax(old)))
        LIST_PUSH(arena, &notes, (ApiNote){"is now deprecated so that its use is an error", true});
    if (old->kind == MEMBER_TYPE_HEADER)
        compare_declared_variance(&notes, arena, old, new);
    else
        compare_written_types(&notes, arena, resolver, old, new, can_be_overridden(old));
    compare_properties(&notes, arena, old, new);
    compare_receivers(&notes, arena, member_syntax(old), member_syntax(new));
    compare_parameters(&notes, arena, member_syntax(old), member_syntax(new));
    return notes;
}

const ApiRules kotlin_api = {
    .modifiers = api_modifiers,
    .describe = describe,
    .implied = implied,
    .root_with = jvm_root_with,
    .duty_of = jvm_duty_of,
    .is_marker = jvm_is_marker,
    .is_deprecated = jvm_is_deprecated,
    .own_differences = own_differences,
    .type_aliases = kotlin_type_aliases,
    .linked_class = kotlin_linked_class,
};
