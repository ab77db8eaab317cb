#include "check/outside_calls.h"

#include "check/form.h"
#include "model/api.h"
#include "model/type_wording.h"

#include <glib.h>
#include <string.h>

static bool is_test_case(const Meaning *type)
{
    return name_is(likeliest_meaning(type).qualified, "junit.framework.TestCase");
}

bool may_declare(const Meaning *type, Name method)
{
    if (is_test_case(type))
        return g_str_has_prefix(method.text, "test") ||
               is_among_words(
                   method.text,
                   "countTestCases createResult getName run runBare runTest setName setUp tearDown");
    const char *methods = library_methods_of(type);
    return methods ? is_among_words(method.text, methods) : !type->type && !holds_assertions(type);
}

bool may_inherit_unseen(NameSite site, const Type *class, Name method)
{
    const MeaningList supertypes = site_supertypes(site, class)->all;
    FOR_EACH (type, supertypes)
        if (may_declare(type, method))
            return true;
    return false;
}

/* JUnit's bare @MethodSource means the method that has the test's own name. */
static bool names_test_source(NameSite method)
{
    const PointerList namesakes =
        project_look_up(method.project, method.side, INDEX_METHODS, method.member->name);
    FOR_EACH (each, namesakes) {
        const Member *test = *each;
        if (test->owner == method.member->owner)
            FOR_EACH (annotation, member_syntax(test)->annotations)
                if (name_is((*annotation)->name, "MethodSource") && (*annotation)->size == 1)
                    return true;
    }
    return false;
}

static bool gives_type_arguments(const Type *type)
{
    FOR_EACH_CHILD (child, member_syntax(&type->header)->node)
        if (child->role == ROLE_SUPERTYPE && strchr(child->name.text, '<'))
            return true;
    return type->kind == TYPE_ENUM;
}

/* A library knows the project's types only as type arguments, so it has no method that takes one. */
static bool has_own_signature(NameSite site)
{
    const ValueTypeList parameters = resolve_signature(site_resolver(site), site.member);
    const MeaningList supertypes = supertypes_at(site);
    bool is_own = false;
    FOR_EACH (parameter, parameters)
        is_own = is_own || parameter->element.type;
    FOR_EACH (each, supertypes)
        is_own = is_own && each->provenance && !each->origins.count &&
                 !(each->type && gives_type_arguments(each->type));
    return is_own && !gives_type_arguments(site.member->owner);
}

bool may_be_called_from_outside(NameSite site)
{
    static const char *const special[] = {"clone finalize hashCode main toString", "equals main"};
    const Declaration *syntax = member_syntax(site.member);
    if ((syntax->parameters.count <= 1 &&
         (is_read_by_serialization(site.member->name) ||
          is_among_words(site.member->name.text, special[syntax->parameters.count]))) ||
        names_test_source(site))
        return true;
    if (syntax->modifiers & (MOD_PRIVATE | MOD_STATIC) ||
        (access_rank(syntax->modifiers) < 2 && site.member->owner->kind != TYPE_INTERFACE))
        return false;
    if (has_own_signature(site))
        return false;
    /* JUnit runs no method that has parameters. */
    const bool is_tests_helper = syntax->parameters.count && g_str_has_prefix(site.member->name.text, "test");
    const MeaningList supertypes = supertypes_at(site);
    FOR_EACH (type, supertypes)
        if (may_declare(type, site.member->name) && !(is_test_case(type) && is_tests_helper))
            return true;
    return false;
}

bool is_found_by_prefix(NameSite site)
{
    const MeaningList supertypes = supertypes_at(site);
    FOR_EACH (type, supertypes)
        if (may_declare(type, site.member->name) && !is_test_case(type))
            return false;
    return g_str_has_prefix(site.member->name.text, "test") && !names_test_source(site) &&
           may_be_called_from_outside(site);
}

static uint64_t annotations_hash(const Member *member)
{
    uint64_t sum = 0;
    FOR_EACH (annotation, member_syntax(member)->annotations)
        sum += annotation_is_idle(member, *annotation) ? 0 : (*annotation)->hash;
    return sum;
}

static bool only_calls_super(const Node *body)
{
    return body->size > 2 && body[1].size == body->size - 1 && name_is(body[2].name, "super");
}

/* Whether a runner runs it before or around each test of its class. */
static bool surrounds_tests(const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    if (member->kind == MEMBER_CONSTRUCTOR || member->kind == MEMBER_INITIALIZER)
        return syntax->body && syntax->body->size > 1 && !only_calls_super(syntax->body);
    return syntax->traits & TRAIT_FIXTURE || has_annotation(member, "ClassRule RegisterExtension Rule") ||
           (member->kind == MEMBER_METHOD && is_among_words(member->name.text, "runBare runTest suite"));
}

static uint64_t fixtures_hash(Checker *self, const Type *type)
{
    const uint64_t *known = table_first(&self->fixtures, pointer_key(type));
    if (known)
        return *known;
    uint64_t sum = annotations_hash(&type->header);
    FOR_EACH (member, type->members) {
        if (!surrounds_tests(member))
            continue;
        const Node *body = member_syntax(member)->body;
        const uint64_t role = annotations_hash(member);
        sum += hash_combine(role || member->kind != MEMBER_METHOD ? role : member->name.hash,
                            body ? body->hash : 0);
    }
    table_add(&self->fixtures, self->arena, pointer_key(type), arena_copy(self->arena, &sum, sizeof sum));
    return sum;
}

uint64_t framework_setting(Checker *self, NameSite site)
{
    const Type *type = site.member->owner;
    if (!(member_syntax(site.member)->traits & (TRAIT_TEST | TRAIT_PARAMETERIZED_TEST | TRAIT_FIXTURE)) &&
        !is_found_by_prefix(site))
        return annotations_hash(&type->header);
    uint64_t sum = fixtures_hash(self, type) + (member_syntax(&type->header)->modifiers & MOD_ABSTRACT);
    const MeaningList supertypes = supertypes_at(site);
    FOR_EACH (each, supertypes)
        if (each->type)
            sum += fixtures_hash(self, each->type);
        else if (each->provenance != FROM_PLATFORM && !holds_assertions(each))
            sum += each->qualified.hash;
    return sum;
}
