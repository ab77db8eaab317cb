/* When a member or class may get other access. Access decides which overload a call reaches, and frameworks
 * look for what is public or annotated. */
#include "check/checker.h"
#include "check/form.h"
#include "model/call.h"

#include <glib.h>

static bool has_overloads(const Checker *self, const Member *member)
{
    if (member->kind != MEMBER_CONSTRUCTOR)
        return member->kind != MEMBER_TYPE_HEADER &&
               resolve_members(self->project.comparison->resolver[AFTER], member->owner, member->name).count >
                   1;
    FOR_EACH (other, member->owner->members)
        if (other != member && other->kind == MEMBER_CONSTRUCTOR &&
            (member_syntax(other)->parameters.count == member_syntax(member)->parameters.count ||
             declaration_is_variadic(member_syntax(other)) || declaration_is_variadic(member_syntax(member))))
            return true;
    return false;
}

static bool is_used_by_other_changed_file(const Checker *self, Side side, const Member *member)
{
    FOR_EACH (class, self->project.comparison->classes[side]) {
        const Type *type = (*class)->type;
        if (type->file == member->owner->file)
            continue;
        if (member_may_mention(&type->header, member->name))
            return true;
        FOR_EACH (user, type->members)
            if (member_may_mention(user, member->name))
                return true;
    }
    return false;
}

/* Whether no serializer, test runner or launcher would take it up, and Lombok would not override it. */
static bool may_open_up(const Member *member, bool is_public)
{
    if (member->kind == MEMBER_FIELD)
        return !is_public || (member_is_static(member) && member_is_final(member));
    return member->kind == MEMBER_METHOD &&
           !(is_public && has_telling_annotation(member_syntax(&member->owner->header))) &&
           !g_regex_match_simple(member_syntax(member)->parameters.count
                                     ? "^(set|test|(fromString|main|valueOf)$)"
                                     : "^(get|is|test|main$|suite$)",
                                 member->name.text, 0, 0);
}

bool may_change_access(Checker *self, const Member *before, const Member *after)
{
    if (before->hash == after->hash || is_read_by_serialization(after->name) ||
        is_among_words(after->name.text, "readObject readObjectNoData writeObject"))
        return false;
    const unsigned old = member_syntax(before)->modifiers & MOD_ACCESS;
    const unsigned new = member_syntax(after)->modifiers &MOD_ACCESS;
    const bool is_wider = access_rank(new) > access_rank(old);
    const bool is_class = before->kind == MEMBER_TYPE_HEADER;
    const bool moved =
        is_class ? is_renested(self, before->owner, after->owner) : member_is_moved(self, before, after);
    const bool changes_package = !name_equal(before->owner->file->package, after->owner->file->package);
    if (old == new || (is_wider && (moved || changes_package)))
        return old != new;
    if (has_overloads(self, after) ||
        (is_class && is_wider ? has_telling_annotation(member_syntax(after)) : is_for_framework(after)))
        return false;
    if (moved || changes_package || (is_wider && may_open_up(after, new &MOD_PUBLIC)))
        return true;
    return self->restructures &&
           (!((old | new) & MOD_PUBLIC) ||
            is_used_by_other_changed_file(self, is_wider ? AFTER : BEFORE, is_wider ? after : before));
}
