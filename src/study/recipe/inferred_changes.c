#include "study/recipe/inferred_changes.h"

#include "mine/type_name.h"
#include "report/json/json.h"
#include "source/code_scope.h"
#include "study/mappings/call_edit.h"

#include <string.h>

static bool is_call_of(const CallEdit *edit, const ApiChange *change)
{
    const ApiElement *old = &change->element[BEFORE];
    return g_strcmp0(edit->receiver_type, old->class_name) == 0 &&
           edit->old_argument_count == old->parameters.count &&
           edit->arguments.count == change->arguments.count &&
           (edit->is_constructor ? old->kind == MEMBER_CONSTRUCTOR
                                 : g_str_equal(edit->method_before, old->name) &&
                                       g_str_equal(edit->method_after, change->element[AFTER].name));
}

typedef struct EditedCall {
    CallEdit edit;
    bool is_test;
    bool is_on_super; /* a subclass may follow a rename that leaves the old name in place for others */
    const char *path;
} EditedCall;

/* EditedCalls, by the name of the class that they were made on. */
static Table edited_calls(Arena *arena, const json_t *commit)
{
    Table calls = {0};
    FOR_EACH_FIELD_ITEM (mapping, commit, "invocationMappings") {
        EditedCall call = {.is_test = field_is(mapping, "scope", "test"),
                           .is_on_super = g_str_has_prefix(field_text(mapping, "before", ""), "super."),
                           .path = field_text(json_object_get(mapping, "rightSideLocation"), "filePath", "")};
        if (call_edit_read(&call.edit, arena, mapping) && call.edit.receiver_type)
            table_add(&calls, arena, name_of(call.edit.receiver_type).hash,
                      arena_copy(arena, &call, sizeof call));
    }
    return calls;
}

static const char *common_literal(const ApiChange *change, uint32_t index, PointerList calls)
{
    const char *common = NULL;
    bool is_in_main = false;
    FOR_EACH (each, calls) {
        const EditedCall *call = *each;
        if (!is_call_of(&call->edit, change))
            continue;
        const CallArgument *passed = &call->edit.arguments.items[index];
        if (passed->source != NEW_ARGUMENT || (common && !g_str_equal(common, passed->text)))
            return NULL;
        common = passed->text;
        is_in_main |= !call->is_test;
    }
    return is_in_main ? common : NULL;
}

void learn_arguments(ApiChangeList changes, Arena *arena, const json_t *commit)
{
    const Table calls = changes.count ? edited_calls(arena, commit) : (Table){0};
    FOR_EACH (change, changes) {
        if (!change->arguments.count)
            continue;
        const PointerList own = table_all(&calls, name_of(change->element[BEFORE].class_name).hash);
        FOR_EACH (argument, change->arguments)
            if (argument->source == NO_ARGUMENT && !argument->literal)
                argument->literal =
                    common_literal(change, (uint32_t)(argument - change->arguments.items), own);
    }
}

static const char *first_field(const json_t *refactoring, const char *side, const char *field)
{
    return field_text(json_array_get(json_object_get(refactoring, side), 0), field, "");
}

static bool infer_class(ApiChange *out, Arena *arena, const json_t *refactoring)
{
    const char *from = first_field(refactoring, "leftSideLocations", "codeElement");
    const char *to = first_field(refactoring, "rightSideLocations", "codeElement");
    *out = api_class_change(from, to);
    return (field_is(refactoring, "type", "Rename Class") || field_is(refactoring, "type", "Move Class") ||
            field_is(refactoring, "type", "Move And Rename Class")) &&
           type_name_is_class(from) && type_name_is_class(to) && !strchr(type_name_short(arena, from), '.');
}

/* From a subject's "public put(key String, values List<T>) : void". A written class may be in any package. */
static bool infer_method(ApiElement *out, Arena *arena, const json_t *subject)
{
    const char *member = field_text(subject, "member", "");
    *out = (ApiElement){.kind = MEMBER_METHOD,
                        .class_name = field_text(subject, "class", ""),
                        .name = field_text(subject, "name", "")};
    const char *open = strchr(member, '(');
    g_autofree char *list = open ? g_strndup(open + 1, strcspn(open + 1, ")")) : g_strdup("");
    g_auto(GStrv) parameters = g_strsplit(list, ", ", -1);
    for (char **parameter = parameters; *parameter; parameter++) {
        const char *type = *parameter + strcspn(*parameter, " ");
        type += *type == ' ';
        const char *raw = type_name_raw(arena, type);
        const char *generic_end = strrchr(type, '>');
        LIST_PUSH(arena, &out->parameters,
                  arena_format(arena, "%s%s%s", g_ascii_isupper(*raw) ? "*.." : "", raw,
                               generic_end ? generic_end + 1 : type + strlen(raw)));
    }
    return open && type_name_is_class(out->class_name) &&
           (g_str_has_prefix(member, "public ") || g_str_has_prefix(member, "protected "));
}

static bool infer_rename(ApiChange *out, Arena *arena, const json_t *refactoring, const Table *calls)
{
    *out = (ApiChange){.kind = API_RENAMED};
    const ApiElement *old = &out->element[BEFORE];
    ApiElement *new = &out->element[AFTER];
    if (!field_is(refactoring, "type", "Rename Method") ||
        !infer_method(&out->element[BEFORE], arena, json_object_get(refactoring, "before")) ||
        !infer_method(new, arena, json_object_get(refactoring, "after")) ||
        old->parameters.count != new->parameters.count)
        return false;
    for (uint32_t i = 0; i < old->parameters.count; i++) {
        if (!g_str_equal(old->parameters.items[i], new->parameters.items[i]))
            return false;
        LIST_PUSH(arena, &out->arguments, (ApiArgument){(int)i, NULL});
    }
    const PointerList own = table_all(calls, name_of(old->class_name).hash);
    FOR_EACH (each, own) {
        const EditedCall *call = *each;
        if (is_call_of(&call->edit, out) && !call->is_on_super &&
            !g_str_equal(call->path, first_field(refactoring, "rightSideLocations", "filePath")))
            return true;
    }
    return false;
}

void infer_api_changes(Succession *succession, Arena *arena, const json_t *commit)
{
    const Table calls = edited_calls(arena, commit);
    ApiChangeList changes = {0};
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings") {
        ApiChange change;
        if (!field_is(refactoring, "scope", "test") &&
            !path_is_test(first_field(refactoring, "leftSideLocations", "filePath")) &&
            (infer_class(&change, arena, refactoring) || infer_rename(&change, arena, refactoring, &calls)))
            LIST_PUSH(arena, &changes, change);
    }
    succession_add(succession, changes);
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings")
        succession_notice_class(succession, field_text(json_object_get(refactoring, "after"), "class", ""));
}
