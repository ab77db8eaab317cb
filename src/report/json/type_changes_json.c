#include "report/json/type_changes_json.h"

#include "lang/languages.h"

static void emit_both(Emitter *out, const char *old_key, const char *new_key, const char *const text[2])
{
    emit_text(out, old_key, text[0]);
    emit_text(out, new_key, text[1]);
}

void emit_span(Emitter *out, const Location *location)
{
    emit_text(out, "filePath", location->path);
    emit_integer(out, "startLine", location->start_line);
    emit_integer(out, "endLine", location->end_line);
    emit_integer(out, "startColumn", location->start_column);
    emit_integer(out, "endColumn", location->end_column);
}

static void emit_place(Emitter *out, const Location location[2], const Footprint *footprint)
{
    emit_text(out, "language", language_name_at(location[0].path, location[1].path));
    emit_text(out, "scope", scope_name(footprint_scope(footprint, location[0].path, location[1].path)));
    for (int side = 0; side < 2; side++) {
        emit_object(out, side == 0 ? "leftSideLocation" : "rightSideLocation");
        emit_span(out, &location[side]);
        emit_object_end(out);
    }
}

static void emit_pair(Emitter *out, const TypePair *pair)
{
    emit_object(out, NULL);
    emit_both(out, "from", "to", pair->type);
    emit_text(out, "hierarchy", pair->hierarchy);
    emit_text_if_given(out, "sharedSupertype", pair->shared_supertype);
    emit_text(out, "primitive", pair->primitive);
    emit_both(out, "namespaceFrom", "namespaceTo", pair->name_space);
    emit_both(out, "sortFrom", "sortTo", pair->sort);
    emit_boolean(out, "classRenamed", pair->class_renamed);
    emit_flag(out, "guessed", pair->guessed);
    emit_object_end(out);
}

static void emit_template(Emitter *out, const Template *template)
{
    if (!template) {
        emit_text(out, "template", NULL);
        return;
    }
    emit_object(out, "template");
    emit_both(out, "before", "after", template->text);
    emit_list(out, "holes");
    FOR_EACH (hole, template->holes) {
        emit_object(out, NULL);
        emit_text(out, "kind", hole->kind);
        emit_text(out, "text", hole->text);
        emit_text_if_given(out, "after", hole->after);
        emit_flag(out, "retyped", hole->retyped);
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_list(out, "parts");
    FOR_EACH (part, template->parts) {
        emit_integer(out, NULL, part->start);
        emit_integer(out, NULL, part->end);
    }
    emit_list_end(out);
    emit_object_end(out);
}

static void emit_edit(Emitter *out, const EditText *edit, const Footprint *footprint)
{
    emit_template(out, edit->template);
    emit_object(out, "imports");
    emit_texts(out, "before", edit->imports[0]);
    emit_texts(out, "after", edit->imports[1]);
    emit_object_end(out);
    emit_place(out, edit->location, footprint);
}

static void emit_adaptation(Emitter *out, const Adaptation *adaptation, const Footprint *footprint)
{
    emit_object(out, NULL);
    emit_text(out, "category", adaptation->category);
    emit_both(out, "before", "after", adaptation->edit.text);
    emit_boolean(out, "direct", adaptation->direct);
    emit_edit(out, &adaptation->edit, footprint);
    emit_object_end(out);
}

static void emit_type_change(Emitter *out, const TypeChange *change, const Footprint *footprint)
{
    emit_object(out, NULL);
    emit_text(out, "element", change->element);
    emit_text(out, "visibility", change->visibility);
    emit_text(out, "class", change->class_name);
    emit_both(out, "nameBefore", "nameAfter", change->name);
    emit_both(out, "from", "to", change->type);
    emit_text(out, "transformation", change->transformation);
    emit_boolean(out, "classRenamed", change->class_renamed);
    emit_flag(out, "guessed", change->guessed);
    emit_flag(out, "byImport", change->by_import);
    emit_place(out, change->location, footprint);
    emit_list(out, "pairs");
    FOR_EACH (pair, change->pairs)
        emit_pair(out, pair);
    emit_list_end(out);
    emit_list(out, "mappings");
    FOR_EACH (adaptation, change->adaptations)
        emit_adaptation(out, adaptation, footprint);
    emit_list_end(out);
    emit_object_end(out);
}

static void emit_calls(Emitter *out, const char *key, CalledMethodList calls)
{
    emit_list(out, key);
    FOR_EACH (call, calls) {
        emit_object(out, NULL);
        emit_text_if_given(out, "class", call->class_name);
        emit_text(out, "name", call->name);
        if (call->is_declared)
            emit_texts(out, "parameters", call->parameters);
        emit_flag(out, "static", call->is_static);
        emit_flag(out, "constructor", call->is_constructor);
        emit_object_end(out);
    }
    emit_list_end(out);
}

static void emit_cause(Emitter *out, MappingCause cause)
{
    if (!cause.description) {
        emit_text(out, "cause", NULL);
        return;
    }
    emit_object(out, "cause");
    emit_text(out, "type", refactoring_name(cause.type));
    emit_text(out, "description", cause.description);
    emit_object_end(out);
}

static void emit_invocation(Emitter *out, const InvocationMapping *mapping, const Footprint *footprint)
{
    emit_object(out, NULL);
    emit_text(out, "category", mapping->category);
    emit_both(out, "before", "after", mapping->edit.text);
    emit_both(out, "receiverType", "receiverTypeAfter", mapping->receiver_type);
    emit_both(out, "methodBefore", "methodAfter", mapping->method);
    emit_texts(out, "argumentsBefore", mapping->arguments[0]);
    emit_texts(out, "argumentsAfter", mapping->arguments[1]);
    emit_list(out, "argumentSources");
    FOR_EACH (source, mapping->sources) {
        if (*source == NO_SOURCE)
            emit_text(out, NULL, NULL);
        else
            emit_integer(out, NULL, *source);
    }
    emit_list_end(out);
    emit_object(out, "calls");
    emit_calls(out, "before", mapping->calls[0]);
    emit_calls(out, "after", mapping->calls[1]);
    emit_object_end(out);
    emit_cause(out, mapping->cause);
    if (mapping->left_alone.count) {
        emit_object(out, "leftAlone");
        FOR_EACH (calls, mapping->left_alone)
            emit_integer(out, calls->letters, calls->count);
        emit_object_end(out);
    }
    emit_edit(out, &mapping->edit, footprint);
    emit_object_end(out);
}

static void emit_libraries(Emitter *out, const char *key, DependencyChangeList changes, bool updated)
{
    emit_list(out, key);
    FOR_EACH (change, changes) {
        emit_object(out, NULL);
        emit_text(out, "group", change->group);
        emit_text(out, "artifact", change->artifact);
        if (updated)
            emit_both(out, "from", "to", (const char *[]){change->from, change->to});
        else
            emit_text(out, "version", change->from ? change->from : change->to);
        emit_object_end(out);
    }
    emit_list_end(out);
}

void emit_type_analysis(Emitter *out, const Analysis *analysis)
{
    emit_list(out, "typeChanges");
    FOR_EACH (change, analysis->type_changes)
        emit_type_change(out, change, &analysis->footprint);
    emit_list_end(out);
    emit_list(out, "invocationMappings");
    FOR_EACH (mapping, analysis->invocation_mappings)
        emit_invocation(out, mapping, &analysis->footprint);
    emit_list_end(out);
    const DependencyChanges *libraries = &analysis->dependencies;
    if (!libraries->compared)
        return;
    emit_object(out, "dependencies");
    emit_libraries(out, "added", libraries->added, false);
    emit_libraries(out, "removed", libraries->removed, false);
    emit_libraries(out, "updated", libraries->updated, true);
    emit_object_end(out);
}
