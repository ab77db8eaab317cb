/* Packages and source roots, read off the classes that left them. A package has moved only if its folder
 * is gone, which the new snapshot tells even where no other file of it has changed. */
#include "detect/refactorings/families.h"

#include <glib.h>
#include <string.h>

/* The classes that went from one package, or one source root, to another. */
typedef struct PackageMove {
    const char *name[2];
    ClassList classes; /* old ones */
    uint32_t files;
    bool target_is_new;
} PackageMove;

typedef LIST(PackageMove *) MigrationList;

typedef struct Migrations {
    MigrationList all;
    Table by_names;
    Table by_name[2];
} Migrations;

typedef struct Survey {
    Detector *detector;
    Table folders[2]; /* by path: whether the snapshot has it */
    Migrations packages, roots;
} Survey;

static bool has_folder(Survey *self, Side side, const char *path, size_t length)
{
    static const bool answers[] = {false, true};
    Arena *arena = self->detector->arena;
    const uint64_t key = hash_bytes(path, length);
    const bool *known = table_first(&self->folders[side], key);
    if (!known) {
        const Change *change = self->detector->comparison->change;
        Entry entry;
        known =
            &answers[!length || snapshot_find(&entry, arena, side == BEFORE ? change->before : change->after,
                                              arena_text(arena, path, length))];
        table_add(&self->folders[side], arena, key, known);
    }
    return *known;
}

static size_t parent_length(const char *text, size_t length, char separator)
{
    while (length && text[length - 1] != separator)
        length--;
    return length ? length - 1 : 0;
}

static size_t folder_length(const SourceFile *file)
{
    return parent_length(file->path, strlen(file->path), '/');
}

/* A file that its path names is in the package of its folder. */
static size_t package_length(const SourceFile *file)
{
    const size_t length = strlen(file->package.text);
    return file->language->package_of_path ? parent_length(file->package.text, length, '.') : length;
}

/* The outermost folder is taken for a source root, but it was a package if `shop/cart.py` became
 * `src/shop/cart.py`. */
static bool starts_with_package(const SourceFile *file, const SourceFile *other)
{
    if (!file->language->package_of_path)
        return false;
    Arena scratch = {0};
    const char *whole =
        file->language->package_of_path(&scratch, arena_format(&scratch, "src/%s", file->path));
    const bool found = g_str_equal(whole, other->package.text);
    arena_release(&scratch);
    return found;
}

bool keeps_package(const SourceFile *old, const SourceFile *new)
{
    return name_equal(old->package, new->package) || starts_with_package(old, new) ||
           starts_with_package(new, old);
}

/* Shortens both texts by their last part if it is the same, and neither has only that one. */
static bool drop_common_part(const char *const text[2], size_t length[2], char separator)
{
    const size_t old = parent_length(text[BEFORE], length[BEFORE], separator);
    const size_t new = parent_length(text[AFTER], length[AFTER], separator);
    if (!old || !new || length[BEFORE] - old != length[AFTER] - new ||
        memcmp(text[BEFORE] + old, text[AFTER] + new, length[AFTER] - new) != 0)
        return false;
    length[BEFORE] = old;
    length[AFTER] = new;
    return true;
}

static PackageMove *join(Migrations *self, Arena *arena, Class *class, const char *const text[2],
                         const size_t length[2])
{
    const Name names[2] = {name_new(arena, text[BEFORE], length[BEFORE]),
                           name_new(arena, text[AFTER], length[AFTER])};
    const uint64_t key = rename_key(names[BEFORE].hash, names[AFTER].hash);
    PackageMove *migration = table_first(&self->by_names, key);
    if (!migration) {
        migration = ARENA_NEW(arena, PackageMove);
        *migration = (PackageMove){.name = {names[BEFORE].text, names[AFTER].text}};
        table_add(&self->by_names, arena, key, migration);
        LIST_PUSH(arena, &self->all, migration);
    }
    const ClassList classes = migration->classes;
    migration->files += !classes.count || classes.items[classes.count - 1]->type->file != class->type->file;
    LIST_PUSH(arena, &migration->classes, class);
    return migration;
}

/* The move is named by the outermost package that is gone: `a.b.util` to `a.c.util` is `a.b` to `a.c`,
 * unless `a.b` lives on. */
static void survey_package(Survey *self, Class *class)
{
    const SourceFile *old = class->type->file;
    const SourceFile *new = class->partner->type->file;
    const char *const packages[2] = {old->package.text, new->package.text};
    const size_t whole = package_length(old);
    size_t length[2] = {whole, package_length(new)};
    const size_t folders[2] = {folder_length(old), folder_length(new)};
    if (!length[BEFORE] || !length[AFTER] || has_folder(self, AFTER, old->path, folders[BEFORE]))
        return;
    for (size_t outer[2] = {length[BEFORE], length[AFTER]}; drop_common_part(packages, outer, '.');) {
        const size_t dropped = whole - outer[BEFORE];
        if (dropped >= folders[BEFORE] || has_folder(self, AFTER, old->path, folders[BEFORE] - dropped))
            break;
        memcpy(length, outer, sizeof length);
    }
    PackageMove *migration = join(&self->packages, self->detector->arena, class, packages, length);
    migration->target_is_new |= !has_folder(self, BEFORE, new->path, folders[AFTER]);
}

static bool lies_in_package(const SourceFile *file)
{
    g_autofree char *folder = g_strdelimit(g_strndup(file->path, folder_length(file)), "/", '.');
    g_autofree char *package = g_strndup(file->package.text, package_length(file));
    return g_str_has_suffix(folder, package);
}

/* A file that only went into its package's folder, or out of it, has kept its root. */
static void survey_root(Survey *self, Class *class)
{
    const SourceFile *old = class->type->file;
    const SourceFile *new = class->partner->type->file;
    size_t length[2] = {folder_length(old), folder_length(new)};
    if (has_folder(self, AFTER, old->path, length[BEFORE]) || lies_in_package(old) != lies_in_package(new))
        return;
    const char *const paths[2] = {old->path, new->path};
    while (drop_common_part(paths, length, '/')) {
    }
    join(&self->roots, self->detector->arena, class, paths, length);
}

static void locate_classes(Detector *self, Finding *finding, const PackageMove *migration)
{
    FOR_EACH (class, migration->classes) {
        locate_class(self, finding, *class, "original type declaration");
        locate_class(self, finding, (*class)->partner, "moved type declaration");
    }
}

static void detect_single(Detector *self, RefactoringType type, const PackageMove *migration)
{
    const char *const *name = migration->name;
    Finding *finding = finding_add(self, type, "%s to %s", name[BEFORE], name[AFTER]);
    finding->before.name = name[BEFORE];
    finding->after.name = name[AFTER];
    locate_classes(self, finding, migration);
}

/* `parts` share their package on `side`. */
static void detect_group(Detector *self, Side side, PointerList parts)
{
    const PackageMove *first = parts.items[0];
    TextList names = {0};
    FOR_EACH (part, parts)
        LIST_PUSH(self->arena, &names, ((const PackageMove *)*part)->name[other_side(side)]);
    LIST_SORT(&names, texts_compare);
    const char *many = list_text(self->arena, names);
    Finding *finding = side == BEFORE ? finding_add(self, SPLIT_PACKAGE, "%s to %s", first->name[side], many)
                                      : finding_add(self, MERGE_PACKAGE, "%s to %s", many, first->name[side]);
    (side == BEFORE ? &finding->before : &finding->after)->name = first->name[side];
    FOR_EACH (part, parts)
        locate_classes(self, finding, *part);
}

static bool have_same_parent(const char *a, const char *b)
{
    const size_t length = parent_length(a, strlen(a), '.');
    return length == parent_length(b, strlen(b), '.') && memcmp(a, b, length) == 0;
}

/* A folder's last class has only moved itself if it joins an old package, or if its own lives on under
 * another source root. */
static bool is_whole_package(const Detector *self, const PackageMove *migration)
{
    const SourceFile *file = migration->classes.items[0]->partner->type->file;
    return migration->files > 1 ||
           (migration->target_is_new &&
            !resolver_has_package(self->comparison->resolver[AFTER], file, migration->name[BEFORE]));
}

static void detect_package_moves(Detector *self, Migrations *packages)
{
    MigrationList whole = {0};
    FOR_EACH (each, packages->all) {
        if (!is_whole_package(self, *each))
            continue;
        LIST_PUSH(self->arena, &whole, *each);
        for (Side side = BEFORE; side <= AFTER; side++)
            table_add(&packages->by_name[side], self->arena, name_of((*each)->name[side]).hash, *each);
    }
    FOR_EACH (each, whole) {
        const char *const *name = (*each)->name;
        bool grouped = false;
        for (Side side = BEFORE; side <= AFTER; side++) {
            const PointerList parts = table_all(&packages->by_name[side], name_of(name[side]).hash);
            grouped |= parts.count > 1;
            if (parts.count > 1 && parts.items[0] == *each)
                detect_group(self, side, parts);
        }
        if (!grouped)
            detect_single(self, have_same_parent(name[BEFORE], name[AFTER]) ? RENAME_PACKAGE : MOVE_PACKAGE,
                          *each);
    }
}

void detect_packages(Detector *self)
{
    Survey survey = {.detector = self};
    FOR_EACH (each, self->comparison->classes[BEFORE]) {
        Class *class = *each;
        if (class->outer || !class->partner || class->partner->outer)
            continue;
        const SourceFile *old = class->type->file;
        const SourceFile *new = class->partner->type->file;
        if (folder_length(old) == folder_length(new) && memcmp(old->path, new->path, folder_length(old)) == 0)
            continue;
        const bool same_package = package_length(old) == package_length(new) &&
                                  memcmp(old->package.text, new->package.text, package_length(old)) == 0;
        (same_package || keeps_package(old, new) ? survey_root : survey_package)(&survey, class);
    }
    detect_package_moves(self, &survey.packages);
    FOR_EACH (root, survey.roots.all)
        detect_single(self, MOVE_SOURCE_FOLDER, *root);
}
