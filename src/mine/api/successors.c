#include "mine/api/successors.h"

#include <glib.h>

IdList commits_of(SuccessorSearch *self, Side from, const ApiDeclaration *start, const Member *reached)
{
    Table goals = {0};
    if (reached)
        table_add(&goals, self->pair->arena, element_place(reached), reached);
    return start->is_implied && start->member->kind == MEMBER_TYPE_HEADER
               ? (IdList){0}
               : trail_follow(self->pair->arena, &self->route, from, element_place(start->member), &goals)
                     .commits;
}

/* Several classes may have one member from a hidden supertype. */
static Export *export_at(const SuccessorSearch *self, uint64_t place, const Export *old)
{
    const PointerList all = table_all(&self->pair->release[AFTER].by_place, place);
    FOR_EACH (each, all)
        if (old->owner && ((Export *)*each)->owner == old->owner->successor)
            return *each;
    Export *first = all.count ? all.items[0] : NULL;
    return first && first->declaration.element.kind == old->declaration.element.kind ? first : NULL;
}

/* The releases' own comparison is weak evidence: a member or a nested class must
 * stay in its class, and a member must keep its name if a commit was seen to remove it. */
Export *find_successor(IdList *commits, SuccessorSearch *self, const Export *old)
{
    if (!api_has_own_place(&old->declaration))
        return NULL;
    const uint64_t place = element_place(old->declaration.member);
    const Table *goals = &self->pair->release[AFTER].by_place;
    const ElementTrail trail = trail_follow(self->pair->arena, &self->route, BEFORE, place, goals);
    *commits = trail.commits;
    if (trail.end)
        return export_at(self, trail.end, old);
    Export *alike =
        export_at(self, trail_follow(self->pair->arena, &self->direct, BEFORE, place, goals).end, old);
    if (!alike)
        return NULL;
    const Type *outer[2] = {export_type(old)->outer, export_type(alike)->outer};
    if (!old->owner)
        return !outer[BEFORE] || !outer[AFTER] ||
                       name_is(outer[AFTER]->qualified, name_now(self->pair, outer[BEFORE]->qualified.text))
                   ? alike
                   : NULL;
    const bool keeps_name = name_equal(old->declaration.member->name, alike->declaration.member->name);
    return alike->owner == old->owner->successor && (keeps_name || !commits->count) ? alike : NULL;
}

/* Where modules share a name, the one at the same path comes first. */
static Export *namesake_of(const Release *release, const char *name, const Type *near)
{
    const PointerList all = table_all(&release->by_name, name_of(name).hash);
    FOR_EACH (each, all)
        if (g_str_equal(export_type(*each)->file->path, near->file->path))
            return *each;
    return all.count ? all.items[0] : NULL;
}

void succeed(Export *old, Export *new)
{
    old->successor = new;
    if (new && !new->forerunner)
        new->forerunner = old;
}

void pair_classes(SuccessorSearch *self)
{
    const ExportList classes = self->pair->release[BEFORE].classes;
    const Release *now = &self->pair->release[AFTER];
    FOR_EACH (old, classes) {
        Export *namesake = namesake_of(now, (*old)->declaration.element.class_name, export_type(*old));
        succeed(*old, namesake ? namesake : table_first(&now->by_import, (*old)->import_key));
    }
    FOR_EACH (old, classes)
        if (!(*old)->successor)
            succeed(*old, find_successor(&(IdList){0}, self, *old));
}

IdList first_constructors_commits(SuccessorSearch *self, const Export *old)
{
    const Type *now = old->owner->successor ? export_type(old->owner->successor) : NULL;
    for (uint32_t i = 0; now && old->declaration.element.kind == MEMBER_CONSTRUCTOR && i < now->members.count;
         i++)
        if (now->members.items[i].kind == MEMBER_CONSTRUCTOR)
            return commits_of(self, AFTER, &(ApiDeclaration){.member = &now->members.items[i]}, NULL);
    return (IdList){0};
}
