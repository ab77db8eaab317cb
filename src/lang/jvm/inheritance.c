#include "lang/jvm/inheritance.h"

#include "lang/jvm/jdk.h"
#include "lang/jvm/packages.h"
#include "model/api.h"

#include <string.h>

enum {
    MOST_SUPERTYPES = 256,
    /* A supertype's name may be one that an outer class inherits, from a supertype whose name... */
    MOST_NESTED_SEARCHES = 5
};

static uint64_t search_key(const Resolver *self, const Meaning *type)
{
    return hash_combine(type->type ? pointer_key(type->type) : type->qualified.hash, self->searches);
}

static Meaning add_written(Resolver *self, MeaningList *out, const Type *type, const Node *written)
{
    const char *raw = arena_text(&self->arena, written->name.text, strcspn(written->name.text, "<"));
    self->searches++;
    const Meaning meaning = resolve_name(self, (Scope){&type->header, written}, raw);
    self->searches--;
    if (!name_is(meaning.qualified, "java.lang.Object"))
        LIST_PUSH(&self->arena, out, meaning);
    return meaning;
}

static const Supertypes *direct_supertypes(Resolver *self, const Meaning *meaning)
{
    static const char *const implied[] = {[TYPE_ENUM] = "java.lang.Enum",
                                          [TYPE_RECORD] = "java.lang.Record",
                                          [TYPE_ANNOTATION] = "java.lang.annotation.Annotation"};
    const Supertypes *known = resolver_recall(self, __func__, search_key(self, meaning));
    if (known)
        return known;
    Supertypes found = {0};
    const Type *type = meaning->type;
    if (type) {
        const Declaration *header = member_syntax(&type->header);
        if (header->superclass)
            found.superclass = add_written(self, &found.all, type, header->superclass);
        FOR_EACH (interface, header->interfaces)
            add_written(self, &found.all, type, *interface);
        if (type->kind < COUNT_OF(implied) && implied[type->kind])
            LIST_PUSH(&self->arena, &found.all, jvm_jdk_type(implied[type->kind]));
    } else if (meaning->provenance == FROM_PLATFORM) {
        for (const char *at = jdk_type(meaning->qualified.text)->supertypes; *at; at += strspn(at, " ")) {
            const size_t length = strcspn(at, " ");
            const Meaning supertype = jvm_jdk_type(arena_text(&self->arena, at, length));
            if (supertype.provenance)
                LIST_PUSH(&self->arena, &found.all, supertype);
            at += length;
        }
    }
    return resolver_remember(self, __func__, search_key(self, meaning), &found, sizeof found);
}

static bool lists(MeaningList list, Name qualified)
{
    FOR_EACH (each, list)
        if (name_equal(each->qualified, qualified))
            return true;
    return false;
}

const Supertypes *jvm_supertypes(Resolver *self, Meaning type)
{
    static const Supertypes none = {0};
    if (!meaning_is_in_sight(&type) || self->searches >= MOST_NESTED_SEARCHES)
        return &none;
    const Supertypes *known = resolver_recall(self, __func__, search_key(self, &type));
    if (known)
        return known;
    Supertypes found = {.superclass = direct_supertypes(self, &type)->superclass};
    for (uint32_t next = 0; next <= found.all.count; next++) {
        const Meaning *heir = next ? &found.all.items[next - 1] : &type;
        if (!meaning_is_in_sight(heir))
            continue;
        const MeaningList direct = direct_supertypes(self, heir)->all;
        FOR_EACH (each, direct)
            if (found.all.count < MOST_SUPERTYPES && !name_equal(each->qualified, type.qualified) &&
                !lists(found.all, each->qualified))
                LIST_PUSH(&self->arena, &found.all, *each);
        if (!next)
            found.direct = found.all.count;
    }
    return resolver_remember(self, __func__, search_key(self, &type), &found, sizeof found);
}

static Meaning own_member_type(Resolver *self, const Meaning *outer, Name name)
{
    if (outer->provenance == FROM_PLATFORM)
        return jvm_jdk_type(jvm_join(self, outer->qualified.text, name.text).text);
    if (outer->type)
        FOR_EACH (type, outer->type->file->types)
            if (type->outer == outer->type && name_equal(type->name, name))
                return meaning_of_type(type);
    return (Meaning){0};
}

/* Only Java has types that are private to their package. */
static bool is_inherited_by(const Type *member_type, const Type *heir)
{
    const Member *header = &member_type->header;
    return !member_is_private(header) &&
           (!heir || name_equal(member_type->file->package, heir->file->package) ||
            !member_language(header)->has_known_semantics ||
            member_language(header)->api->modifiers(header) & MOD_ACCESS);
}

Meaning jvm_member_type(Resolver *self, Meaning outer, const char *name)
{
    const Name simple = name_of(name);
    const Meaning own = own_member_type(self, &outer, simple);
    if (own.provenance)
        return own;
    const MeaningList supertypes = jvm_supertypes(self, outer)->all;
    FOR_EACH (supertype, supertypes) {
        const Meaning inherited = own_member_type(self, supertype, simple);
        if (inherited.provenance && (!inherited.type || is_inherited_by(inherited.type, outer.type)))
            return inherited;
    }
    return (Meaning){0};
}

/* What lies below a type that is out of sight is as well known as that type. What a type in sight does not
 * show, it may generate, or inherit under another name. */
static Meaning unseen_within(Resolver *self, const Meaning *outer, const char *path)
{
    Meaning inner = {.provenance = outer->provenance == FROM_ELSEWHERE ? FROM_ELSEWHERE : FROM_NOWHERE,
                     .qualified = jvm_join(self, outer->qualified.text, path)};
    FOR_EACH (origin, outer->origins)
        LIST_PUSH(&self->arena, &inner.origins,
                  (NameOrigin){origin->kind, jvm_join(self, origin->qualified.text, path), origin->holder});
    if (outer->provenance && outer->provenance != FROM_ELSEWHERE)
        LIST_PUSH(&self->arena, &inner.origins, (NameOrigin){ORIGIN_HOLDER, inner.qualified, outer->type});
    return inner;
}

Meaning jvm_descend(Resolver *self, Meaning type, const char *rest)
{
    while (*rest++) {
        const size_t length = strcspn(rest, ".");
        const Meaning inner = jvm_member_type(self, type, arena_text(&self->arena, rest, length));
        if (!inner.provenance)
            return unseen_within(self, &type, rest);
        type = inner;
        rest += length;
    }
    return type;
}

static Meaning find_qualified(Resolver *self, const SourceFile *from, const char *text)
{
    for (const char *part = text; *part;) {
        const char *end = part + strcspn(part, ".");
        /* Of a run of parts in lower case, only the last may be a class. */
        if ((part > text || !*from->package.text) &&
            !(g_ascii_islower(*part) && *end && g_ascii_islower(end[1]))) {
            const char *package = arena_text(&self->arena, text, (size_t)(part - text) - (part > text));
            const Meaning type =
                jvm_package_type(self, from, package, arena_text(&self->arena, part, (size_t)(end - part)));
            if (type.provenance)
                return jvm_descend(self, type, end);
        }
        part = end + (*end == '.');
    }
    return (Meaning){.qualified = jvm_join(self, "", text)};
}

Meaning jvm_qualified(Resolver *self, const SourceFile *from, const char *qualified)
{
    const uint64_t key = hash_combine(pointer_key(from) + self->searches, name_of(qualified).hash);
    const Meaning *known = resolver_recall(self, __func__, key);
    if (known)
        return *known;
    Meaning found = find_qualified(self, from, qualified);
    found.provenance = found.provenance ? found.provenance : FROM_ELSEWHERE;
    resolver_remember(self, __func__, key, &found, sizeof found);
    return found;
}

/* With `loosely`, a type variable stands for any type. */
static bool same_parameters(Resolver *self, const Member *a, const Member *b, bool loosely)
{
    if (member_syntax(a)->parameters.count != member_syntax(b)->parameters.count)
        return false;
    const ValueTypeList ours = resolve_signature(self, a);
    const ValueTypeList theirs = resolve_signature(self, b);
    for (uint32_t i = 0; i < ours.count; i++) {
        const char *our = ours.items[i].name;
        const char *their = theirs.items[i].name;
        if (g_strcmp0(our, their) != 0 && !(loosely && (!our || !their)))
            return false;
    }
    return true;
}

static void add_members(Resolver *self, MemberList *found, const Type *type, Name name, bool inherited)
{
    const uint32_t nearer = found->count;
    FOR_EACH (member, type->members) {
        if ((name.text && !name_equal(member->name, name)) || member->kind == MEMBER_CONSTRUCTOR ||
            member->kind == MEMBER_INITIALIZER)
            continue;
        const bool is_method = member->kind == MEMBER_METHOD;
        bool hidden = inherited && member_is_private(member);
        for (uint32_t i = 0; !hidden && i < nearer; i++) {
            const Member *rival = found->items[i];
            hidden = name_equal(rival->name, member->name) && (rival->kind == MEMBER_METHOD) == is_method &&
                     (!is_method || same_parameters(self, member, rival, false));
        }
        if (!hidden)
            LIST_PUSH(&self->arena, found, member);
    }
}

static const Type *companion_of(const Type *type)
{
    FOR_EACH (each, type->file->types)
        if (each->kind == TYPE_OBJECT && each->outer == type &&
            (member_syntax(&each->header)->traits & TRAIT_COMPANION))
            return each;
    return NULL;
}

/* A class's method wins over an interface's, however far up it lies. */
MemberList jvm_members(Resolver *self, const Type *type, Name name)
{
    MemberList found = {0};
    add_members(self, &found, type, name, false);
    const Type *companion = companion_of(type);
    if (companion)
        add_members(self, &found, companion, name, false);
    const MeaningList supertypes = jvm_supertypes(self, meaning_of_type(type))->all;
    for (int interfaces = 0; interfaces <= 1; interfaces++)
        FOR_EACH (supertype, supertypes)
            if (supertype->type && (supertype->type->kind == TYPE_INTERFACE) == interfaces)
                add_members(self, &found, supertype->type, name, true);
    return found;
}

MemberList jvm_overridden(Resolver *self, const Member *method)
{
    MemberList found = {0};
    const MeaningList supertypes = jvm_supertypes(self, meaning_of_type(method->owner))->all;
    FOR_EACH (supertype, supertypes)
        if (supertype->type)
            FOR_EACH (member, supertype->type->members)
                if (member->kind == MEMBER_METHOD && name_equal(member->name, method->name) &&
                    !member_is_private(member) && same_parameters(self, method, member, true))
                    LIST_PUSH(&self->arena, &found, member);
    return found;
}
