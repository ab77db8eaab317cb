#include "report/json/header_json.h"

#include "base/version.h"
#include "report/json/emitter.h"
#include "report/json/selection_json.h"

static void emit_limit(Emitter *out, const char *key, uint64_t value, uint64_t usual)
{
    if (value != usual)
        emit_integer(out, key, (int64_t)MIN(value, INT64_MAX));
}

static void emit_options(Emitter *out, const MineOptions *options)
{
    emit_object(out, "options");
    if (options->selects_types) {
        emit_list(out, "types");
        for (RefactoringType type = 0; type < REFACTORING_TYPE_COUNT; type++)
            if (options->types[type])
                emit_text(out, NULL, refactoring_name(type));
        emit_list_end(out);
    }
    if (options->min_confidence > 0)
        emit_tree(out, "minConfidence", json_real(options->min_confidence));
    emit_flag(out, "explain", options->analysis.explain);
    if (options->include.count > 0)
        emit_texts(out, "include", options->include);
    if (options->exclude.count > 0)
        emit_texts(out, "exclude", options->exclude);
    emit_text_if_given(out, "encoding", options->encoding);
    g_auto(GStrv) policies = g_strsplit(MERGE_POLICY_NAMES, "|", -1);
    if (options->merges != MERGES_SKIP)
        emit_text(out, "merges", policies[options->merges]);
    emit_flag(out, "across", options->across);
    emit_flag(out, "noAuthors", options->no_authors);
    const Limits *limits = &options->analysis.limits;
    emit_limit(out, "maxFileSize", limits->file_size, DEFAULT_LIMITS.file_size);
    emit_limit(out, "maxMemberSize", limits->member_size, DEFAULT_LIMITS.member_size);
    emit_limit(out, "maxDepth", limits->depth, DEFAULT_LIMITS.depth);
    emit_limit(out, "maxWork", limits->work, DEFAULT_LIMITS.work);
    emit_object_end(out);
}

bool header_names_root(const char *origin, const RunPlan *plan)
{
    return plan->repo && !*origin && !plan->options.analysis.refactorings_only;
}

static void emit_root(Emitter *out, const RunPlan *plan)
{
    IdList tips = plan->selection ? plan->selection->tips : plan->history;
    const CommitResult *change = &plan->identity;
    const ContentId *tip = tips.count > 0   ? tips.items
                           : change->commit ? &change->commit->id
                                            : change->parent;
    ContentId root;
    if (tip && history_root(&root, plan->repo, *tip))
        emit_text(out, "root", id_text(root).text);
}

json_t *header_json(const char *project, const char *origin, const RunPlan *plan)
{
    Emitter out = {0};
    emit_object(&out, NULL);
    emit_integer(&out, "schema", REPORT_SCHEMA);
    emit_tree(&out, "tool", json_pack("{ssss}", "name", "refminer", "version", REFMINER_VERSION));
    emit_text(&out, "project", project);
    if (*origin)
        emit_text(&out, "repository", origin);
    if (header_names_root(origin, plan))
        emit_root(&out, plan);
    emit_list(&out, "languages");
    FOR_EACH (language, *plan->options.filter.languages)
        emit_text(&out, NULL, (*language)->name);
    emit_list_end(&out);
    emit_options(&out, &plan->options);
    if (plan->selection)
        emit_selection(&out, plan->selection, plan->options.merges);
    emit_object_end(&out);
    return out.tree;
}

MineOptions options_of_header(const json_t *header)
{
    const json_t *options = json_object_get(header, "options");
    const json_t *types = json_object_get(options, "types");
    MineOptions read = {.across = json_is_true(json_object_get(options, "across")),
                        .selects_types = types != NULL};
    for (size_t i = 0; i < json_array_size(types); i++) {
        const char *name = json_string_value(json_array_get(types, i));
        RefactoringType type = 0;
        if (name && refactoring_named(&type, name))
            read.types[type] = true;
    }
    return read;
}
