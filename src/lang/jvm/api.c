#include "lang/jvm/api.h"

#include "lang/jvm/lombok.h"
#include "model/language.h"
#include "model/type_wording.h"

#include <glib.h>
#include <string.h>

enum {
    LONGEST_BOUND_CHAIN = 16, /* `<A extends B, B extends A>` does not compile, but may be committed */
};

static const char root_class[] = "java.lang.Object";

bool jvm_is_component(const Member *member)
{
    return member->owner->kind == TYPE_RECORD && member->kind == MEMBER_FIELD &&
           !(member_syntax(member)->modifiers & MOD_STATIC);
}

static unsigned modifiers_of(const Member *member)
{
    return member_language(member)->api->modifiers(member);
}

static bool token_spells(const Token *token, const char *text)
{
    return token->hash == name_of(text).hash;
}

/* The dotted name that starts at `first`, or after the annotations there. */
static const char *name_at(Arena *arena, const Member *member, const Token *first, const Token *end)
{
    while (first + 2 < end && token_spells(first, "@"))
        first += 2;
    const Token *last = first;
    while (last + 2 < end && token_spells(last + 1, "."))
        last += 2;
    return arena_text(arena, member->owner->file->text + member->offset + first->start,
                      last->start + last->length - first->start);
}

/* The names after `variable extends`, `variable :` and `&`, in a declaration that has the type variable. */
static TextList written_bounds(Arena *arena, const Member *declarer, Name variable)
{
    const Node *node = member_syntax(declarer)->node;
    const Token *end = node->tokens + node->token_count;
    TextList bounds = {0};
    bool is_its_own = false;
    int parentheses = 0;
    for (const Token *at = node->tokens + 1; at + 1 < end; at++) {
        parentheses += token_spells(at, "(") - token_spells(at, ")");
        if (parentheses)
            continue;
        if (token_spells(at, "{") || token_spells(at, "="))
            break;
        const bool begins =
            (token_spells(at, "extends") || token_spells(at, ":")) && !token_spells(at - 1, "?");
        is_its_own = begins ? at[-1].hash == variable.hash : is_its_own;
        if (is_its_own && (begins || token_spells(at, "&")))
            LIST_PUSH(arena, &bounds, name_at(arena, declarer, at + 1, end));
    }
    return bounds;
}

/* The member, or the header of the nearest class around it, that has the type variable. */
static const Member *declarer_of(const Member *member, Name variable)
{
    for (const Type *next = member->owner; member; next = next ? next->outer : NULL) {
        FOR_EACH (parameter, member_syntax(member)->type_parameters)
            if (name_equal(*parameter, variable))
                return member;
        member = next ? &next->header : NULL;
    }
    return NULL;
}

static Scope scope_of(const Member *member)
{
    return (Scope){member, member_syntax(member)->node};
}

static const char *erasure(Arena *arena, Resolver *resolver, const Member *member, const ResolvedType *type)
{
    Meaning raw = type->raw;
    for (int i = 0; raw.provenance == FROM_TYPE_VARIABLE && i < LONGEST_BOUND_CHAIN; i++) {
        member = declarer_of(member, raw.qualified);
        const TextList bounds = member ? written_bounds(arena, member, raw.qualified) : (TextList){0};
        if (!bounds.count)
            break;
        raw = resolve_name(resolver, scope_of(member), bounds.items[0]);
    }
    const char *text =
        raw.provenance == FROM_TYPE_VARIABLE ? root_class : likeliest_meaning(&raw).qualified.text;
    for (uint32_t i = 1; i <= type->dimensions; i++)
        text = arena_format(arena, "%s%s", text, type->is_varargs && i == type->dimensions ? "..." : "[]");
    return text;
}

static const char *erased_bounds(Arena *arena, Resolver *resolver, const Member *member, Name variable)
{
    const TextList written = written_bounds(arena, member, variable);
    const char *all = NULL;
    FOR_EACH (name, written) {
        const ResolvedType *type = resolve_type(resolver, scope_of(member), *name);
        const char *bound = erasure(arena, resolver, member, type);
        if (!g_str_equal(bound, root_class))
            all = all ? arena_format(arena, "%s & %s", all, bound) : bound;
        if (type->raw.provenance == FROM_TYPE_VARIABLE)
            all = arena_format(arena, "%s%ssubtype of another type parameter", all ? all : "",
                               all ? " & " : "");
    }
    return all;
}

static void add_parameter(ApiDeclaration *self, Arena *arena, Resolver *resolver, const Member *member,
                          Name written)
{
    const ResolvedType *type = resolve_type(resolver, scope_of(member), written.text ? written.text : "");
    LIST_PUSH(arena, &self->parameter_types, type);
    LIST_PUSH(arena, &self->element.parameters, erasure(arena, resolver, member, type));
}

static void add_components(ApiDeclaration *self, Arena *arena, Resolver *resolver, const Type *record)
{
    FOR_EACH (member, record->members)
        if (jvm_is_component(member))
            add_parameter(self, arena, resolver, member, member_syntax(member)->type);
}

static void set_type(ApiDeclaration *self, Arena *arena, Resolver *resolver, const char *written)
{
    self->type = resolve_type(resolver, scope_of(self->member), written);
    self->erased_type = erasure(arena, resolver, self->member, self->type);
}

static bool is_unchecked(Resolver *resolver, const SourceFile *from, const Meaning *exception)
{
    return is_subtype_named(resolver, from, *exception, name_of("java.lang.RuntimeException")) ||
           is_subtype_named(resolver, from, *exception, name_of("java.lang.Error"));
}

static void add_thrown(ApiDeclaration *self, Arena *arena, Resolver *resolver, const Node *written)
{
    const Meaning exception = resolve_type(resolver, scope_of(self->member), written->name.text)->raw;
    if (!is_unchecked(resolver, self->member->owner->file, &exception))
        LIST_PUSH(arena, &self->thrown, likeliest_meaning(&exception));
}

ApiDeclaration jvm_describe(Arena *arena, Resolver *resolver, const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    const Type *owner = member->owner;
    ApiDeclaration self = {
        .element = {.kind = member->kind == MEMBER_ENUM_CONSTANT ? MEMBER_FIELD : member->kind,
                    .class_name = owner->qualified.text,
                    .name = member->kind == MEMBER_TYPE_HEADER ? NULL : member->name.text,
                    .modifiers = modifiers_of(member)},
        .member = member,
    };
    if (member->kind == MEMBER_ENUM_CONSTANT ||
        (syntax->type.text && !(syntax->field && syntax->field->is_inferred)))
        set_type(&self, arena, resolver,
                 syntax->type.text ? exact_type(arena, member, syntax->type_node, syntax->type).text
                                   : owner->name.text);
    if (syntax->receiver.text)
        add_parameter(&self, arena, resolver, member, syntax->receiver);
    FOR_EACH (parameter, syntax->parameters)
        add_parameter(&self, arena, resolver, member,
                      exact_type(arena, member, (*parameter)->type_node, (*parameter)->type));
    if (member->kind == MEMBER_CONSTRUCTOR && syntax->body && syntax->body->tokens == syntax->name_token + 1)
        add_components(&self, arena, resolver, owner);
    FOR_EACH (variable, syntax->type_parameters)
        LIST_PUSH(arena, &self.bounds, erased_bounds(arena, resolver, member, *variable));
    FOR_EACH (written, syntax->thrown)
        add_thrown(&self, arena, resolver, *written);
    FOR_EACH (annotation, syntax->annotations)
        if (g_str_equal(last_name((*annotation)->name.text), "Throws")) /* Kotlin's way to say it */
            FOR_EACH_NODE (node, *annotation)
                if (node->kind == NODE_TYPE)
                    add_thrown(&self, arena, resolver, node);
    return self;
}

static ApiDeclaration implied_by(const Member *member, MemberKind kind, const char *name, unsigned modifiers)
{
    return (ApiDeclaration){.element = {kind, member->owner->qualified.text, name, .modifiers = modifiers},
                            .member = member,
                            .is_implied = true};
}

static void add_enum_methods(ApiDeclarationList *out, Arena *arena, Resolver *resolver, const Type *type)
{
    ApiDeclaration values = implied_by(&type->header, MEMBER_METHOD, "values", MOD_PUBLIC | MOD_STATIC);
    set_type(&values, arena, resolver, arena_format(arena, "%s[]", type->name.text));
    LIST_PUSH(arena, out, values);
    ApiDeclaration value_of = implied_by(&type->header, MEMBER_METHOD, "valueOf", MOD_PUBLIC | MOD_STATIC);
    set_type(&value_of, arena, resolver, type->name.text);
    add_parameter(&value_of, arena, resolver, &type->header, name_of("java.lang.String"));
    LIST_PUSH(arena, out, value_of);
}

static Name type_of_field(Arena *arena, const Member *field)
{
    return exact_type(arena, field, member_syntax(field)->type_node, member_syntax(field)->type);
}

/* Lombok leaves out a method if the class has one of that name with as many parameters. */
static bool is_written(Resolver *resolver, const LombokMember *made)
{
    const Type *type = made->origin->owner;
    const MemberList namesakes = resolve_members(resolver, type, name_of(made->name));
    FOR_EACH (each, namesakes)
        if ((*each)->owner == type && (*each)->kind == MEMBER_METHOD &&
            member_syntax(*each)->parameters.count == made->fields.count)
            return true;
    return false;
}

static ApiDeclaration made_by_lombok(Arena *arena, Resolver *resolver, const LombokMember *made)
{
    ApiDeclaration self = implied_by(made->origin, made->kind, made->name, made->modifiers);
    if (made->kind == MEMBER_METHOD)
        set_type(&self, arena, resolver,
                 made->result ? made->result : type_of_field(arena, made->origin).text);
    FOR_EACH (field, made->fields)
        add_parameter(&self, arena, resolver, *field, type_of_field(arena, *field));
    return self;
}

ApiDeclarationList jvm_implied(Arena *arena, Resolver *resolver, const Type *type, const char *name)
{
    ApiDeclarationList found = {0};
    bool has_constructor = false;
    const LombokMemberList by_lombok = lombok_members(arena, resolver, type, name);
    FOR_EACH (made, by_lombok) {
        has_constructor |= made->kind == MEMBER_CONSTRUCTOR;
        if ((made->modifiers & MOD_ACCESS) && !is_written(resolver, made))
            LIST_PUSH(arena, &found, made_by_lombok(arena, resolver, made));
    }
    /* Each accessor may be asked for, so the answer must not cost a walk of all the members. */
    if (name && found.count && found.items[0].element.kind == MEMBER_METHOD &&
        g_str_equal(found.items[0].element.name, name))
        return found;
    FOR_EACH (member, type->members) {
        has_constructor |= member->kind == MEMBER_CONSTRUCTOR;
        if (!jvm_is_component(member) || !member_syntax(member)->type.text)
            continue;
        ApiDeclaration accessor = implied_by(member, MEMBER_METHOD, member->name.text, MOD_PUBLIC);
        set_type(&accessor, arena, resolver, member_syntax(member)->type.text);
        LIST_PUSH(arena, &found, accessor);
    }
    if (type->kind == TYPE_ENUM)
        add_enum_methods(&found, arena, resolver, type);
    if (type->kind == TYPE_RECORD || (type->kind == TYPE_CLASS && !has_constructor)) {
        ApiDeclaration constructor = implied_by(&type->header, MEMBER_CONSTRUCTOR, type->name.text,
                                                modifiers_of(&type->header) & MOD_ACCESS);
        add_components(&constructor, arena, resolver, type);
        LIST_PUSH(arena, &found, constructor);
    }
    return found;
}

const char *jvm_root_with(const ApiElement *method)
{
    static const char *const plain[] = {"toString", "hashCode", "clone", "finalize", NULL};
    const TextList parameters = method->parameters;
    const bool has = parameters.count ? parameters.count == 1 && g_str_equal(method->name, "equals") &&
                                            g_str_equal(parameters.items[0], root_class)
                                      : g_strv_contains(plain, method->name);
    /* The root's own `clone` and `finalize` are protected. */
    const bool is_hidden = g_strv_contains(plain + 2, method->name) && (method->modifiers & MOD_PUBLIC);
    return has && !is_hidden ? root_class : NULL;
}

const PlatformDuty *jvm_duty_of(const char *qualified)
{
    static const PlatformDuty duties[] = {
        {"java.io.Closeable", "close", 0},
        {"java.io.Flushable", "flush", 0},
        {"java.lang.AutoCloseable", "close", 0},
        {"java.lang.Comparable", "compareTo", 1},
        {"java.lang.Iterable", "iterator", 0},
        {"java.lang.Runnable", "run", 0},
        {"java.util.Comparator", "compare", 2},
        {"java.util.Iterator", "next", 0},
        {"java.util.concurrent.Callable", "call", 0},
        {"java.util.concurrent.Executor", "execute", 1},
        {"java.util.function.Consumer", "accept", 1},
        {"java.util.function.Function", "apply", 1},
        {"java.util.function.Predicate", "test", 1},
        {"java.util.function.Supplier", "get", 0},
    };
    for (size_t i = 0; i < COUNT_OF(duties); i++)
        if (g_str_equal(duties[i].type, qualified))
            return &duties[i];
    return NULL;
}

bool jvm_is_marker(const char *qualified)
{
    static const char *const markers[] = {"java.io.Serializable",   "java.lang.Cloneable",
                                          "java.rmi.Remote",        "java.util.EventListener",
                                          "java.util.RandomAccess", NULL};
    return g_strv_contains(markers, qualified);
}

bool jvm_is_deprecated(const Member *member)
{
    FOR_EACH (annotation, member_syntax(member)->annotations)
        if (name_is((*annotation)->name, "Deprecated") ||
            name_is((*annotation)->name, "java.lang.Deprecated"))
            return true;
    return g_strstr_len(member->owner->file->text + member->comment_offset,
                        member->offset - member->comment_offset, "@deprecated");
}
