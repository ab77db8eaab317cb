#include "lang/jvm/packages.h"

#include "lang/jvm/jdk.h"
#include "model/language.h"
#include "source/code_scope.h"

#include <string.h>

Name jvm_join(Resolver *self, const char *container, const char *name)
{
    char *text = arena_alloc(&self->arena, strlen(container) + strlen(name) + 2);
    g_stpcpy(g_stpcpy(g_stpcpy(text, container), *container ? "." : ""), name);
    return name_of(text);
}

Meaning jvm_jdk_type(const char *qualified)
{
    const JdkType *type = jdk_type(qualified);
    return type ? (Meaning){.provenance = FROM_PLATFORM, .qualified = name_of(type->name)} : (Meaning){0};
}

/* Whether the path's first `end` bytes end in the folders that the dotted name spells. */
static bool path_spells(const char *path, size_t end, const char *name)
{
    const size_t length = strlen(name);
    if (length > end || (length < end && path[end - length - 1] != '/'))
        return false;
    for (size_t i = 0; i < length; i++)
        if (path[end - length + i] != (name[i] == '.' ? '/' : name[i]))
            return false;
    return true;
}

static size_t shared_prefix(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

static const Type *top_level_type(const SourceFile *file, Name qualified)
{
    if (file)
        FOR_EACH (type, file->types)
            if (!type->outer && name_equal(type->qualified, qualified))
                return type;
    return NULL;
}

/* Only tests are compiled against what lies among the tests. */
static size_t nearness(const char *path, const SourceFile *from)
{
    return path_is_test(path) && !path_is_test(from->path) ? 0 : 1 + shared_prefix(path, from->path);
}

static bool is_nearer(const char *path, const Type *rival, const SourceFile *from)
{
    return !rival || nearness(path, from) > nearness(rival->file->path, from);
}

typedef struct PackageSearch {
    Resolver *resolver;
    const char *package;
    PointerList files;
    Table seen;
} PackageSearch;

static bool is_kotlin(const char *path)
{
    return g_str_has_suffix(path, ".kt");
}

static void add_file(PackageSearch *self, const SourceFile *file)
{
    if (!file || !name_is(file->package, self->package) || table_first(&self->seen, pointer_key(file)))
        return;
    table_add(&self->seen, &self->resolver->arena, pointer_key(file), file);
    LIST_PUSH(&self->resolver->arena, &self->files, (void *)file);
}

static void add_folder(PackageSearch *self, const char *folder)
{
    const EntryList entries = resolver_sources_in(self->resolver, folder);
    FOR_EACH (entry, entries)
        if (is_kotlin(entry->path))
            add_file(self, resolver_read(self->resolver, entry));
}

/* Kotlin's custom lets folders leave out the start that all of a project's packages share. */
static bool may_hold_package(const char *folder, const char *package)
{
    const char *root = g_strrstr(folder, "kotlin/");
    root = root ? root : g_strrstr(folder, "java/");
    const char *below = root ? strchr(root, '/') + 1 : NULL;
    g_autofree char *spelled = below ? g_strdelimit(g_strdup(below), "/", '.') : NULL;
    return !below || g_str_has_suffix(package, spelled) || path_spells(folder, strlen(folder), package);
}

PointerList jvm_package_files(Resolver *self, const SourceFile *from, const char *package)
{
    const char *slash = strrchr(from->path, '/');
    const size_t length = slash ? (size_t)(slash - from->path) : 0;
    const bool is_astray =
        name_is(from->package, package) && (!*package || !path_spells(from->path, length, package));
    const uint64_t key = hash_combine(name_of(package).hash, is_astray ? hash_bytes(from->path, length) : 0);
    const PointerList *known = resolver_recall(self, __func__, key);
    if (known)
        return *known;
    PackageSearch search = {.resolver = self, .package = package};
    FOR_EACH (file, self->known)
        if (is_kotlin((*file)->path))
            add_file(&search, *file);
    if (is_astray)
        add_folder(&search, arena_text(&self->arena, from->path, length));
    const EntryList folders = resolver_folders_named(self, name_of(last_name(package)));
    FOR_EACH (folder, folders)
        if (may_hold_package(folder->path, package))
            add_folder(&search, folder->path);
    resolver_remember(self, __func__, key, &search.files, sizeof search.files);
    return search.files;
}

static const Type *type_in_any_file(Resolver *self, const SourceFile *from, const char *package,
                                    Name qualified)
{
    const Type *best = NULL;
    const PointerList files = jvm_package_files(self, from, package);
    FOR_EACH (file, files) {
        const Type *type = top_level_type(*file, qualified);
        best = type && is_nearer(type->file->path, best, from) ? type : best;
    }
    return best;
}

/* A type is sought in the files that are named after it. A file need not lie in its package's folder, but
 * those that do are tried first, which spares reading the others. */
static const Type *project_type(Resolver *self, const SourceFile *from, Name qualified, Name simple)
{
    const Type *best = top_level_type(from, qualified);
    if (best)
        return best;
    const PointerList known = resolver_known_types(self, qualified);
    FOR_EACH (each, known) {
        const Type *type = *each;
        if (!type->outer && is_nearer(type->file->path, best, from))
            best = type;
    }
    const EntryList files = resolver_sources_named(self, simple);
    for (int pass = 0; pass == 0 || (pass == 1 && !best); pass++) {
        FOR_EACH (file, files) {
            const size_t end = (size_t)(strrchr(file->path, '.') - file->path);
            if (!is_nearer(file->path, best, from) ||
                (!pass && !path_spells(file->path, end, qualified.text)))
                continue;
            const Type *type = top_level_type(resolver_read(self, file), qualified);
            best = type ? type : best;
        }
    }
    return best;
}

Meaning jvm_package_type(Resolver *self, const SourceFile *from, const char *package, const char *name)
{
    const Name qualified = jvm_join(self, package, name);
    /* Only the JDK may declare types under "java". */
    const bool reserved =
        g_str_has_prefix(package, "java.") && !g_str_has_prefix(from->package.text, "java.");
    const Type *type = reserved ? NULL : project_type(self, from, qualified, name_of(name));
    if (!type && !reserved && from->language->names->has_unnamed_files)
        type = type_in_any_file(self, from, package, qualified);
    return type ? meaning_of_type(type) : jvm_jdk_type(qualified.text);
}

bool jvm_has_package(Resolver *self, const char *package)
{
    const EntryList folders = resolver_folders_named(self, name_of(last_name(package)));
    FOR_EACH (folder, folders)
        if (path_spells(folder->path, strlen(folder->path), package))
            return true;
    return false;
}
