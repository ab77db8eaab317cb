#include "check/project.h"

void project_add_types(Project *self, Side side, const SourceFile *file)
{
    FOR_EACH (type, file->types)
        LIST_PUSH(self->arena, &self->known_types[side], type);
}

bool unit_is_renamed(const Unit *self)
{
    return self->pairs.count && !name_equal(self->name, unit_partner(self)->name);
}

void project_index(Project *self)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (file, self->comparison->files[side])
            project_add_types(self, side, *file);
        FOR_EACH (class, self->comparison->classes[side]) {
            table_add(&self->classes, self->arena, pointer_key((*class)->type), *class);
            FOR_EACH (each, (*class)->units) {
                const Unit *unit = *each;
                table_add(&self->units, self->arena, pointer_key(unit->member), unit);
                if (unit->kind != MEMBER_CONSTRUCTOR && (unit->relocated || unit_is_renamed(unit)))
                    table_add(&self->altered[side], self->arena, unit->name.hash, unit);
            }
        }
    }
}

Class *project_class(const Project *self, const Type *type)
{
    return table_first(&self->classes, pointer_key(type));
}

Unit *project_unit(const Project *self, const Member *member)
{
    return table_first(&self->units, pointer_key(member));
}

/* Each side reads an untouched file for itself, so what it declares is known by its path and name. */
uint64_t type_identity(const Project *self, const Type *type)
{
    const Class *class = project_class(self, type);
    if (!class)
        return hash_combine(name_of(type->file->path).hash, type->qualified.hash);
    return pointer_key(class->side == AFTER && class->partner ? class->partner->type : type);
}

static uint64_t written_identity(const Member *member)
{
    const uint64_t owner =
        hash_combine(name_of(member->owner->file->path).hash, member->owner->qualified.hash);
    uint64_t key = hash_combine(owner + member->kind, member->name.hash);
    FOR_EACH (parameter, member_syntax(member)->parameters)
        key = hash_combine(key, (*parameter)->type.hash);
    return key;
}

/* The copies of a member that was pulled up or pushed down all take the identity of the single one. */
static const Unit *representative_of(const Unit *unit)
{
    const Unit *partner = unit->pairs.count == 1 ? unit_partner(unit) : NULL;
    return partner && (partner->pairs.count > 1 || partner->side == BEFORE) ? partner : unit;
}

uint64_t member_identity(const Project *self, const Member *member)
{
    const Unit *unit = project_unit(self, member);
    return unit ? pointer_key(representative_of(unit)->member) : written_identity(member);
}

uint64_t method_lasting_identity(const Project *self, const Member *method)
{
    const Unit *unit = project_unit(self, method);
    if (!unit)
        return written_identity(method);
    unit = representative_of(unit);
    return hash_combine(written_identity(unit->member), unit->side);
}

bool type_inherits(const Project *self, const Type *type, const Type *ancestor)
{
    const Class *class = project_class(self, type);
    const Class *versions[] = {class, class ? class->partner : NULL};
    for (size_t i = 0; i < COUNT_OF(versions) && versions[i]; i++) {
        const Type *version = versions[i]->type;
        const MeaningList supertypes =
            type_supertypes(self->comparison->resolver[versions[i]->side], version)->all;
        FOR_EACH (each, supertypes)
            if (each->type && type_identity(self, each->type) == type_identity(self, ancestor))
                return true;
    }
    return false;
}
