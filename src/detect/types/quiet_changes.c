/* Type changes that are no refactorings, since a description would give the same type twice: an import
 * changed, or only whether the type is nullable. */
#include "detect/types/analyser.h"

#include "model/language.h"

#include <string.h>

static const Import *import_of(const SourceFile *file, Name name)
{
    FOR_EACH (import, file->imports)
        if (import->last.text && !import->is_static && name_equal(import->last, name))
            return import;
    return NULL;
}

static bool is_used(const Class *class, Name name)
{
    const SourceFile *file = class->type->file;
    if (!strstr(file->text, name.text))
        return false;
    FOR_EACH (type, file->types)
        FOR_EACH (member, type->members)
            if (member_may_mention(member, name))
                return true;
    return false;
}

/* A class that moved takes its users' imports along, which changes no type. */
static bool means_another(const TypeAnalysis *self, const Class *const owner[2], Name name)
{
    Meaning meaning[2];
    for (Side side = BEFORE; side <= AFTER; side++)
        if (!import_of(owner[side]->type->file, name) && !is_used(owner[side], name))
            return false;
    for (Side side = BEFORE; side <= AFTER; side++)
        meaning[side] = resolve_name(self->detector->comparison->resolver[side],
                                     (Scope){&owner[side]->type->header, NULL}, name.text);
    if (!meaning[BEFORE].provenance || !meaning[AFTER].provenance ||
        name_equal(meaning[BEFORE].qualified, meaning[AFTER].qualified) ||
        class_became(self, meaning[BEFORE].qualified, meaning[AFTER].qualified))
        return false;
    /* The move may have gone unpaired, or have been made in an earlier commit. */
    const bool vanished = !resolve_qualified(self->detector->comparison->resolver[AFTER],
                                             owner[AFTER]->type->file, meaning[BEFORE].qualified.text)
                               .type;
    return !(meaning[AFTER].type && vanished && meaning[BEFORE].provenance != FROM_PLATFORM);
}

static bool imports_equal(const Import *a, const Import *b)
{
    return name_equal(a->path, b->path) && name_equal(a->last, b->last) && a->is_static == b->is_static;
}

/* Only the imports between the equal ends of the two lists can have changed. */
static NameList changed_names(const TypeAnalysis *self, const Class *const owner[2])
{
    NameList names = {0};
    budget_enter(self->aligner.budget, owner[AFTER]->type->file->path);
    const SourceFile *const file[2] = {owner[BEFORE]->type->file, owner[AFTER]->type->file};
    const Import *old = file[BEFORE]->imports.items, *new = file[AFTER]->imports.items;
    uint32_t first = 0, end[2] = {file[BEFORE]->imports.count, file[AFTER]->imports.count};
    while (first < MIN(end[BEFORE], end[AFTER]) && imports_equal(&old[first], &new[first]))
        first++;
    for (; first < MIN(end[BEFORE], end[AFTER]) && imports_equal(&old[end[BEFORE] - 1], &new[end[AFTER] - 1]);
         end[AFTER]--)
        end[BEFORE]--;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const SourceFile *other = file[other_side(side)];
        for (uint32_t i = first; i < end[side]; i++) {
            const Import *import = &file[side]->imports.items[i];
            if (!import->last.text || import->is_static ||
                !budget_spend(self->aligner.budget, other->imports.count))
                continue;
            const Import *rival = import_of(other, import->last);
            if ((!rival || (side == BEFORE && !name_equal(rival->path, import->path))) &&
                means_another(self, owner, import->last))
                LIST_PUSH(self->detector->arena, &names, import->last);
        }
    }
    return names;
}

bool is_written_alike(const TypeAnalysis *self, const Retyping *retyping)
{
    Arena *arena = self->detector->arena;
    return strcmp(retyping_exact(arena, retyping, BEFORE), retyping_exact(arena, retyping, AFTER)) == 0;
}

static void consider(TypeAnalysis *self, NameList names, Retyping retyping)
{
    const Name written = retyping_written(&retyping, BEFORE);
    if (!written.text || !name_equal(written, retyping_written(&retyping, AFTER)))
        return;
    bool differs = !is_written_alike(self, &retyping);
    FOR_EACH (name, names)
        differs = differs || strstr(written.text, name->text);
    if (differs)
        LIST_PUSH(self->detector->arena, &self->detector->retypings, retyping);
}

static void consider_alike(TypeAnalysis *self, NameList names, const CodePair *code, VariableList variables)
{
    FOR_EACH (variable, variables)
        consider(self, names,
                 (Retyping){{{*variable, code->unit[BEFORE]}, {*variable, code->unit[AFTER]}}, code});
}

static void consider_pair(TypeAnalysis *self, NameList names, const UnitPair *pair)
{
    Unit *const *unit = pair->code.unit;
    const Language *language = member_language(unit[BEFORE]->member);
    bool may_differ = language->exact_type && !pair->unchanged;
    FOR_EACH (name, names)
        may_differ = may_differ || member_may_mention(unit[BEFORE]->member, *name);
    if (!may_differ || language != member_language(unit[AFTER]->member))
        return;
    const Declaration *before = unit_syntax(unit[BEFORE]);
    const Declaration *after = unit_syntax(unit[AFTER]);
    consider(self, names,
             (Retyping){.binding = {{before->field, unit[BEFORE]}, {after->field, unit[AFTER]}}});
    if (before == after) {
        consider_alike(self, names, &pair->code, before->parameters);
        consider_alike(self, names, &pair->code, before->variables);
    }
    FOR_EACH (variables, pair->code.variables)
        consider(self, names,
                 (Retyping){{variables->binding[BEFORE], variables->binding[AFTER]}, &pair->code});
}

void find_quiet_changes(TypeAnalysis *self)
{
    const Class *last = NULL;
    NameList names = {0};
    FOR_EACH (each, self->detector->comparison->classes[BEFORE]) {
        const Class *const owner[2] = {*each, (*each)->partner};
        if (!owner[AFTER])
            continue;
        if (!last || owner[BEFORE]->type->file != last->type->file ||
            owner[AFTER]->type->file != last->partner->type->file)
            names = changed_names(self, owner);
        last = owner[BEFORE];
        if (!names.count && !owner[BEFORE]->type->file->language->exact_type)
            continue;
        FOR_EACH (unit, owner[BEFORE]->units)
            FOR_EACH (pair, (*unit)->pairs)
                if (!(*pair)->moved)
                    consider_pair(self, names, *pair);
    }
}
