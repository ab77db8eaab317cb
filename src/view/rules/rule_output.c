#include "view/rules/rule_output.h"

#include "report/json/json.h"
#include "study/rules/spelling.h"
#include "view/totals/totals.h"

#include <inttypes.h>

enum {
    MOST_EXAMPLES = 3,
    MOST_NAMES = 4, /* in a line of text */
};

static const char *const form_names[] = {
    [RULE_COMPLETE] = "complete",
    [RULE_OPEN] = "open",
    [RULE_LITERAL] = "literal",
};

TextList tally_names(const Tally *tally, Arena *arena)
{
    TextList names = {0};
    FOR_EACH (entry, *tally)
        LIST_PUSH(arena, &names, entry->name);
    return names;
}

static const char *condition_text(HoleCondition condition, Arena *arena)
{
    return arena_format(arena, "$%c %s with a %s", 'A' + condition.hole,
                        condition.is_negated ? "does not start" : "starts",
                        condition.start == STARTS_WITH_STRING ? "string" : "number");
}

const char *rule_condition_text(const RewriteRule *rule, Arena *arena)
{
    const char *text = rule->condition.start ? condition_text(rule->condition, arena) : NULL;
    FOR_EACH (further, rule->precautions)
        text = arena_format(arena, "%s and %s", text, condition_text(*further, arena));
    return text;
}

const char *rule_evidence_text(const RewriteRule *rule, Arena *arena)
{
    const Support *support = &rule->support;
    return arena_format(
        arena, "%s in %s of %s%s; %s%s%s", counted(arena, support->count, "instance"),
        counted(arena, support->commits.count, "commit"),
        joined(arena, support_projects(support, arena), ", "), scopes_text(support->by_scope, arena),
        rule->contradictions ? counted(arena, rule->contradictions, "contradiction") : "no contradiction",
        rule->exceptions ? arena_format(arena, ", %" PRIu64 " by narrower rules", rule->exceptions) : "",
        rule->left_alone ? arena_format(arena, "; %s left alone", counted(arena, rule->left_alone, "call"))
                         : "");
}

static void emit_examples(Emitter *out, const char *key, RuleInstanceList instances)
{
    emit_list(out, key);
    FOR_EACH (each, instances) {
        const RuleInstance *instance = *each;
        emit_object(out, NULL);
        emit_text(out, "before", instance->written_before);
        emit_text(out, "after", instance->after);
        emit_text(out, "project", instance->first->run->project);
        emit_text(out, "sha1", instance->first->sha);
        if (instance->path) {
            emit_text(out, "filePath", instance->path);
            emit_integer(out, "startLine", instance->line);
        }
        emit_object_end(out);
    }
    emit_list_end(out);
}

static json_t *rule_json(const void *rules, uint32_t index)
{
    const RewriteRule *rule = ((const RewriteRule *const *)rules)[index];
    Arena arena = {0};
    Emitter out = {0};
    emit_object(&out, NULL);
    emit_text(&out, "before", rule->before);
    emit_text(&out, "after", rule->after);
    emit_text(&out, "language", rule->language);
    emit_text(&out, "condition", rule_condition_text(rule, &arena));
    emit_text(&out, "form", form_names[rule->form]);
    emit_integer(&out, "instances", (int64_t)rule->support.count);
    emit_integer(&out, "contradictions", (int64_t)rule->contradictions);
    emit_integer(&out, "exceptions", (int64_t)rule->exceptions);
    emit_integer(&out, "leftAlone", (int64_t)rule->left_alone);
    emit_text(&out, "doubt", rule_doubt(rule));
    emit_tree(&out, "scopes", scopes_json(rule->support.by_scope));
    emit_texts(&out, "commits", support_shas(&rule->support, &arena));
    emit_texts(&out, "projects", support_projects(&rule->support, &arena));
    emit_object(&out, "imports");
    emit_texts(&out, "before", tally_names(&rule->imports[0], &arena));
    emit_texts(&out, "after", tally_names(&rule->imports[1], &arena));
    emit_object_end(&out);
    emit_tree(&out, "classes", tally_json(&rule->owners));
    emit_tree(&out, "causes", tally_json(&rule->causes));
    emit_tree(&out, "typeChanges", tally_json(&rule->type_changes));
    RuleInstanceList examples = rule->instances;
    examples.count = MIN(examples.count, MOST_EXAMPLES);
    emit_examples(&out, "examples", examples);
    emit_examples(&out, "counterexamples", rule->counterexamples);
    emit_object_end(&out);
    arena_release(&arena);
    return out.tree;
}

static void write_table(GString *out, RewriteRuleList rules, Format format)
{
    bool csv = format == FORMAT_CSV;
    const GridColumn shared[] = {
        {csv ? "before" : "Before", CELL_CODE},
        {csv ? "after" : "After", CELL_CODE},
        {csv ? "condition" : "Condition", CELL_CODE},
        {csv ? "instances" : "Instances", CELL_NUMBER},
        {csv ? "contradictions" : "Contradictions", CELL_NUMBER},
        {csv ? "exceptions" : "By narrower rules", CELL_NUMBER},
        {csv ? "leftAlone" : "Left alone", CELL_NUMBER},
        {csv ? "commits" : "Commits", CELL_NUMBER},
        {csv ? "projects" : "Projects", CELL_TEXT},
        {csv ? "importsAfter" : "New imports", CELL_CODE},
    };
    static const GridColumn further[] = {
        {"importsBefore", CELL_CODE}, {"form", CELL_TEXT},   {"doubt", CELL_TEXT},
        {"main", CELL_NUMBER},        {"test", CELL_NUMBER}, {"generated", CELL_NUMBER},
    };
    const char *separator = csv ? "; " : ", ";
    Arena arena = {0};
    Grid grid = {.arena = &arena};
    grid_add_columns(&grid, shared, COUNT_OF(shared));
    grid_add_columns(&grid, further, csv ? COUNT_OF(further) : 0);
    FOR_EACH (each, rules) {
        const RewriteRule *rule = *each;
        grid_add(&grid, rule->before);
        grid_add(&grid, rule->after);
        grid_add(&grid, rule_condition_text(rule, &arena));
        grid_add_count(&grid, rule->support.count);
        grid_add_count(&grid, rule->contradictions);
        grid_add_count(&grid, rule->exceptions);
        grid_add_count(&grid, rule->left_alone);
        grid_add_count(&grid, support_shas(&rule->support, &arena).count);
        grid_add(&grid, joined(&arena, support_projects(&rule->support, &arena), separator));
        grid_add(&grid, joined(&arena,
                               csv ? tally_names(&rule->imports[1], &arena)
                                   : imports_to_name(&arena, rule, rule->after),
                               separator));
        if (!csv)
            continue;
        grid_add(&grid, joined(&arena, tally_names(&rule->imports[0], &arena), separator));
        grid_add(&grid, form_names[rule->form]);
        grid_add(&grid, rule_doubt(rule));
        grid_add_scopes(&grid, rule->support.by_scope);
    }
    grid_write(out, &grid, format);
    arena_release(&arena);
}

static void append_names(GString *out, Arena *arena, const char *label, const Tally *tally)
{
    TextList names = tally_names(tally, arena);
    names.count = MIN(names.count, MOST_NAMES);
    if (names.count)
        terminal_line(out, "    %s %s%s", label, joined(arena, names, ", "),
                      names.count < tally->count
                          ? arena_format(arena, " and %u more", tally->count - names.count)
                          : "");
}

static void append_text(GString *out, const RewriteRule *rule)
{
    Arena arena = {0};
    terminal_line(out, "- %s", rule->before);
    terminal_line(out, "+ %s", rule->after);
    if (rule->condition.start)
        terminal_line(out, "    where %s", rule_condition_text(rule, &arena));
    terminal_line(out, "    %s", rule_evidence_text(rule, &arena));
    const bool is_receiver =
        rule->typed_hole == 0 && g_str_has_prefix(pattern_unnegated(rule->before), "$A.");
    append_names(out, &arena,
                 is_receiver ? "on" : arena_format(&arena, "where $%c is a", 'A' + rule->typed_hole),
                 &rule->hole_types);
    append_names(out, &arena, "follows", &rule->causes);
    append_names(out, &arena, "follows the change of", &rule->type_changes);
    Tally imports = {0};
    const TextList needed = imports_to_name(&arena, rule, rule->after);
    FOR_EACH (import, needed)
        tally_add(&imports, &arena, *import, 1);
    append_names(out, &arena, "needs import", &imports);
    if (rule->contradictions > rule->exceptions && rule->counterexamples.count) {
        const RuleInstance *against = rule->counterexamples.items[0];
        terminal_line(out, "    but %s became %s", against->written_before, against->after);
    }
    arena_release(&arena);
}

void rules_write(GString *out, RewriteRuleList rules, Format format)
{
    if (format == FORMAT_JSON || format == FORMAT_JSONL) {
        write_json_items(out, format, "rules", rules.items, rules.count, rule_json);
    } else if (format != FORMAT_TEXT) {
        write_table(out, rules, format);
    } else if (!rules.count) {
        g_string_append(out, "No rules.\n");
    } else {
        FOR_EACH (rule, rules) {
            g_string_append(out, rule == rules.items ? "" : "\n");
            append_text(out, *rule);
        }
    }
}
