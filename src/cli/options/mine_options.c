#include "cli/options/mine_options.h"
#include "base/machine.h"
#include "view/check/reviewed.h"

const Option report_format_option = FORMAT_OPTION("text|json|jsonl|csv|markdown");
const Option merges_option = {
    .name = "merges",
    .kind = OPTION_CHOICE,
    .value = MERGE_POLICY_NAMES,
    .help = "Skip merges (the default of mine), compare them with their first parent (the default of show "
            "and of --first-parent), or "
            "report only what was done in the merge itself.",
};
const Option strict_option = {
    .name = "strict",
    .help = "Exit with status 3 if a commit is partial, or skipped for another reason than being a merge.",
};
const Option explain_option = {
    .name = "explain",
    .help = "Show the pairs and clues behind each refactoring, and the candidates that were dropped.",
};
const Option accept_option = {
    .name = "accept",
    .kind = OPTION_PATH,
    .value = "FILE",
    .help = "Leave out the entries that were reviewed: FILE has their ids, one a line, or is the JSON of an "
            "earlier check.",
    .repeats = true,
};
const Option allow_option = {
    .name = "allow",
    .kind = OPTION_REFACTORING,
    .value = "TYPE",
    .help = "Accept refactorings of this type though they can alter behaviour, as in 'Change Variable Type'.",
    .repeats = true,
};
const Option stats_option = {
    .name = "stats",
    .help = "Show where the time and the memory went, on standard error.",
};

static const Option file_size_option = {
    .name = "max-file-size",
    .kind = OPTION_NUMBER,
    .value = "BYTES",
    .help = "Leave out larger source files; 16M by default.",
    .least = 1,
};
static const Option member_size_option = {
    .name = "max-member-size",
    .kind = OPTION_NUMBER,
    .value = "BYTES",
    .help = "Leave out larger bodies and initializers; 512K by default.",
    .least = 1,
};
static const Option depth_option = {
    .name = "max-depth",
    .kind = OPTION_NUMBER,
    .value = "N",
    .help = "Leave out code that is nested more deeply; 1500 by default.",
    .least = 1,
};
static const Option work_option = {
    .name = "max-work",
    .kind = OPTION_NUMBER,
    .value = "STEPS",
    .help = "Stop matching a commit after this many steps; 400000000 by default.",
    .least = 1,
};
const Option memory_option = {
    .name = "max-memory",
    .kind = OPTION_NUMBER,
    .value = "BYTES",
    .help = "The memory for one commit, or for the pairs of --across; by default 4G, or a third of what the "
            "process may use.",
    .least = 1,
};

const OptionGroup report_group = {
    "Output",
    OPTIONS(&output_option, &report_format_option, &explain_option, &project_option, &no_authors_option,
            &strict_option, &stats_option, &quiet_option, &jobs_option),
};
const OptionGroup selection_group = {
    "What to read and report",
    OPTIONS(&type_option, &min_confidence_option, &language_option, &include_option, &exclude_option,
            &encoding_option),
};
const OptionGroup limits_group = {
    "Limits (passing one makes the commit partial, or failed for memory)",
    OPTIONS(&file_size_option, &member_size_option, &depth_option, &work_option, &memory_option),
};

static bool check_encoding(const char *name, Error *error)
{
    g_autofree char *converted = *name ? g_convert("", 0, "UTF-8", name, NULL, NULL, NULL) : NULL;
    return converted || error_set(error, "unknown encoding '%s'; 'iconv -l' lists the known ones", name);
}

/* The rest is for caches, the text of the report, and what a meter does not count. */
uint64_t choose_memory(const Arguments *arguments)
{
    const uint64_t share = usable_memory() / 3;
    return option_number(arguments, &memory_option, MIN(share, DEFAULT_LIMITS.memory));
}

bool read_mine_options(MineOptions *out, const Arguments *arguments, Error *error)
{
    const char *merges = option_text(arguments, &merges_option);
    *out = (MineOptions){
        .analysis.limits =
            {
                .file_size = option_number(arguments, &file_size_option, DEFAULT_LIMITS.file_size),
                .member_size = option_number(arguments, &member_size_option, DEFAULT_LIMITS.member_size),
                .depth = option_number(arguments, &depth_option, DEFAULT_LIMITS.depth),
                .work = option_number(arguments, &work_option, DEFAULT_LIMITS.work),
                .memory = choose_memory(arguments),
            },
        .analysis.explain = option_given(arguments, &explain_option),
        .min_confidence = option_fraction(arguments, &min_confidence_option, 0),
        .encoding = option_text(arguments, &encoding_option),
        .include = option_texts(arguments, &include_option),
        .exclude = option_texts(arguments, &exclude_option),
        .filter = choose_filter(arguments),
        .no_authors = option_given(arguments, &no_authors_option),
        .merges = merges ? (MergePolicy)option_choice_index(&merges_option, merges) : MERGES_SKIP,
    };
    TextList names = option_texts(arguments, &type_option);
    out->selects_types = names.count > 0;
    FOR_EACH (name, names) {
        RefactoringType type = 0;
        if (refactoring_named(&type, *name))
            out->types[type] = true;
    }
    return !out->encoding || check_encoding(out->encoding, error);
}

bool read_check_options(CheckOptions *out, const Arguments *arguments, const Limits *limits, Error *error)
{
    *out = (CheckOptions){.limits = *limits};
    const TextList allowed = option_texts(arguments, &allow_option);
    FOR_EACH (name, allowed) {
        RefactoringType type = 0;
        if (refactoring_named(&type, *name))
            out->allowed[type] = true;
    }
    const TextList paths = option_texts(arguments, &accept_option);
    FOR_EACH (path, paths)
        if (!read_reviewed_ids(&out->reviewed, arguments->arena, *path, error))
            return false;
    return true;
}
