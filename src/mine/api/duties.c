#include "mine/api/duties.h"

#include "match/comparison.h"
#include "model/language.h"

#include <glib.h>

/* By its name and its number of parameters alone, as a supertype's may be type variables. */
static bool offers(const Release *release, const Type *type, Name name, uint32_t parameters)
{
    const MemberList namesakes = resolve_members(release->resolver, type, name);
    FOR_EACH (each, namesakes)
        if (member_syntax(*each)->parameters.count == parameters)
            return true;
    return false;
}

static void add_own_duties(TextList *out, const ReleasePair *self, const Type *before, const Type *after)
{
    Resolver *resolver = self->release[AFTER].resolver;
    const MeaningList had = supertypes_of(&self->release[BEFORE], before);
    const MemberList members = resolve_members(resolver, after, (Name){0});
    FOR_EACH (each, members) {
        const Member *member = *each;
        bool is_gained =
            member->owner != after && type_is_exposed(member->owner) && member_is_exposed(member);
        FOR_EACH (supertype, had) {
            const Export *old = table_first(&self->release[BEFORE].by_name, supertype->qualified.hash);
            is_gained &= !name_is(member->owner->qualified, name_now(self, supertype->qualified.text)) ||
                         (old && !old->is_extensible);
        }
        if (!is_gained)
            continue;
        const ApiElement element = api_describe(self->arena, resolver, member).element;
        if ((element.modifiers & MOD_ABSTRACT) && !member_language(member)->api->root_with(&element) &&
            !offers(&self->release[BEFORE], before, member->name, member_syntax(member)->parameters.count))
            LIST_PUSH(self->arena, out, api_element_text(self->arena, &element));
    }
}

static bool demands(const ApiRules *rules, MeaningList supertypes, const PlatformDuty *duty)
{
    FOR_EACH (supertype, supertypes) {
        const PlatformDuty *own = rules->duty_of(supertype->qualified.text);
        if (own && g_str_equal(own->method, duty->method))
            return true;
    }
    return false;
}

static void add_platform_duties(TextList *out, const ReleasePair *self, const Type *before, const Type *after)
{
    const ApiRules *rules = after->file->language->api;
    const Supertypes *has = type_supertypes(self->release[AFTER].resolver, after);
    /* A superclass that is out of sight may implement anything. */
    if (!rules->duty_of || has->superclass.qualified.text)
        return;
    FOR_EACH (supertype, has->all) {
        const PlatformDuty *duty = rules->duty_of(supertype->qualified.text);
        const MeaningList nearer = {.items = has->all.items, .count = (uint32_t)(supertype - has->all.items)};
        if (duty && !demands(rules, nearer, duty) &&
            !demands(rules, supertypes_of(&self->release[BEFORE], before), duty) &&
            !offers(&self->release[AFTER], after, name_of(duty->method), duty->parameters) &&
            !offers(&self->release[BEFORE], before, name_of(duty->method), duty->parameters))
            LIST_PUSH(self->arena, out, arena_format(self->arena, "%s.%s", duty->type, duty->method));
    }
}

TextList new_duties(const ReleasePair *releases, const Export *older, const Export *newer)
{
    TextList duties = {0};
    const Type *before = export_type(older), *after = export_type(newer);
    if (older->is_extensible &&
        (after->kind == TYPE_INTERFACE || (newer->declaration.element.modifiers & MOD_ABSTRACT))) {
        add_own_duties(&duties, releases, before, after);
        add_platform_duties(&duties, releases, before, after);
    }
    return duties;
}
