/* Who may call a method without naming it: through a supertype, from a library, or by inheriting it. */
#include "check/checker.h"
#include "check/form.h"
#include "check/outside_calls.h"
#include "model/api.h"
#include "model/call.h"
#include "model/type_wording.h"

#include <glib.h>

bool member_is_moved(const Checker *self, const Member *before, const Member *after)
{
    return type_identity(&self->project, before->owner) != type_identity(&self->project, after->owner);
}

bool is_renested(const Checker *self, const Type *before, const Type *after)
{
    return before->outer && after->outer
               ? member_is_moved(self, &before->outer->header, &after->outer->header)
               : before->outer != after->outer;
}

bool declares_in_anonymous_class(const Member *member, Name name)
{
    FOR_EACH_NODE (node, member_syntax(member)->node)
        if (node->kind == NODE_DECLARATION && node->parent && name_equal(node->name, name))
            return true;
    return false;
}

static bool can_be_overridden(const Member *method)
{
    return !(member_syntax(method)->modifiers & (MOD_PRIVATE | MOD_STATIC | MOD_FINAL)) &&
           !(member_syntax(&method->owner->header)->modifiers & MOD_FINAL);
}

static bool overrides_method(Checker *self, Side side, const Member *member, const Member *method)
{
    const MemberList methods = overridden_methods((NameSite){&self->project, side, member});
    FOR_EACH (overridden, methods)
        if (member_identity(&self->project, *overridden) == member_identity(&self->project, method))
            return true;
    return false;
}

bool is_overridden(Checker *self, Side side, const Member *method)
{
    for (IndexKind kind = INDEX_METHODS; kind <= INDEX_ACCESSED && can_be_overridden(method); kind++) {
        const PointerList namesakes = project_look_up(&self->project, side, kind, method->name);
        for (uint32_t i = 0; i < namesakes.count && budget_spend(&self->budget, 1); i++)
            if (overrides_method(self, side, namesakes.items[i], method))
                return true;
    }
    return false;
}

static void seek(Checker *self, NameList *names, Name name)
{
    if (table_first(&self->sought, name.hash))
        return;
    table_add(&self->sought, self->arena, name.hash, name.text);
    LIST_PUSH(self->arena, names, name);
}

void read_files_mentioning(Checker *self, NameList wanted)
{
    NameList names = {0};
    FOR_EACH (name, wanted)
        seek(self, &names, *name);
    project_files_mentioning(&self->project, names);
}

void read_users(Checker *self, MemberList members)
{
    NameList names = {0};
    FOR_EACH (member, members)
        if ((*member)->kind == MEMBER_FIELD || can_be_overridden(*member))
            seek(self, &names, (*member)->name);
    project_files_mentioning(&self->project, names);
}

static bool is_inherited(const Member *method)
{
    return method->kind == MEMBER_METHOD &&
           !(member_syntax(method)->modifiers & (MOD_PRIVATE | MOD_STATIC)) &&
           !(member_syntax(&method->owner->header)->modifiers & MOD_FINAL);
}

/* A search reads the whole project, so the first one also serves the classes that are likely to be asked
 * about. */
static void read_subclasses(Checker *self, const Type *type)
{
    NameList names = {0};
    seek(self, &names, type->name);
    if (!names.count)
        return;
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (class, self->project.comparison->classes[side])
            FOR_EACH (unit, (*class)->units)
                if ((*class)->partner && has_known_semantics((*class)->type->file) &&
                    (!(*unit)->pairs.count || unit_is_renamed(*unit)) && is_inherited((*unit)->member))
                    seek(self, &names, (*class)->type->name);
    project_files_mentioning(&self->project, names);
}

bool may_be_overridden(Checker *self, Side side, const Member *method)
{
    if (!can_be_overridden(method))
        return false;
    read_files_mentioning(self, (NameList){(Name[]){method->name, name_of("lombok")}, 2, 0});
    const PointerList users = project_look_up(&self->project, side, INDEX_MENTIONS, method->name);
    FOR_EACH (member, users)
        if (declares_in_anonymous_class(*member, method->name))
            return true;
    return is_overridden(self, side, method);
}

static bool may_be_iterable(NameSite site)
{
    const MeaningList supertypes = supertypes_at(site);
    FOR_EACH (type, supertypes)
        if (!meaning_is_in_sight(type) || name_is(type->qualified, "java.lang.Iterable"))
            return true;
    return false;
}

bool may_override_iteration(Checker *self, Side side, Name method)
{
    read_files_mentioning(self, (NameList){&method, 1, 0});
    const PointerList users = project_look_up(&self->project, side, INDEX_MENTIONS, method);
    FOR_EACH (each, users) {
        const Member *user = *each;
        if (declares_in_anonymous_class(user, method) ||
            (user->kind == MEMBER_METHOD && name_equal(user->name, method) && !member_is_static(user) &&
             member_syntax(user)->body &&
             (may_be_iterable((NameSite){&self->project, side, user}) ||
              may_be_extended(self, side, user->owner))))
            return true;
    }
    return false;
}

/* Those of the whole project that extend the type themselves, and all others below it that have been read. */
static PointerList heirs_of(Checker *self, Side side, const Type *type)
{
    read_subclasses(self, type);
    const PointerList heirs = project_look_up(&self->project, side, INDEX_HEIRS, type->qualified);
    budget_spend(&self->budget, heirs.count);
    return heirs;
}

bool is_created(Project *project, Side side, const Type *type, bool anonymously)
{
    const PointerList users = project_look_up(project, side, INDEX_MENTIONS, type->name);
    FOR_EACH (user, users) {
        FOR_EACH_NODE (node, member_syntax(*user)->node) {
            const bool makes = node->kind == NODE_NEW && node->name.text &&
                               g_str_has_suffix(node->name.text, type->name.text);
            if (node->kind == NODE_LOCAL_TYPE ||
                (anonymously ? makes && node_child(node, ROLE_BODY)
                             : makes || (node->kind == NODE_METHOD_REFERENCE && name_is(node->name, "new"))))
                return true;
        }
    }
    return false;
}

bool may_be_extended(Checker *self, Side side, const Type *type)
{
    return heirs_of(self, side, type).count || type->kind == TYPE_ENUM ||
           is_created(&self->project, side, type, true);
}

bool may_change_static(Checker *self, const Member *before, const Member *after)
{
    const Member *member[2] = {before, after};
    if (before->kind != MEMBER_METHOD || after->kind != MEMBER_METHOD ||
        member_is_static(before) == member_is_static(after))
        return false;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const NameSite site = {&self->project, side, member[side]};
        const Declaration *syntax = member_syntax(member[side]);
        if (syntax->modifiers & (MOD_SYNCHRONIZED | MOD_NATIVE) || wrapping_of(member[side]) ||
            has_telling_annotation(member[side]) || overridden_methods(site).count ||
            may_be_called_from_outside(site) || may_be_overridden(self, side, member[side]))
            return false;
    }
    return true;
}

bool overrides_lone_method(Checker *self, Side side, const Member *member)
{
    const MemberList methods = member->kind == MEMBER_METHOD
                                   ? overridden_methods((NameSite){&self->project, side, member})
                                   : (MemberList){0};
    FOR_EACH (method, methods) {
        const Unit *unit = project_unit(&self->project, *method);
        if (unit && !unit->pairs.count)
            return true;
    }
    return false;
}

/* Those that only one side has are listed themselves. */
static uint64_t overridden_identity(NameSite site, bool *hides_code)
{
    uint64_t sum = 0;
    const MemberList methods = overridden_methods(site);
    FOR_EACH (method, methods) {
        const Unit *unit = project_unit(site.project, *method);
        if (!unit || unit->pairs.count)
            sum += member_identity(site.project, *method);
        *hides_code |= member_syntax(*method)->body != NULL;
    }
    const Member *field = field_behind(site);
    return sum + (field ? member_identity(site.project, field) : 0);
}

/* Whether the subclass has the method on the other side, or one of its own in its place. */
static bool has_own(Checker *self, Side side, const Type *type, const Member *method)
{
    const Class *class = project_class(&self->project, type);
    FOR_EACH (pair, project_unit(&self->project, method)->pairs)
        if (class && (*pair)->code.unit[other_side(side)]->owner == class->partner)
            return true;
    FOR_EACH (member, type->members) {
        const MemberList methods = name_equal(member->name, method->name) && member->kind == MEMBER_METHOD
                                       ? overridden_methods((NameSite){&self->project, side, member})
                                       : (MemberList){0};
        FOR_EACH (overridden, methods)
            if (*overridden == method)
                return true;
    }
    return false;
}

bool reaches_same_objects(Checker *self, NameSite site)
{
    const Type *owner = site.member->owner;
    if (owner->kind != TYPE_CLASS)
        return false;
    const PointerList heirs = heirs_of(self, site.side, owner);
    FOR_EACH (heir, heirs)
        if (site_supertypes(site, *heir)->superclass.type == owner &&
            !has_own(self, site.side, *heir, site.member))
            return false;
    return !is_created(site.project, site.side, owner, false);
}

/* Whether the class that has `own` on one side inherits the same method, at `site`, on the other. */
static bool inherits_instead(Checker *self, const Member *own, NameSite site)
{
    const Class *heir = project_class(&self->project, own->owner)->partner;
    if (!heir || !name_equal(own->name, site.member->name) || member_is_static(own))
        return false;
    const MemberList members = resolve_members(site_resolver(site), heir->type, own->name);
    FOR_EACH (member, members)
        if (*member == site.member)
            return true;
    return false;
}

static bool is_subtype(NameSite site, Meaning type, const Meaning *ancestor)
{
    const SourceFile *from = type.type ? type.type->file : site.member->owner->file;
    return is_subtype_named(site_resolver(site), from, type, ancestor->qualified);
}

static const Member *namesake_in(const Type *type, const Member *method)
{
    FOR_EACH (member, type->members)
        if (name_equal(member->name, method->name) && is_inherited(member) &&
            member_syntax(member)->parameters.count == member_syntax(method)->parameters.count)
            return member;
    return NULL;
}

/* The methods of unrelated types that a subclass inherits beside a method, so that one overrides the other.
 */
typedef struct Meeting {
    uint64_t identity;
    bool has_code;
} Meeting;

static Meeting meeting_in_subclasses(Checker *self, NameSite site)
{
    const Meaning owner = meaning_of_type(site.member->owner);
    Meeting meeting = {0};
    if (!is_inherited(site.member))
        return meeting;
    const PointerList heirs = heirs_of(self, site.side, owner.type);
    FOR_EACH (heir, heirs) {
        const MeaningList supertypes =
            namesake_in(*heir, site.member) ? (MeaningList){0} : site_supertypes(site, *heir)->all;
        FOR_EACH (each, supertypes) {
            const Member *other = each->type ? namesake_in(each->type, site.member) : NULL;
            if (!(other || (library_methods_of(each) && may_declare(each, site.member->name))) ||
                is_subtype(site, *each, &owner) || is_subtype(site, owner, each))
                continue;
            const Unit *unit = other ? project_unit(site.project, other) : NULL;
            if (!unit || unit->pairs.count)
                meeting.identity |= other ? member_identity(site.project, other) : site.member->name.hash;
            meeting.has_code |= other && member_syntax(other)->body;
        }
    }
    return meeting;
}

static RefactoringType move_type(Checker *self, const Member *before, const Member *after)
{
    if (type_inherits(&self->project, before->owner, after->owner))
        return PULL_UP_METHOD;
    if (type_inherits(&self->project, after->owner, before->owner))
        return PUSH_DOWN_METHOD;
    return name_equal(before->name, after->name) ? MOVE_METHOD : MOVE_AND_RENAME_METHOD;
}

/* A framework finds an annotated method on the objects that have it, and wraps those of an annotated class.
 */
static bool reaches_framework_otherwise(Checker *self, NameSite old, NameSite new)
{
    const Declaration *syntax = member_syntax(old.member);
    if (wrapping_of(old.member) != wrapping_of(new.member))
        return true;
    if (!has_telling_annotation(old.member) && !(syntax->traits & TRAIT_FIXTURE) && !is_found_by_prefix(old))
        return false;
    if (inherits_instead(self, old.member, new))
        return !reaches_same_objects(self, new);
    if (inherits_instead(self, new.member, old))
        return !reaches_same_objects(self, old);
    return syntax->traits & TRAIT_FIXTURE || framework_setting(self, old) != framework_setting(self, new);
}

static bool is_reordered(Checker *self, const Member *method)
{
    return project_unit(&self->project, method) &&
           finding_about(self->detection, method, member_syntax(method)->node, REORDER_PARAMETER);
}

static bool keeps_old_order(Checker *self, NameSite old)
{
    const MemberList methods = overridden_methods(old);
    FOR_EACH (method, methods)
        if (is_reordered(self, *method) != is_reordered(self, old.member))
            return true;
    return false;
}

void check_overriding(Checker *self, const Member *before, const Member *after)
{
    const NameSite old = {&self->project, BEFORE, before};
    const NameSite new = {&self->project, AFTER, after};
    const bool moved = member_is_moved(self, before, after);
    const bool renamed = !name_equal(before->name, after->name);
    bool hides_code = false;
    const uint64_t overridden = overridden_identity(old, &hides_code);
    const bool same = overridden == overridden_identity(new, &hides_code);
    const bool native = member_syntax(before)->modifiers & MOD_NATIVE;
    const char *doubt = NULL;
    hides_code =
        hides_code ||
        (moved && ((inherits_instead(self, before, new) && meeting_in_subclasses(self, new).has_code) ||
                   (inherits_instead(self, after, old) && meeting_in_subclasses(self, old).has_code)));
    if (keeps_old_order(self, old))
        doubt = "its parameters no longer match those of the method that it overrides";
    else if (!same && member_syntax(before)->parameters.count == member_syntax(after)->parameters.count)
        doubt = "it does not override the same methods";
    else if ((renamed || (!moved && is_inherited(before) != is_inherited(after))) &&
             meeting_in_subclasses(self, old).identity != meeting_in_subclasses(self, new).identity)
        doubt = renamed ? "a subclass inherits another method of its old or new name"
                        : "a subclass inherits another method of its name";
    else if (moved && hides_code)
        doubt = "other classes now inherit other code";
    else if ((moved || renamed) &&
             (native || (!overridden && !(is_found_by_prefix(old) && is_found_by_prefix(new)) &&
                         (may_be_called_from_outside(old) || may_be_called_from_outside(new)))))
        doubt = "code outside the project may call it by its name";
    if (moved && reaches_framework_otherwise(self, old, new))
        checker_add(self, KIND_MOVE, move_type(self, before, after), place_of_member(before, false),
                    place_of_member(after, false), "a framework now finds it on other objects");
    /* If there is no other code to inherit, the other subclasses only gain or lose a method. */
    const bool was_pulled_up = doubt && moved && inherits_instead(self, before, new);
    const NameSite upper = was_pulled_up ? new : old;
    if ((was_pulled_up || (doubt && moved && inherits_instead(self, after, old))) && !native &&
        (!(hides_code || may_be_called_from_outside(upper)) || reaches_same_objects(self, upper)))
        return;
    if (doubt)
        checker_add(self, KIND_OVERRIDE,
                    moved     ? move_type(self, before, after)
                    : renamed ? RENAME_METHOD
                              : NO_REFACTORING,
                    place_of_member(before, false), place_of_member(after, false), doubt);
}

/* No call names a constructor, so its coming or going disturbs no name. */
static bool has_rival(NameSite site)
{
    const Declaration *own = member_syntax(site.member);
    FOR_EACH (other, site.member->owner->members) {
        const Unit *unit = project_unit(site.project, other);
        if (other->kind != MEMBER_CONSTRUCTOR || !unit->pairs.count)
            continue;
        const uint32_t count = member_syntax(other)->parameters.count;
        if (declaration_is_variadic(member_syntax(other))
                ? own->parameters.count + 1 >= count
                : count && count == own->parameters.count &&
                      !are_unrelated(site_resolver(site), site.member, other))
            return true;
    }
    return false;
}

const char *hidden_callers(RefactoringType *type, Checker *self, const Unit *unit)
{
    const NameSite site = {&self->project, unit->side, unit->member};
    *type = NO_REFACTORING;
    if (unit->kind == MEMBER_CONSTRUCTOR)
        return has_rival(site) ? "calls of another constructor may reach it" : NULL;
    if (unit->kind != MEMBER_METHOD)
        return is_read_by_serialization(unit->name) ? "serialization reads it" : NULL;
    if ((has_telling_annotation(unit->member) && !reason_to_keep(unit->member)) ||
        is_quoted_by_other_method(unit->name, site))
        return "a framework may call it";
    const bool is_dispatched = table_first(&self->dispatched, pointer_key(unit->member));
    if ((!is_dispatched && overridden_methods(site).count) || field_behind(site))
        return "it overrides another method";
    if (is_inherited(unit->member))
        read_subclasses(self, unit->owner->type);
    if (!is_dispatched && is_overridden(self, unit->side, unit->member))
        return "another method overrides it";
    if (meeting_in_subclasses(self, site).identity)
        return "a subclass inherits another method of its name";
    if (!may_be_called_from_outside(site))
        return NULL;
    *type = helper_type(self->detection, unit->side, unit->member);
    return "code outside the project may call it by its name";
}
