#include "report/json/json.h"
#include "view/check/verdict_output.h"

static void write_document(GString *out, json_t *document)
{
    json_append_to(out, document);
    g_string_append_c(out, '\n');
    json_decref(document);
}

static const char *refactoring_of(const Unexplained *change)
{
    return change->refactoring == NO_REFACTORING ? NULL : refactoring_name(change->refactoring);
}

static json_t *focus_json(const Focus *focus)
{
    return json_pack("{s:o, s:o}", "location", location_json(focus->at), "reading",
                     json_text(focus->reading));
}

static json_t *entry_json(const Unexplained *change)
{
    json_t *repeats = json_array();
    FOR_EACH (repeat, change->repeats)
        json_array_append_new(repeats, json_pack("{s:o}", repeat->side == BEFORE ? "before" : "after",
                                                 location_json(repeat->at)));
    json_t *focus = change->focus[BEFORE].at && change->focus[AFTER].at
                        ? json_pack("{s:o, s:o}", "before", focus_json(&change->focus[BEFORE]), "after",
                                    focus_json(&change->focus[AFTER]))
                        : json_null();
    return json_pack("{s:o, s:o, s:s, s:s?, s:o, s:o, s:o, s:I, s:s?}", "before",
                     change->before ? location_json(change->before) : json_null(), "after",
                     change->after ? location_json(change->after) : json_null(), "kind",
                     change_kind_name(change->kind), "refactoring", refactoring_of(change), "detail",
                     json_text(change->detail), "focus", focus, "repeats", repeats, "group",
                     (json_int_t)change->group, "id", change->id);
}

json_t *unexplained_json(const Verdict *self)
{
    json_t *changes = json_array();
    FOR_EACH (change, self->unexplained)
        json_array_append_new(changes, entry_json(change));
    return changes;
}

void verdict_write_json(GString *out, const Verdict *self)
{
    json_t *refactorings = json_array();
    FOR_EACH (finding, self->analysis.refactorings)
        json_array_append_new(refactorings, json_pack("{s:s, s:o}", "type", refactoring_name(finding->type),
                                                      "description", json_text(finding->description)));
    write_document(out, json_pack("{s:o, s:I, s:I, s:o}", "unexplained", unexplained_json(self), "allowed",
                                  (json_int_t)self->accepted, "accepted", (json_int_t)self->reviewed,
                                  "refactorings", refactorings));
}
