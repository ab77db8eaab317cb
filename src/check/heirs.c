/* What a nested class inherits hides what lies around the class: locals, and the outer objects' members. */
#include "check/referent.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

typedef struct JdkMethods {
    const char *type, *methods;
    const char *fixed; /* those that are inherited, but final or static */
    const char *fields;
} JdkMethods;

static int compare_type_names(const void *name, const void *row)
{
    return strcmp(name, ((const JdkMethods *)row)->type);
}

static const JdkMethods *row_of(const Meaning *type)
{
    static const JdkMethods known[] = {
#include "check/jdk_methods.inc"
    };
    return type->provenance == FROM_PLATFORM
               ? bsearch(type->qualified.text, known, COUNT_OF(known), sizeof *known, compare_type_names)
               : NULL;
}

const char *library_methods_of(const Meaning *type)
{
    /* Small types that are made to be extended, with what a subclass may override. Checked against AOSP's
     * sources, Guava 31.1, Guice 4.2, javax.inject 1, Servlet 4 and 5, Hamcrest 2.2, JUnit 4.13.2,
     * Mockito 2.23, Reactive Streams 1.0.3, SLF4J 1.7.32, and Spring 4.3 and a 7.1 snapshot. */
    static const struct {
        const char *types, *methods;
    } libraries[] = {
        {"android.os.Parcelable", "describeContents getStability writeToParcel"},
        {"android.view.View.OnClickListener android.content.DialogInterface.OnClickListener", "onClick"},
        {"com.google.common.base.Function", "andThen apply compose"},
        {"com.google.common.base.Supplier com.google.inject.Provider javax.inject.Provider", "get"},
        {"com.google.inject.Module", "configure"},
        {"jakarta.servlet.Filter javax.servlet.Filter", "destroy doFilter init"},
        {"org.hamcrest.BaseMatcher org.hamcrest.TypeSafeDiagnosingMatcher org.hamcrest.TypeSafeMatcher",
         "describeMismatch describeMismatchSafely describeTo isNotNull matches matchesSafely"},
        {"org.junit.rules.ExternalResource org.junit.rules.MethodRule org.junit.rules.TestRule "
         "org.junit.rules.TestWatcher",
         "after apply before failed finished skipped starting succeeded"},
        {"org.junit.runner.Runner", "getDescription run testCount"},
        {"org.junit.runner.notification.RunListener",
         "testAssumptionFailure testFailure testFinished testIgnored testRunFinished testRunStarted "
         "testStarted testSuiteFinished testSuiteStarted"},
        {"org.junit.runners.model.Statement", "evaluate"},
        {"org.mockito.stubbing.Answer", "answer"},
        {"org.reactivestreams.Publisher org.reactivestreams.Subscriber org.reactivestreams.Subscription",
         "cancel onComplete onError onNext onSubscribe request subscribe"},
        {"org.slf4j.ILoggerFactory", "getLogger"},
        {"org.springframework.beans.factory.BeanFactoryAware org.springframework.beans.factory.BeanNameAware "
         "org.springframework.beans.factory.DisposableBean "
         "org.springframework.beans.factory.InitializingBean "
         "org.springframework.context.ApplicationContextAware org.springframework.core.Ordered",
         "afterPropertiesSet destroy getOrder setApplicationContext setBeanFactory setBeanName"},
    };
    for (size_t i = 0; type->provenance == FROM_ELSEWHERE && i < COUNT_OF(libraries); i++)
        if (is_among_words(type->qualified.text, libraries[i].types))
            return libraries[i].methods;
    const JdkMethods *row = row_of(type);
    return row ? row->methods : NULL;
}

bool holds_assertions(const Meaning *type)
{
    return type->provenance == FROM_ELSEWHERE && is_among_words(type->qualified.text, ASSERTIONS);
}

const Meaning *source_of_assertion(NameSite site, const Node *call)
{
    if (call->kind != NODE_CALL || node_child(call, ROLE_RECEIVER) || node_class_body(call) ||
        !site_resolve(site, call)->inherited || site_resolve(site, call)->members.count ||
        !(g_str_has_prefix(call->name.text, "assert") || name_is(call->name, "fail")))
        return NULL;
    const MeaningList all = site_supertypes(site, site.member->owner)->all;
    FOR_EACH (each, all)
        if (holds_assertions(each) ||
            (each->provenance && name_is(each->qualified, "junit.framework.TestCase")))
            return each;
    return NULL;
}

static bool jdk_declares(const Meaning *type, const Node *use)
{
    const JdkMethods *row = row_of(type);
    const char *name = use->name.text;
    if (use->kind != NODE_CALL)
        return row && use->kind != NODE_METHOD_REFERENCE && is_among_words(name, row->fields);
    if (type->type)
        return type->type->kind == TYPE_ENUM && name_is(use->name, "values");
    return row && (is_among_words(name, row->methods) || is_among_words(name, row->fixed));
}

static bool has_from_jdk(NameSite site, Meaning type, const Node *use)
{
    bool found = jdk_declares(&type, use);
    const MeaningList all = resolve_supertypes(site_resolver(site), site.member->owner->file, type)->all;
    FOR_EACH (each, all)
        found = found || jdk_declares(each, use);
    return found;
}

static const Member *member_in(NameSite site, const Type *type, const Node *use)
{
    const MemberList members = type ? resolve_members(site_resolver(site), type, use->name) : (MemberList){0};
    FOR_EACH (member, members)
        if (((*member)->kind == MEMBER_METHOD) == (use->kind == NODE_CALL))
            return *member;
    return NULL;
}

bool is_subclass(NameSite site, const Type *type, const Type *ancestor)
{
    const MeaningList all = site_supertypes(site, type)->all;
    FOR_EACH (each, all)
        if (each->type == ancestor)
            return true;
    return false;
}

static bool is_hidden_by_jdk(NameSite site, const Node *use)
{
    for (const Type *type = site.member->owner; type && !member_in(site, type, use); type = type->outer)
        if (has_from_jdk(site, meaning_of_type(type), use))
            return true;
    return false;
}

/* A private member is not inherited, so a nested subclass reaches that of its outer object. */
static bool is_misread(NameSite site, const Node *use, const Member *meant)
{
    const Type *type = site.member->owner;
    return (type != meant->owner && member_is_private(meant) && !member_is_static(meant) &&
            is_subclass(site, type, meant->owner)) ||
           is_hidden_by_jdk(site, use);
}

static bool is_imported_by_name(NameSite site, const Node *use)
{
    FOR_EACH (import, site.member->owner->file->imports)
        if (import->is_static && name_equal(import->last, use->name))
            return true;
    return false;
}

static Heir inherited_from(NameSite site, Meaning supertype, const Node *use)
{
    const Member *member = member_in(site, supertype.type, use);
    return member && !member_is_private(member) ? (Heir){!member_is_static(member), member}
                                                : (Heir){has_from_jdk(site, supertype, use), NULL};
}

/* The tree does not hold its header, so each name there that is no type argument is taken for a supertype. */
static Heir heir_of_local_class(NameSite site, const Node *body, const Node *use)
{
    const char *text = site.member->owner->file->text + site.member->offset;
    Heir heir = {0};
    int depth = 0;
    bool is_supertype = false;
    for (const char *at = text + node_start(body->parent);
         at < text + node_start(body) && !heir.is_nested && !heir.member;) {
        const char *start = at;
        while (is_name_byte(*at) || *at == '.')
            at++;
        if (at == start) {
            depth += (*at == '<') - (*at == '>');
            at++;
        } else if (!depth) {
            g_autofree char *name = g_strndup(start, (size_t)(at - start));
            if (is_among_words(name, "extends implements"))
                is_supertype = true;
            else if (is_supertype)
                heir = inherited_from(
                    site, resolve_name(site_resolver(site), (Scope){site.member, body->parent}, name), use);
        }
    }
    return heir;
}

Heir heir_of(NameSite site, const Node *use)
{
    const Node *receiver = node_child(use, ROLE_RECEIVER);
    const Variable *variable = use->kind == NODE_NAME ? use->variable : NULL;
    const Resolved *resolved = site_resolve(site, use);
    if ((receiver && receiver->kind != NODE_THIS) || use->kind == NODE_NEW || resolved->is_type ||
        resolved->in_local_class || resolved->constructs)
        return (Heir){0};
    for (const Node *body = node_class_body(use); body && !(variable && node_contains(body, variable->node));
         body = node_class_body(body)) {
        const Heir heir =
            body->parent->kind == NODE_LOCAL_TYPE
                ? heir_of_local_class(site, body, use)
                : inherited_from(site,
                                 body->parent->kind == NODE_NEW ? site_resolve(site, body->parent)->holder
                                                                : (Meaning){0},
                                 use);
        if (heir.is_nested || heir.member)
            return heir;
        if (use->kind == NODE_CALL &&
            is_among_words(use->name.text, "equals getClass hashCode notify notifyAll toString wait"))
            return (Heir){.is_nested = true};
    }
    if (variable)
        return (Heir){0};
    return (Heir){resolved->members.count ? is_misread(site, use, resolved->members.items[0])
                                          : is_imported_by_name(site, use) && is_hidden_by_jdk(site, use),
                  NULL};
}
