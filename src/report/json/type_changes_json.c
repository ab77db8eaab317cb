#include "report/json/type_changes_json.h"

#include "report/json/json_text.h"

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new_nocheck(object, key, value);
}

static void put_both(json_t *object, const char *old_key, const char *new_key, const char *const text[2])
{
    put(object, old_key, json_text(text[0]));
    put(object, new_key, json_text(text[1]));
}

static void put_flag(json_t *object, const char *key, bool value)
{
    if (value)
        put(object, key, json_true());
}

static json_t *span_json(const Location *location)
{
    json_t *object = json_object();
    put(object, "filePath", json_text(location->path));
    put(object, "startLine", json_integer(location->start_line));
    put(object, "endLine", json_integer(location->end_line));
    put(object, "startColumn", json_integer(location->start_column));
    put(object, "endColumn", json_integer(location->end_column));
    return object;
}

static void put_locations(json_t *object, const Location location[2])
{
    put(object, "leftSideLocation", span_json(&location[0]));
    put(object, "rightSideLocation", span_json(&location[1]));
}

static json_t *pair_json(const TypePair *pair)
{
    json_t *object = json_object();
    put_both(object, "from", "to", pair->type);
    put(object, "hierarchy", json_text(pair->hierarchy));
    if (pair->shared_supertype)
        put(object, "sharedSupertype", json_text(pair->shared_supertype));
    put(object, "primitive", json_text(pair->primitive));
    put_both(object, "namespaceFrom", "namespaceTo", pair->name_space);
    put_both(object, "sortFrom", "sortTo", pair->sort);
    put(object, "classRenamed", json_boolean(pair->class_renamed));
    put_flag(object, "guessed", pair->guessed);
    return object;
}

static json_t *adaptation_json(const Adaptation *adaptation)
{
    json_t *object = json_object();
    put(object, "category", json_text(adaptation->category));
    put_both(object, "before", "after", adaptation->text);
    put(object, "direct", json_boolean(adaptation->direct));
    put_locations(object, adaptation->location);
    return object;
}

static json_t *type_change_json(const TypeChange *change)
{
    json_t *object = json_object();
    json_t *pairs = json_array();
    json_t *adaptations = json_array();
    FOR_EACH (pair, change->pairs)
        json_array_append_new(pairs, pair_json(pair));
    FOR_EACH (adaptation, change->adaptations)
        json_array_append_new(adaptations, adaptation_json(adaptation));
    put(object, "element", json_text(change->element));
    put(object, "visibility", json_text(change->visibility));
    put(object, "class", json_text(change->class_name));
    put_both(object, "nameBefore", "nameAfter", change->name);
    put_both(object, "from", "to", change->type);
    put(object, "transformation", json_text(change->transformation));
    put(object, "classRenamed", json_boolean(change->class_renamed));
    put_flag(object, "guessed", change->guessed);
    put_flag(object, "byImport", change->by_import);
    put_locations(object, change->location);
    put(object, "pairs", pairs);
    put(object, "mappings", adaptations);
    return object;
}

static json_t *texts_json(TextList texts)
{
    json_t *list = json_array();
    FOR_EACH (text, texts)
        json_array_append_new(list, json_text(*text));
    return list;
}

static json_t *invocation_json(const InvocationMapping *mapping)
{
    json_t *object = json_object();
    json_t *sources = json_array();
    FOR_EACH (source, mapping->sources)
        json_array_append_new(sources, *source == NO_SOURCE ? json_null() : json_integer(*source));
    put(object, "category", json_text(mapping->category));
    put_both(object, "before", "after", mapping->text);
    put(object, "receiverType", json_text(mapping->receiver_type));
    put_both(object, "methodBefore", "methodAfter", mapping->method);
    put(object, "argumentsBefore", texts_json(mapping->arguments[0]));
    put(object, "argumentsAfter", texts_json(mapping->arguments[1]));
    put(object, "argumentSources", sources);
    put_locations(object, mapping->location);
    return object;
}

static json_t *libraries_json(DependencyChangeList changes, bool updated)
{
    json_t *list = json_array();
    FOR_EACH (change, changes) {
        json_t *object = json_object();
        put(object, "group", json_text(change->group));
        put(object, "artifact", json_text(change->artifact));
        if (updated)
            put_both(object, "from", "to", (const char *[]){change->from, change->to});
        else
            put(object, "version", json_text(change->from ? change->from : change->to));
        json_array_append_new(list, object);
    }
    return list;
}

void put_type_analysis(json_t *commit, const Analysis *analysis)
{
    json_t *changes = json_array();
    json_t *invocations = json_array();
    FOR_EACH (change, analysis->type_changes)
        json_array_append_new(changes, type_change_json(change));
    FOR_EACH (mapping, analysis->invocation_mappings)
        json_array_append_new(invocations, invocation_json(mapping));
    put(commit, "typeChanges", changes);
    put(commit, "invocationMappings", invocations);
    const DependencyChanges *libraries = &analysis->dependencies;
    if (libraries->compared)
        put(commit, "dependencies",
            json_pack("{sososo}", "added", libraries_json(libraries->added, false), "removed",
                      libraries_json(libraries->removed, false), "updated",
                      libraries_json(libraries->updated, true)));
}
