#include "cli/mining/mining.h"
#include "cli/mining/progress.h"
#include "view/api/guide_output.h"

static const Option format_option = FORMAT_OPTION("text|json|markdown");
static const Option fail_option = {
    .name = "fail-on-break",
    .help = "Exit with status 1 if a change can break code that uses the old release.",
};

static void show_progress(void *progress, uint32_t done, uint32_t total)
{
    progress_show(progress, done, total);
}

static bool make_guide(Guide *out, GuideTitle *title, const Arguments *arguments, Error *error)
{
    MineOptions mining;
    Progress progress = progress_new(!option_given(arguments, &quiet_option));
    RouteRequest request = {.options = &mining,
                            .jobs = choose_jobs(arguments),
                            .show_progress = show_progress,
                            .context = &progress};
    bool ok = read_mine_options(&mining, arguments, error) &&
              (request.repo = open_repository(arguments, NULL, error));
    for (Side side = BEFORE; ok && side <= AFTER; side++) {
        title->revision[side] = arguments->operands.items[1 + side];
        ok = revision_resolve(&request.ends[side], request.repo, title->revision[side], error);
        title->commit[side] = request.ends[side];
    }
    if (ok) {
        title->project = repo_name(request.repo, arguments->arena);
        title->origin = origin_new(arguments->arena, repo_origin(request.repo, arguments->arena));
        ok = guide_make(out, arguments->arena, &request, error);
    }
    progress_clear(&progress);
    repo_free(request.repo);
    return ok;
}

static ExitStatus run_api(const Arguments *arguments, Error *error)
{
    Format format = FORMAT_TEXT;
    Guide guide;
    GuideTitle title = {0};
    if (!choose_format(&format, arguments, &format_option, error) ||
        !make_guide(&guide, &title, arguments, error))
        return STATUS_UNUSABLE;
    const bool gates = option_given(arguments, &fail_option);
    if (gates && !guide.breaking && guide.unread.count) {
        error_set(error, "cannot tell whether the API breaks, as %s changed: %s; --exclude leaves a file out",
                  guide.unread.items[0].path, guide.unread.items[0].reason);
        return STATUS_UNUSABLE;
    }
    const char *path = option_text(arguments, &output_option);
    g_autoptr(GString) text = g_string_new(NULL);
    guide_write(text, arguments->arena, &guide, &title, format, choose_colour(arguments));
    if (!write_result(path, text, error))
        return STATUS_UNUSABLE;
    FOR_EACH (note, guide.unread)
        tell_user("warning: %s changed, and is left out: %s", note->path, note->reason);
    FOR_EACH (warning, guide.warnings)
        tell_user("warning: %s", *warning);
    if (!option_given(arguments, &quiet_option) && (path || format != FORMAT_TEXT))
        tell_user("%s", guide_summary(arguments->arena, &guide));
    if (gates && !guide.breaking && guide.uncertain) {
        error_set(error,
                  "cannot tell whether the API breaks, as that depends on a new supertype from outside the "
                  "project; look there, then leave the class's file out with --exclude");
        return STATUS_UNUSABLE;
    }
    return gates && guide.breaking ? STATUS_GATE_FAILED : STATUS_DONE;
}

const Command api_command = {
    .name = "api",
    .operands = "REPO OLD NEW",
    .names_no_files = true,
    .least_operands = 3,
    .most_operands = 3,
    .summary = "Show what became of the public API between two releases",
    .description =
        "It lists each public or protected class, method and field that is gone, changed or new, with its "
        "successor and the commits that did it. Tests are left out.\n\n"
        "OLD and NEW are revisions. REPO is a folder, or an address that git can clone.",
    .examples = EXAMPLES({"refminer api . v1.0 v2.0 -o MIGRATING.md", "A migration guide."},
                         {"refminer api . v2.0 HEAD --fail-on-break --exclude internal",
                          "Fail if the next release would break its users."}),
    .groups =
        OPTION_GROUPS(&(const OptionGroup){"What to read", OPTIONS(&language_option, &include_option,
                                                                   &exclude_option, &encoding_option)},
                      &(const OptionGroup){"Output", OPTIONS(&output_option, &format_option, &fail_option,
                                                             &quiet_option, &jobs_option)},
                      &limits_group),
    .run = run_api,
};
