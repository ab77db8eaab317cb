#include "study/runs/narrowing.h"

#include "lang/languages.h"

static const char *path_of_side(const json_t *finding, const char *one, const char *list)
{
    const json_t *location = json_object_get(finding, one);
    return field_text(location ? location : json_array_get(json_object_get(finding, list), 0), "filePath",
                      NULL);
}

static const char *path_of_finding(const json_t *finding)
{
    const char *path = path_of_side(finding, "rightSideLocation", "rightSideLocations");
    return path ? path : path_of_side(finding, "leftSideLocation", "leftSideLocations");
}

static void settle_language(json_t *finding)
{
    if (!field_text(finding, "language", NULL))
        json_object_set_new(finding, "language",
                            json_string(language_name_at(NULL, path_of_finding(finding))));
}

static CodeScope settle_scope(json_t *finding, CodeScope otherwise)
{
    CodeScope scope;
    if (scope_named(&scope, field_text(finding, "scope", NULL)))
        return scope;
    const char *path = path_of_finding(finding);
    scope = path ? scope_of_path(path) : otherwise;
    json_object_set_new(finding, "scope", json_string(scope_name(scope)));
    return scope;
}

bool narrowing_keeps_type(const Narrowing *self, const char *type)
{
    bool is_kept = self->types.count == 0 || !type;
    FOR_EACH (kept, self->types)
        is_kept = is_kept || g_ascii_strcasecmp(*kept, type) == 0;
    return is_kept;
}

static bool is_too_doubtful(const Narrowing *self, const json_t *finding)
{
    const json_t *confidence = json_object_get(finding, "confidence");
    return json_is_number(confidence) && json_number_value(confidence) < self->min_confidence;
}

static void narrow_list(json_t *owner, const char *key, const Narrowing *narrowing, const NetHistory *net,
                        CodeScope otherwise)
{
    if (!json_is_array(json_object_get(owner, key)))
        return;
    json_t *kept = json_array();
    FOR_EACH_FIELD_ITEM (finding, owner, key) {
        CodeScope scope = settle_scope(finding, otherwise);
        if (narrowing->left_out[scope] || is_too_doubtful(narrowing, finding) ||
            !narrowing_keeps_type(narrowing, field_text(finding, "type", NULL)) ||
            (net && net_history_cancels(net, completing_commit(finding))))
            continue;
        settle_language(finding);
        narrow_list(finding, "mappings", narrowing, NULL, scope);
        json_array_append(kept, finding);
    }
    json_object_set_new(owner, key, kept);
}

void narrow_findings(json_t *owner, const Narrowing *narrowing, const NetHistory *net)
{
    static const Narrowing nothing = {.left_out = {true, true, true}};
    if (net && net_history_cancels(net, field_text(owner, "sha1", ""))) {
        narrowing = &nothing;
        json_object_del(owner, "dependencies");
    }
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (metric_names[metric].list)
            narrow_list(owner, metric_names[metric].list, narrowing, net, SCOPE_MAIN);
    json_t *lines = json_object_get(owner, "lines");
    for (CodeScope scope = 0; lines && scope < SCOPE_COUNT; scope++)
        if (narrowing->left_out[scope])
            json_object_del(lines, scope_name(scope));
}

bool narrowing_selects_scopes(const Narrowing *self)
{
    return self->left_out[SCOPE_MAIN] || self->left_out[SCOPE_TEST] || self->left_out[SCOPE_GENERATED];
}

void narrowing_record(const Narrowing *self, Run *run, Arena *arena)
{
    if (self->types.count > 0) {
        TextList mined = {0};
        FOR_EACH (type, self->types)
            if (run_measures(run, METRIC_REFACTORINGS, *type))
                LIST_PUSH(arena, &mined, *type);
        /* An empty list would stand for all types. */
        run->measures[METRIC_REFACTORINGS].is_unknown |= mined.count == 0;
        if (mined.count > 0)
            run_add_option(run, arena, "types", texts_json(mined));
    }
    if (self->min_confidence > run->min_confidence && !run->lacks_confidence)
        run_add_option(run, arena, "minConfidence", json_real(self->min_confidence));
    if (self->net && !run->lacks_marks)
        run_add_option(run, arena, "net", json_true());
    if (!narrowing_selects_scopes(self))
        return;
    json_t *scopes = json_array();
    for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
        if (!self->left_out[scope])
            json_array_append_new(scopes, json_string(scope_name(scope)));
    run_add_option(run, arena, "scope", scopes);
}
