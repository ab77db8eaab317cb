#include "source/selection.h"

#include "source/change.h"

bool change_has(const Change *self, Wanted wanted)
{
    return self->source_files.count > 0 || self->unread.count > 0 ||
           (wanted == WANT_CODE_OR_BUILD_FILE && self->build_files.count > 0);
}

static bool snapshot_has(Snapshot *snapshot, const PathFilter *filter, Wanted wanted)
{
    Arena scratch = {0};
    Change all;
    Error told_later;
    bool found = !change_between(&all, &scratch, NULL, snapshot, filter, &told_later) ||
                 all.source_files.count > 0 ||
                 (wanted == WANT_CODE_OR_BUILD_FILE && all.build_files.count > 0);
    /* A link or a submodule that did not change does not count: nothing would be read in it. */
    FOR_EACH (unread, all.unread)
        found = found || unread->is_file;
    arena_release(&scratch);
    return found;
}

bool sides_have(const Change *self, const PathFilter *filter, Wanted wanted)
{
    return (filter == self->filter && change_has(self, wanted)) ||
           snapshot_has(self->after, filter, wanted) || snapshot_has(self->before, filter, wanted);
}

bool refuse_selection(const char *where, Error *error)
{
    return error_set(error,
                     "--include and --exclude leave no source file %s; a glob with a slash starts at the "
                     "project's root",
                     where);
}
