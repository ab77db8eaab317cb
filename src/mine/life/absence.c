#include "mine/life/absence.h"

#include "source/path_memo.h"

typedef struct AbsenceSearch {
    Miner *miner;
    Arena *arena;
    const Sighting *sighting;
    LivingElement element; /* as it was put back */
    PathMemo paths;
    Error *error;
    /* These describe the commit that the search has reached. */
    ContentId commit;
    const char *path;
    Entry file;     /* zeroed where nothing is at the path */
    Sighting class; /* zeroed where the file lacks it */
    ElementId element_id, class_id;
} AbsenceSearch;

typedef struct Version {
    Commit commit;
    Snapshot *snapshot;
    Entry file;
} Version;

static bool find_version(Version *out, AbsenceSearch *self, Arena *scratch, ContentId id)
{
    if (!commit_read(&out->commit, scratch, self->miner->repo, id, self->error))
        return false;
    out->snapshot = snapshot_of_tree(scratch, self->miner->repo, out->commit.tree);
    return path_memo_find(&out->file, &self->paths, out->snapshot, self->path, self->error);
}

static bool is_same_file(Entry a, Entry b)
{
    return a.path && b.path ? id_equal(a.id, b.id) : a.path == b.path;
}

/* As for `git log`, a merge that took the file from one parent leads there. */
static bool choose_parent(Version *out, AbsenceSearch *self, Arena *scratch, IdList parents)
{
    FOR_EACH (id, parents) {
        Version parent;
        if (!find_version(&parent, self, scratch, *id))
            return false;
        const bool is_same = is_same_file(parent.file, self->file);
        if (is_same || id == parents.items)
            *out = parent;
        if (is_same)
            break;
    }
    return true;
}

/* The class may have been renamed or moved while it lacked the element. */
static bool follow_class(Sighting *out, AbsenceSearch *self, const Version *child, const Version *parent)
{
    const Inheritance inheritance = {
        self->miner, {parent->snapshot, child->snapshot}, .element = &self->class};
    Forebear class = {0};
    for (Reach reach = REACH_NAMESAKES; reach <= REACH_ALL && !class.sighting.name; reach++)
        if (!forebear_find(&class, self->arena, &inheritance, reach, self->error))
            return false;
    *out = class.sighting;
    return true;
}

/* A method of an anonymous class is known only by its place in an identical member. */
static Forebear last_version(const AbsenceSearch *self, const SourceFile *file)
{
    const Member *member = element_in_file(file, self->element_id);
    if (!member || (element_is_nested(self->element) && member->hash != self->element.member->hash))
        return (Forebear){0};
    const LivingElement earlier = sighted_in(self->sighting, member);
    return (Forebear){.sighting = sighting_of(self->arena, earlier, self->file.id),
                      .edits = edits_between(earlier, self->element, false)};
}

/* `moved_class` is zeroed unless the class had another file. */
static bool read_class(Forebear *out, AbsenceSearch *self, Snapshot *snapshot, const Sighting *moved_class)
{
    FileSet *files = file_set_new(self->miner->reader);
    const SourceFile *file;
    const bool ok = read_version(&file, files, snapshot, &self->file, NULL, self->error);
    if (ok && moved_class->name) {
        const Type *type = sighted_element(moved_class, file).member->owner;
        self->class_id = element_id(&type->header);
        self->element_id = element_id_in(type, self->element.member);
    }
    if (ok) {
        const Member *header = element_in_file(file, self->class_id);
        self->class = header ? sighting_of(self->arena, element_of(header), self->file.id) : (Sighting){0};
        *out = last_version(self, file);
    }
    file_set_free(files);
    return ok;
}

static bool step_back(Absence *out, bool *is_done, AbsenceSearch *self, Arena *scratch)
{
    Version child, parent = {0};
    if (!find_version(&child, self, scratch, self->commit))
        return false;
    *is_done = child.commit.is_boundary || !child.commit.parents.count;
    if (*is_done)
        return true;
    if (!choose_parent(&parent, self, scratch, child.commit.parents))
        return false;
    out->remover = self->commit;
    out->time = child.commit.time;
    out->holder = self->commit = parent.commit.id;
    if (is_same_file(parent.file, self->file))
        return true;
    Sighting moved_class = {0};
    if (!parent.file.path && self->class.name && !follow_class(&moved_class, self, &child, &parent))
        return false;
    self->file = moved_class.name ? moved_class.file : parent.file;
    self->path = self->file.path ? self->file.path : self->path;
    self->class = (Sighting){0};
    if (self->file.path && !read_class(&out->last, self, parent.snapshot, &moved_class))
        return false;
    *is_done = out->last.sighting.name;
    return true;
}

static bool search(Absence *out, AbsenceSearch *self)
{
    bool ok = true;
    for (bool is_done = false; ok && !is_done;) {
        Arena scratch = {0};
        ok = step_back(out, &is_done, self, &scratch);
        arena_release(&scratch);
    }
    arena_release(&self->paths.arena);
    return ok;
}

bool absence_find(Absence *out, Arena *arena, Miner *miner, const Commit *commit, const Sighting *element,
                  Error *error)
{
    *out = (Absence){0};
    FileSet *files = file_set_new(miner->reader);
    const SourceFile *file;
    bool ok = read_version(&file, files, snapshot_of_tree(arena, miner->repo, commit->tree), &element->file,
                           NULL, error);
    if (ok) {
        AbsenceSearch self = {miner,
                              arena,
                              element,
                              sighted_element(element, file),
                              .error = error,
                              .commit = commit->id,
                              .path = element->file.path,
                              .file = element->file};
        self.element_id = element_id(self.element.member);
        self.class_id = element_id(&self.element.member->owner->header);
        ok = search(out, &self);
    }
    file_set_free(files);
    const bool is_reverted = commit->claims_to_revert && id_equal(*commit->claims_to_revert, out->remover);
    /* One that the parent has is a namesake, which the comparison has paired with another element. */
    if (!ok || id_equal(out->remover, commit->id) || (!is_reverted && (out->last.edits & (1U << EDIT_BODY))))
        *out = (Absence){0};
    return ok;
}
