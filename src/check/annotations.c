/* What makes a member more than its code: annotations that a framework may read, and locks. */
#include "check/form.h"
#include "check/trace.h"

#include <glib.h>

static bool is_named(const Node *annotation, const char *names)
{
    return is_among_words(last_name(annotation->name.text), names);
}

bool has_annotation(const Member *member, const char *names)
{
    FOR_EACH (annotation, member_syntax(member)->annotations)
        if (is_named(*annotation, names))
            return true;
    return false;
}

/* Spring and Jakarta EE act on these in a subclass that they make, around each call from outside. */
static const char wrapping[] = "Async CacheEvict CachePut Cacheable PostAuthorize PreAuthorize Retryable "
                               "RolesAllowed Secured Stateful Stateless Transactional Validated";

uint64_t wrapping_of(const Member *method)
{
    uint64_t sum = 0;
    FOR_EACH (annotation, member_syntax(&method->owner->header)->annotations)
        sum += is_named(*annotation, wrapping) ? (*annotation)->hash : 0;
    return member_syntax(method)->modifiers & (MOD_PRIVATE | MOD_STATIC) ? 0 : sum;
}

bool has_wrapped_method(const Type *type)
{
    FOR_EACH (member, type->members)
        if (has_annotation(member, wrapping))
            return true;
    return false;
}

static bool may_be_lomboks(const SourceFile *file, const Node *annotation)
{
    return (file->language->imports_generator && file->language->imports_generator(file)) ||
           g_str_has_prefix(annotation->name.text, "lombok.");
}

bool annotation_is_idle(const Member *holder, const Node *annotation)
{
    static const char idle[] =
        "API Beta CanIgnoreReturnValue CheckForNull CheckReturnValue Contract Deprecated Experimental "
        "ExperimentalApi FunctionalInterface GuardedBy Incubating Internal InternalApi Nonnull NotNull "
        "NotThreadSafe Nullable Override PublicAPI Pure RequiresApi SafeVarargs SneakyThrows "
        "SuppressFBWarnings SuppressLint SuppressWarnings TargetApi ThreadSafe UnstableAPI "
        "VisibleForTesting";
    /* Lombok's throws on null. */
    return is_named(annotation, idle) ||
           (is_named(annotation, "NonNull") && !may_be_lomboks(holder->owner->file, annotation));
}

bool has_telling_annotation(const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    FOR_EACH (annotation, syntax->annotations)
        if (!annotation_is_idle(member, *annotation))
            return true;
    FOR_EACH (parameter, syntax->parameters)
        FOR_EACH (annotation, (*parameter)->annotations)
            if (!annotation_is_idle(member, *annotation))
                return true;
    return false;
}

bool is_for_framework(const Member *member)
{
    for (uint32_t i = 0; member->kind == MEMBER_TYPE_HEADER && i < member->owner->members.count; i++)
        if (has_telling_annotation(&member->owner->members.items[i]))
            return true;
    return has_telling_annotation(member);
}

static const char *reason_in_annotations(const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    FOR_EACH (variable, syntax->variables)
        FOR_EACH (annotation, (*variable)->annotations)
            if ((*variable)->kind == VARIABLE_LOCAL && !annotation_is_idle(member, *annotation))
                return "has a variable whose annotation may act when its scope ends";
    const bool is_getter = member->kind == MEMBER_METHOD && has_result(member) && is_plumbing(syntax);
    return !is_getter && has_telling_annotation(member) ? "has an annotation that may change what it does"
                                                        : NULL;
}

const char *reason_to_keep(const Member *member)
{
    return member_syntax(member)->modifiers & (MOD_SYNCHRONIZED | MOD_STRICTFP)
               ? "is synchronized or strictfp"
               : reason_in_annotations(member);
}

const char *reason_against(const Rewriter *self, const Member *helper)
{
    const bool follows_lock = self->undoing.proves && !member_is_static(helper) &&
                              !(member_syntax(helper)->modifiers & MOD_STRICTFP);
    return follows_lock ? reason_in_annotations(helper) : reason_to_keep(helper);
}
