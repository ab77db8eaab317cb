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
    return member->kind == MEMBER_METHOD && !(is_public && has_telling_annotation(&member->owner->header)) &&
           !g_regex_match_simple(member_syntax(member)->parameters.count
                                     ? "^(set|test|(fromString|main|valueOf)$)"
                                     : "^(get|is|test|main$|suite$)",
                                 member->name.text, 0, 0);
}

/* An interface makes its members public, and an enum its constructors private. */
static unsigned access_of(const Member *member)
{
    const unsigned written = member_syntax(member)->modifiers & MOD_ACCESS;
    const Type *holder = member->kind == MEMBER_TYPE_HEADER ? member->owner->outer : member->owner;
    if (written || !holder)
        return written;
    if (holder->kind == TYPE_INTERFACE || holder->kind == TYPE_ANNOTATION)
        return MOD_PUBLIC;
    return holder->kind == TYPE_ENUM && member->kind == MEMBER_CONSTRUCTOR ? MOD_PRIVATE : 0;
}

/* Reflection makes objects of public classes, such as services, and calls their public getters. A superclass
 * may look for any public method. */
static bool is_sought_if_public(const Member *member)
{
    const Member *header = &member->owner->header;
    const Declaration *class = member_syntax(header);
    if (class->superclass && member->kind != MEMBER_FIELD)
        return true;
    if (member->kind == MEMBER_CONSTRUCTOR)
        return !member_syntax(member)->parameters.count || access_of(header) == MOD_PUBLIC ||
               is_for_framework(header);
    if (member != header)
        return !may_open_up(member, true);
    FOR_EACH (each, member->owner->members)
        if (access_of(each) == MOD_PUBLIC && is_sought_if_public(each))
            return true;
    return class->interfaces.count;
}

bool may_change_access(Checker *self, const Member *before, const Member *after)
{
    if (before->hash == after->hash || is_read_by_serialization(after->name))
        return false;
    const unsigned old = access_of(before);
    const unsigned new = access_of(after);
    const bool is_wider = access_rank(new) > access_rank(old);
    const bool is_class = before->kind == MEMBER_TYPE_HEADER;
    const bool moved =
        is_class ? is_renested(self, before->owner, after->owner) : member_is_moved(self, before, after);
    const bool changes_package = !name_equal(before->owner->file->package, after->owner->file->package);
    if (old == new || (is_wider && (moved || changes_package)))
        return (member_syntax(before)->modifiers ^ member_syntax(after)->modifiers) & MOD_ACCESS;
    if (has_overloads(self, after) ||
        (is_class && is_wider ? has_telling_annotation(after) : is_for_framework(after)))
        return false;
    if (moved || changes_package || (is_wider && may_open_up(after, new &MOD_PUBLIC)))
        return true;
    return self->restructures &&
           (!((old | new) & MOD_PUBLIC) || !is_sought_if_public(after) ||
            is_used_by_other_changed_file(self, is_wider ? AFTER : BEFORE, is_wider ? after : before));
}
