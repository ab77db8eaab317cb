/* What makes a member more than its code: annotations that a framework may read, and locks. */
#include "check/form.h"
#include "check/trace.h"

#include <string.h>

bool annotation_is_idle(const Node *annotation)
{
    static const char idle[] =
        "API Beta CanIgnoreReturnValue CheckForNull CheckReturnValue Contract Deprecated "
        "Experimental ExperimentalApi FunctionalInterface GuardedBy Incubating Internal InternalApi Nonnull "
        "NotNull "
        "NotThreadSafe Nullable Override Pure SafeVarargs SuppressFBWarnings SuppressWarnings "
        "ThreadSafe VisibleForTesting";
    const char *dot = strrchr(annotation->name.text, '.');
    return is_among_words(dot ? dot + 1 : annotation->name.text, idle);
}

bool has_telling_annotation(const Declaration *syntax)
{
    FOR_EACH (annotation, syntax->annotations)
        if (!annotation_is_idle(*annotation))
            return true;
    FOR_EACH (parameter, syntax->parameters)
        FOR_EACH (annotation, (*parameter)->annotations)
            if (!annotation_is_idle(*annotation))
                return true;
    return false;
}

static const char *reason_in_annotations(const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    FOR_EACH (variable, syntax->variables)
        FOR_EACH (annotation, (*variable)->annotations)
            if ((*variable)->kind == VARIABLE_LOCAL && !annotation_is_idle(*annotation))
                return "has a variable whose annotation may act when its scope ends";
    const bool is_getter = member->kind == MEMBER_METHOD && has_result(member) && is_plumbing(syntax);
    return !is_getter && has_telling_annotation(syntax) ? "has an annotation that may change what it does"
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
