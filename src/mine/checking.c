#include "mine/checking.h"

#include "source/selection.h"

static bool reach_verdict(Verdict *out, Arena *arena, const CheckRequest *request, const Change *change,
                          Error *error)
{
    SourceReader *reader =
        reader_new(change->filter->languages, &(ReaderOptions){.limits = request->options->limits,
                                                               .encoding = request->mining->encoding,
                                                               .cache_bytes = SIZE_MAX});
    const bool read = check_change(out, arena, reader, change, request->options, error);
    reader_free(reader);
    return read;
}

/* Each glob must count by itself, or a mistyped one would pass its part of the project unread. */
static bool has_code_to_read(const Change *change, Arena *arena, const MineOptions *mining, Error *error)
{
    FOR_EACH (glob, mining->include) {
        const PathFilter alone =
            path_filter_with(arena, mining->filter, (TextList){glob, 1, 1}, (TextList){0});
        if (!sides_have(change, &alone, WANT_CODE))
            return error_set(error, "--include '%s' matches no source file on either side", *glob);
    }
    if (path_filter_selects(change->filter))
        return sides_have(change, change->filter, WANT_CODE) || refuse_selection("on either side", error);
    return sides_have(change, change->filter, WANT_CODE_OR_BUILD_FILE) ||
           error_set(error, "neither side has a source file, so there is nothing to check");
}

/* `git commit` records what is staged, so a work tree that passes is not enough. */
static bool check_staged(Verdict *verdict, Arena *arena, const CheckRequest *request, Error *error)
{
    if (!request->staged || verdict->unexplained.count)
        return true;
    Change change;
    Verdict staged;
    if (!change_between(&change, arena, request->change->before, request->staged, &request->mining->filter,
                        error) ||
        !reach_verdict(&staged, arena, request, &change, error))
        return false;
    FOR_EACH (entry, staged.unexplained)
        entry->detail = arena_format(arena, "%s%sit is staged, and the work tree differs",
                                     entry->detail ? entry->detail : "", entry->detail ? "; " : "");
    if (staged.unexplained.count || !request->change->source_files.count)
        *verdict = staged;
    return true;
}

bool check_sides(Verdict *out, Arena *arena, const CheckRequest *request, Error *error)
{
    return has_code_to_read(request->change, arena, request->mining, error) &&
           reach_verdict(out, arena, request, request->change, error) &&
           check_staged(out, arena, request, error);
}
