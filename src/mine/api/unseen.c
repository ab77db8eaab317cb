#include "mine/api/unseen.h"

#include "match/comparison.h"
#include "model/language.h"
#include "model/type_wording.h"

#include <glib.h>

bool lists_type(MeaningList types, const char *qualified)
{
    FOR_EACH (type, types)
        if (api_may_be_one_type(likeliest_meaning(type).qualified.text, qualified))
            return true;
    return false;
}

static MeaningList gained_unseen_types(const ReleasePair *self, const Export *class)
{
    const MeaningList had = supertypes_of(&self->release[BEFORE], export_type(class));
    const MeaningList has = supertypes_of(&self->release[AFTER], export_type(class->successor));
    MeaningList gained = {0};
    FOR_EACH (supertype, has)
        if (!supertype->type && !lists_type(had, likeliest_meaning(supertype).qualified.text))
            LIST_PUSH(self->arena, &gained, *supertype);
    return gained;
}

const char *gained_library_type(const ReleasePair *self, const Export *class)
{
    const MeaningList gained = gained_unseen_types(self, class);
    FOR_EACH (type, gained)
        if (type->provenance != FROM_PLATFORM)
            return likeliest_meaning(type).qualified.text;
    return NULL;
}

/* A member links by its erased types, and no library can name those of the project. */
static bool names_own_type(const ApiDeclaration *member)
{
    FOR_EACH (type, member->parameter_types)
        if (*type && (*type)->raw.type)
            return true;
    return member->type && member->type->raw.type;
}

static bool may_have(const Meaning *type, const Export *member)
{
    const ApiRules *rules = export_type(member)->file->language->api;
    const ApiElement *element = &member->declaration.element;
    const PlatformDuty *duty = rules->duty_of ? rules->duty_of(type->qualified.text) : NULL;
    if (duty)
        return g_str_equal(duty->method, element->name) && duty->parameters == element->parameters.count;
    return !rules->is_marker || !rules->is_marker(type->qualified.text);
}

const char *possible_supplier(const ReleasePair *self, const Export *member)
{
    if (!member->owner || !member->owner->successor ||
        member->declaration.element.kind == MEMBER_CONSTRUCTOR ||
        (!export_type(member)->file->language->is_dynamic && names_own_type(&member->declaration)))
        return NULL;
    const MeaningList gained = gained_unseen_types(self, member->owner);
    FOR_EACH (type, gained)
        if (may_have(type, member))
            return likeliest_meaning(type).qualified.text;
    return NULL;
}
