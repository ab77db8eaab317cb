#include "study/mappings/recipe.h"

#include "base/name.h"
#include "mine/type_name.h"
#include "report/formats/formats.h"
#include "report/read/read.h"
#include "study/mappings/call_edit.h"
#include "study/mappings/call_totals.h"

#include <inttypes.h>
#include <string.h>

/* One thing that a target was changed to. */
typedef struct Choice {
    const char *result; /* for the comment */
    const char *steps;  /* YAML; NULL if it cannot be expressed */
    uint64_t count;
} Choice;

/* A method of one arity, or a type. */
struct RecipeTarget {
    const char *name;
    LIST(Choice *) choices;
    uint64_t count; /* of all its changes, and for a type of its remaining uses too */
};

/* In double quotes, with all that YAML does not allow there, or takes for a line break, escaped. */
static const char *quoted(Arena *arena, const char *text)
{
    g_autoptr(GString) out = g_string_new("\"");
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (c == '"' || c == '\\')
            g_string_append_printf(out, "\\%c", (char)c);
        else if (c > 0xffff || (g_unichar_isprint(c) && c != 0x2028 && c != 0x2029))
            g_string_append_unichar(out, c);
        else
            g_string_append_printf(out, "\\u%04x", c);
    }
    return arena_format(arena, "%s\"", out->str);
}

/* OpenRewrite writes a nested class as Outer$Inner. */
static const char *binary_name(Arena *arena, const char *type)
{
    char *name = arena_text(arena, type, strlen(type));
    g_strdelimit(name + strlen(name) - strlen(type_name_short(arena, name)), ".", '$');
    return name;
}

/* A recipe's steps run in order, so each names the method as the steps before it left it. */
typedef struct Steps {
    Arena *arena;
    GString *yaml;
    const char *type, *method;
    uint32_t arity;
} Steps;

static void begin_step(Steps *self, const char *recipe)
{
    TextList any = {0};
    for (uint32_t i = 0; i < self->arity; i++)
        LIST_PUSH(self->arena, &any, "*");
    const char *pattern =
        arena_format(self->arena, "%s %s(%s)", self->type, self->method, joined(self->arena, any, ", "));
    g_string_append_printf(self->yaml, "  - org.openrewrite.java.%s:\n      methodPattern: %s\n", recipe,
                           quoted(self->arena, pattern));
}

static void delete_arguments(Steps *self, const CallEdit *edit)
{
    for (int index = (int)edit->old_argument_count - 1; index >= 0; index--) {
        bool is_kept = false;
        FOR_EACH (argument, edit->arguments)
            is_kept |= argument->source == index;
        if (is_kept)
            continue;
        begin_step(self, "DeleteMethodArgument");
        g_string_append_printf(self->yaml, "      argumentIndex: %d\n", index);
        self->arity--;
    }
}

static void reorder_arguments(Steps *self, const CallEdit *edit)
{
    TextList old_order = {0}, new_order = {0};
    FOR_EACH (argument, edit->arguments) {
        if (argument->source != NEW_ARGUMENT)
            LIST_PUSH(self->arena, &new_order, arena_format(self->arena, "arg%d", argument->source));
    }
    for (int index = 0; index < (int)edit->old_argument_count; index++) {
        FOR_EACH (argument, edit->arguments) {
            if (argument->source == index)
                LIST_PUSH(self->arena, &old_order, arena_format(self->arena, "arg%d", index));
        }
    }
    const char *old_names = joined(self->arena, old_order, ", "),
               *new_names = joined(self->arena, new_order, ", ");
    if (strcmp(old_names, new_names) == 0)
        return;
    begin_step(self, "ReorderMethodArguments");
    g_string_append_printf(self->yaml, "      oldParameterNames: [%s]\n      newParameterNames: [%s]\n",
                           old_names, new_names);
}

static void add_argument(Steps *self, uint32_t index, const char *code)
{
    static const char *const types[] = {
        [LITERAL_BOOLEAN] = "boolean", [LITERAL_INT] = "int",       [LITERAL_LONG] = "long",
        [LITERAL_FLOAT] = "float",     [LITERAL_DOUBLE] = "double", [LITERAL_CHAR] = "char",
        [LITERAL_STRING] = "String",
    };
    LiteralKind kind = literal_kind(code);
    begin_step(self, kind == LITERAL_NULL ? "AddNullMethodArgument" : "AddLiteralMethodArgument");
    g_string_append_printf(self->yaml, "      argumentIndex: %u\n", index);
    self->arity++;
    if (kind == LITERAL_NULL) {
        g_string_append(self->yaml, "      parameterType: java.lang.Object\n");
        return;
    }
    if (kind == LITERAL_STRING || kind == LITERAL_CHAR)
        code = quoted(self->arena, arena_text(self->arena, code + 1, strlen(code) - 2));
    else if (kind != LITERAL_BOOLEAN && g_ascii_isalpha(code[strlen(code) - 1]))
        code = quoted(self->arena, code); /* the suffix is part of the source that the recipe writes */
    g_string_append_printf(self->yaml, "      literal: %s\n      primitiveType: %s\n", code, types[kind]);
}

/* NULL where a new argument is not a literal. */
static const char *method_steps(Arena *arena, const CallEdit *edit)
{
    g_autoptr(GString) yaml = g_string_new(NULL);
    Steps steps = {arena, yaml, binary_name(arena, edit->receiver_type),
                   edit->is_constructor ? "<constructor>" : edit->method_before, edit->old_argument_count};
    if (!edit->is_constructor && strcmp(edit->method_before, edit->method_after) != 0) {
        begin_step(&steps, "ChangeMethodName");
        g_string_append_printf(yaml, "      newMethodName: %s\n      matchOverrides: true\n",
                               quoted(arena, edit->method_after));
        steps.method = edit->method_after;
    }
    delete_arguments(&steps, edit);
    reorder_arguments(&steps, edit);
    FOR_EACH (argument, edit->arguments) {
        if (argument->source != NEW_ARGUMENT)
            continue;
        if (!literal_kind(argument->text))
            return NULL;
        add_argument(&steps, (uint32_t)(argument - edit->arguments.items), argument->text);
    }
    return text_copy(arena, yaml->str);
}

static RecipeTarget *count_choice(Recipe *self, bool is_type, const char *name, Choice seen)
{
    uint64_t key = texts_key(name, NULL), choice_key = texts_key(name, seen.result, NULL);
    RecipeTarget *target = table_first(&self->targets, key);
    if (!target) {
        target = ARENA_NEW(self->arena, RecipeTarget);
        target->name = text_copy(self->arena, name);
        table_add(&self->targets, self->arena, key, target);
        if (is_type)
            LIST_PUSH(self->arena, &self->types, target);
        else
            LIST_PUSH(self->arena, &self->methods, target);
    }
    Choice *choice = table_first(&self->choices, choice_key);
    if (!choice) {
        choice = ARENA_NEW(self->arena, Choice);
        *choice = (Choice){text_copy(self->arena, seen.result), text_copy(self->arena, seen.steps), 0};
        table_add(&self->choices, self->arena, choice_key, choice);
        LIST_PUSH(self->arena, &target->choices, choice);
    }
    choice->count += seen.count;
    target->count += seen.count;
    return target;
}

static void add_mapping(Recipe *self, Arena *scratch, const json_t *mapping)
{
    CallEdit edit;
    if (!call_edit_read(&edit, scratch, mapping) || !edit.receiver_type ||
        !type_name_is_class(edit.receiver_type) || !call_edit_changes_method(&edit)) {
        self->inexpressible++;
        return;
    }
    FOR_EACH (argument, edit.arguments)
        argument->is_edited = false;
    count_choice(self, false, call_edit_before(&edit, scratch),
                 (Choice){call_edit_after(&edit, scratch), method_steps(scratch, &edit), 1});
}

static RecipeTarget *add_type(Recipe *self, Arena *scratch, const char *from, const char *to, uint64_t count)
{
    const char *steps = NULL;
    if (type_name_is_class(to))
        steps = arena_format(scratch,
                             "  - org.openrewrite.java.ChangeType:\n"
                             "      oldFullyQualifiedTypeName: %s\n      newFullyQualifiedTypeName: %s\n",
                             quoted(scratch, binary_name(scratch, from)),
                             quoted(scratch, binary_name(scratch, to)));
    return count_choice(self, true, from, (Choice){to, steps, count});
}

static bool renames_class(const json_t *refactoring)
{
    return field_is(refactoring, "type", "Rename Class") || field_is(refactoring, "type", "Move Class") ||
           field_is(refactoring, "type", "Move And Rename Class");
}

static const char *first_element(const json_t *refactoring, const char *side)
{
    return field_text(json_array_get(json_object_get(refactoring, side), 0), "codeElement", "");
}

void recipe_add(Recipe *self, const json_t *commit)
{
    Arena scratch = {0};
    FOR_EACH_FIELD_ITEM (mapping, commit, "invocationMappings") {
        if (mapping_is_among(mapping, self->categories))
            add_mapping(self, &scratch, mapping);
    }
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings") {
        const char *from = first_element(refactoring, "leftSideLocations");
        const char *to = first_element(refactoring, "rightSideLocations");
        if (renames_class(refactoring) && type_name_is_class(from) && strcmp(from, to) != 0)
            add_type(self, &scratch, from, to, 1);
    }
    arena_release(&scratch);
}

static uint32_t count_of(const char *text, char wanted)
{
    uint32_t count = 0;
    for (; *text; text++)
        count += *text == wanted;
    return count;
}

/* ChangeType swaps one name for another, so the rest of the two types must have one shape. */
static bool swaps_a_name(const PairTotal *pair)
{
    for (const char *mark = "<[,?"; *mark; mark++) {
        if (count_of(pair->from, *mark) != count_of(pair->to, *mark))
            return false;
    }
    return true;
}

void recipe_add_types(Recipe *self, const TypeTotals *types)
{
    Arena scratch = {0};
    Table counted = {0};
    FOR_EACH (each, types->pairs) {
        const PairTotal *pair = *each;
        const char *from = type_name_raw(&scratch, pair->from), *to = type_name_raw(&scratch, pair->to);
        if (!type_name_is_class(from) || strcmp(from, to) == 0 || pair->guessed)
            continue;
        RecipeTarget *target =
            add_type(self, &scratch, from, swaps_a_name(pair) ? to : pair->to, pair->instances.count);
        FOR_EACH (migration, pair->migrations) {
            if (table_first(&counted, pointer_key(*migration)))
                continue;
            table_add(&counted, &scratch, pointer_key(*migration), *migration);
            target->count += (*migration)->remaining;
        }
    }
    arena_release(&scratch);
}

static const Choice *commonest(const RecipeTarget *target)
{
    const Choice *best = target->choices.items[0];
    FOR_EACH (choice, target->choices)
        best = (*choice)->count > best->count ? *choice : best;
    return best;
}

/* NULL if there is none. */
static const char *objection(const Recipe *self, const RecipeTarget *target, const Choice *choice)
{
    if (!choice->steps)
        return "no recipe for it";
    if (choice->count * 2 <= target->count)
        return "no majority";
    const Choice *reverse = table_first(&self->choices, texts_key(choice->result, target->name, NULL));
    return reverse && reverse->count * 4 >= choice->count ? "often changed back" : NULL;
}

static void write_target(GString *steps, GString *left_out, const Recipe *self, const RecipeTarget *target,
                         uint64_t least_count)
{
    const Choice *choice = commonest(target);
    const char *why_not = objection(self, target, choice);
    if (choice->count < least_count)
        return;
    terminal_line(why_not ? left_out : steps, "  # %s -> %s: %" PRIu64 " of %" PRIu64 "%s%s", target->name,
                  choice->result, choice->count, target->count, why_not ? ", " : "", why_not ? why_not : "");
    if (!why_not)
        g_string_append(steps, choice->steps);
}

void recipe_write(GString *out, const Recipe *self, uint64_t least_count)
{
    g_autoptr(GString) steps = g_string_new(NULL);
    g_autoptr(GString) left_out = g_string_new(NULL);
    /* Types go last, because the methods' patterns name the old ones. */
    FOR_EACH (target, self->methods)
        write_target(steps, left_out, self, *target, least_count);
    FOR_EACH (target, self->types)
        write_target(steps, left_out, self, *target, least_count);

    g_string_append(
        out,
        "# Review each step: it applies everywhere, though the history may have changed only some uses.\n"
        "---\n"
        "type: specs.openrewrite.org/v1beta/recipe\n"
        "name: refminer.MinedChanges\n"
        "displayName: Changes mined by refminer\n"
        "description: Repeats the renames, argument changes and type changes found in a history.\n");
    g_string_append_printf(out, "recipeList:%s\n%s", steps->len ? "" : " []", steps->str);
    if (left_out->len)
        g_string_append_printf(out, "\n# Left out:\n%s", left_out->str);
    if (self->inexpressible)
        g_string_append_printf(out, "\n# Mappings that change no method of a known type: %" PRIu64 "\n",
                               self->inexpressible);
}
