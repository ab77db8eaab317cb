#include "study/runs/tally.h"

#include "base/name.h"
#include "report/json/json.h"
#include "study/runs/run.h"

#include <string.h>

const NamedCount *tally_find(const Tally *self, const char *name)
{
    FOR_EACH (entry, *self) {
        if (g_ascii_strcasecmp(entry->name, name) == 0)
            return entry;
    }
    return NULL;
}

void tally_add(Tally *self, Arena *arena, const char *name, uint64_t count)
{
    const NamedCount *entry = tally_find(self, name);
    if (entry)
        self->items[entry - self->items].count += count;
    else
        LIST_PUSH(arena, self, (NamedCount){text_copy(arena, name), count});
}

uint64_t tally_count(const Tally *self, const char *name)
{
    const NamedCount *entry = tally_find(self, name);
    return entry ? entry->count : 0;
}

uint64_t tally_total(const Tally *self)
{
    uint64_t total = 0;
    FOR_EACH (entry, *self)
        total += entry->count;
    return total;
}

static int largest_first(const void *left, const void *right)
{
    const NamedCount *a = left, *b = right;
    return a->count != b->count ? ORDER(b->count, a->count) : strcmp(a->name, b->name);
}

void tally_sort(Tally *self)
{
    LIST_SORT(self, largest_first);
}

json_t *tally_json(const Tally *self)
{
    json_t *object = json_object();
    FOR_EACH (entry, *self)
        json_object_set_new(object, entry->name, json_integer((json_int_t)entry->count));
    return object;
}

void support_add(Support *self, Arena *arena, const CommitRef *ref, const json_t *finding)
{
    support_count(self, arena, ref, scope_of_finding(finding));
}

void support_count(Support *self, Arena *arena, const CommitRef *ref, CodeScope scope)
{
    self->count++;
    self->by_scope[scope]++;
    if (!self->commits.count || self->commits.items[self->commits.count - 1] != ref)
        LIST_PUSH(arena, &self->commits, ref);
}

static TextList distinct(const Support *self, Arena *arena, bool projects)
{
    TextList texts = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (ref, self->commits) {
        const char *text = projects ? (*ref)->run->project : (*ref)->sha;
        if (*text && g_hash_table_add(seen, (char *)text))
            LIST_PUSH(arena, &texts, text);
    }
    return texts;
}

TextList support_shas(const Support *self, Arena *arena)
{
    return distinct(self, arena, false);
}

TextList support_projects(const Support *self, Arena *arena)
{
    return distinct(self, arena, true);
}

CodeScope scope_of_finding(const json_t *finding)
{
    CodeScope scope = SCOPE_MAIN;
    scope_named(&scope, field_text(finding, "scope", NULL));
    return scope;
}

const char *completing_commit(const json_t *finding)
{
    const json_t *commits = json_object_get(finding, "commits");
    const char *sha = json_string_value(json_array_get(commits, json_array_size(commits) - 1));
    return sha ? sha : "";
}

json_t *scopes_json(const uint64_t by_scope[SCOPE_COUNT])
{
    json_t *object = json_object();
    for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
        json_object_set_new(object, scope_name(scope), json_integer((json_int_t)by_scope[scope]));
    return object;
}

TextList field_texts(Arena *arena, const json_t *object, const char *key)
{
    TextList texts = {0};
    FOR_EACH_FIELD_ITEM (item, object, key)
        LIST_PUSH(arena, &texts, text_copy(arena, json_is_string(item) ? json_string_value(item) : ""));
    return texts;
}

json_t *texts_json(TextList texts)
{
    json_t *array = json_array();
    FOR_EACH (text, texts)
        json_array_append_new(array, json_text(*text));
    return array;
}

uint64_t texts_key(const char *first, ...)
{
    uint64_t key = 0;
    va_list arguments;
    va_start(arguments, first);
    for (const char *text = first; text; text = va_arg(arguments, const char *))
        key = hash_combine(key, name_of(text).hash);
    va_end(arguments);
    return key;
}

/* TypeChangeMiner's published results misspell this one. */
const char *mapping_category(const char *name)
{
    bool misspelt = g_ascii_strcasecmp(name, "Update Class Instacne Creation") == 0;
    return misspelt ? "Update Class Instance Creation" : name;
}
