#include "study/mappings/call_totals.h"

#include "report/json/json.h"
#include "report/read/read.h"
#include "study/mappings/call_edit.h"

#include <string.h>

const char *mapping_category_named(const char *name)
{
    static const char *const categories[] = {
        "Add or Remove Method invocation",
        "Cascading Type Change (Different)",
        "Cascading Type Change (Similar)",
        "Cast",
        "Convert Class instance creation to method invocation",
        "Introduce Literal",
        "Modified Receiver",
        "Other",
        "Rename Method invocation",
        "Rename Variable",
        "Update Anonymous class",
        "Update Class Instance Creation",
        "Update Number Literal",
        "Update String Literal",
        "Update argument list (Class Instance Creation)",
        "Update argument list (Method invocation)",
        "Wrap or Un-wrap",
    };
    for (size_t i = 0; i < COUNT_OF(categories); i++) {
        if (g_ascii_strcasecmp(categories[i], mapping_category(name)) == 0)
            return categories[i];
    }
    return NULL;
}

bool mapping_is_among(const json_t *mapping, TextList categories)
{
    FOR_EACH (category, categories) {
        if (g_ascii_strcasecmp(*category, mapping_category(field_text(mapping, "category", ""))) == 0)
            return true;
    }
    return !categories.count;
}

void call_totals_add(CallTotals *self, const CommitRef *ref, const json_t *commit)
{
    Arena scratch = {0};
    FOR_EACH_FIELD_ITEM (mapping, commit, "invocationMappings") {
        if (!mapping_is_among(mapping, self->categories))
            continue;
        CallEdit edit;
        bool general =
            self->by_method && call_edit_read(&edit, &scratch, mapping) && call_edit_changes_method(&edit);
        const char *before = general ? call_edit_before(&edit, &scratch) : field_text(mapping, "before", "");
        const char *after = general ? call_edit_after(&edit, &scratch) : field_text(mapping, "after", "");
        uint64_t key = texts_key(before, after, NULL);
        CallTotal *call = table_first(&self->index, key);
        if (!call) {
            const char *category = field_text(mapping, "category", "");
            const char *known = mapping_category_named(category);
            call = ARENA_NEW(self->arena, CallTotal);
            call->category = known ? known : text_copy(self->arena, category);
            call->before = text_copy(self->arena, before);
            call->after = text_copy(self->arena, after);
            table_add(&self->index, self->arena, key, call);
            LIST_PUSH(self->arena, &self->calls, call);
        }
        support_add(&call->support, self->arena, ref, mapping);
    }
    arena_release(&scratch);
}

static int order_calls(const void *left, const void *right)
{
    const CallTotal *a = *(CallTotal *const *)left, *b = *(CallTotal *const *)right;
    int order = ORDER(b->support.count, a->support.count);
    order = order ? order : strcmp(a->before, b->before);
    return order ? order : strcmp(a->after, b->after);
}

void call_totals_finish(CallTotals *self)
{
    LIST_SORT(&self->calls, order_calls);
}
