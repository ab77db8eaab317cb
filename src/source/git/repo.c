#include "source/git/repo_internal.h"

#include "source/address.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>

enum {
    MOST_ALTERNATE_LEVELS = 5 /* as in git */
};

IdText id_text(ContentId id)
{
    IdText out = {0};
    git_oid oid = id_to_git(id);
    git_oid_fmt(out.text, &oid);
    return out;
}

bool id_parse(ContentId *out, const char *text)
{
    for (size_t i = 0; i < CONTENT_ID_SIZE; i++) {
        int high = g_ascii_xdigit_value(text[2 * i]);
        int low = high < 0 ? -1 : g_ascii_xdigit_value(text[2 * i + 1]);
        if (low < 0)
            return false;
        out->bytes[i] = (uint8_t)(high * 16 + low);
    }
    return true;
}

bool id_equal(ContentId a, ContentId b)
{
    return memcmp(a.bytes, b.bytes, CONTENT_ID_SIZE) == 0;
}

uint64_t id_key(ContentId id)
{
    uint64_t key = 0;
    memcpy(&key, id.bytes, sizeof key);
    return key;
}

git_oid id_to_git(ContentId id)
{
    git_oid out;
    git_oid_fromraw(&out, id.bytes);
    return out;
}

ContentId id_from_git(const git_oid *id)
{
    ContentId out;
    memcpy(out.bytes, id->id, CONTENT_ID_SIZE);
    return out;
}

const char *git_reason(void)
{
    const git_error *last = git_error_last();
    return last ? last->message : "unknown error";
}

/* Where libgit2 is built on mbedTLS, as Debian's is, it starts by parsing all of the system's certificates.
 * That is half of a short run. None is needed, as git does all that uses the network, so this takes the
 * parser's place. */
int mbedtls_x509_crt_parse_file(void *chain, const char *path);

__attribute__((weak)) int mbedtls_x509_crt_parse_file(G_GNUC_UNUSED void *chain,
                                                      G_GNUC_UNUSED const char *path)
{
    return 0;
}

static void start_libgit2(void)
{
    git_libgit2_init();
    /* None of these changes how objects or references are stored. */
    const char *extensions[] = {"partialclone", "worktreeconfig", "relativeworktrees", "preciousobjects"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, COUNT_OF(extensions));
    /* Hashing each object again triples the cost of reading it, and zlib's checksum catches damage. */
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    /* By default these grow with the history: to 256 MB of objects, and to all of its packs. Small
     * windows waste less of the limit, so fewer are mapped again. */
    git_libgit2_opts(GIT_OPT_SET_CACHE_MAX_SIZE, (ssize_t)16 << 20);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, (size_t)512 << 10);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, (size_t)32 << 20);
}

/* What safe.directory must name: the top of the work tree, or a bare repository. */
static char *top_folder(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    char *folder = g_strdup(real ? real : path);
    while (strlen(folder) > 1) {
        g_autofree char *link = g_build_filename(folder, ".git", NULL);
        g_autofree char *head = g_build_filename(folder, "HEAD", NULL);
        if (g_file_test(link, G_FILE_TEST_EXISTS) ||
            (g_file_test(head, G_FILE_TEST_EXISTS) && !g_str_has_suffix(folder, "/.git")))
            break;
        g_autofree char *inner = folder;
        folder = g_path_get_dirname(inner);
    }
    return folder;
}

static void explain_open(const char *path, int code, const char *reason, Error *error)
{
    if (code == GIT_EOWNER || strstr(reason, "safe.directory")) {
        g_autofree char *top = top_folder(path);
        g_autofree char *quoted = g_shell_quote(top);
        error_set(
            error,
            "%s belongs to another user; if you trust it, run: git config --global --add safe.directory %s",
            path, quoted);
    } else if (strstr(reason, "objectformat") || strstr(reason, "object format")) {
        error_set(
            error,
            "%s uses SHA-256 object ids, which refminer cannot read; copy it into a SHA-1 repository with "
            "'git fast-export --all' and 'git fast-import'",
            path);
    } else if (strstr(reason, "refstorage")) {
        error_set(error,
                  "%s keeps its references in a reftable, which libgit2 cannot read; run 'git refs migrate "
                  "--ref-format=files' in it",
                  path);
    } else if (strstr(path, "://") || g_str_has_prefix(path, "git@")) {
        error_set(error, "the repository must be on this machine; clone it first with 'git clone --bare'");
    } else if (code == GIT_ENOTFOUND) {
        error_set(error, "%s is not a git repository%s", path,
                  g_file_test(path, G_FILE_TEST_EXISTS) ? "; give the top folder of one"
                                                        : ": there is no such folder");
    } else {
        error_set(error, "cannot open the repository %s: %s", path, reason);
    }
}

/* libgit2 1.5 ignores this file, and later versions miss it in a linked work tree. */
static void read_boundary(Repo *self)
{
    g_autofree char *path = g_build_filename(git_repository_commondir(self->git), "shallow", NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    ContentId id;
    for (const char *line = text; id_parse(&id, line); line += strspn(line, "\r\n")) {
        table_add(&self->boundary, &self->arena, id_key(id), self);
        line += strcspn(line, "\n");
    }
}

/* No pattern is used, because libgit2 1.5 leaks memory for each name that one does not match. */
static int marks_partial_clone(const git_config_entry *entry, void *payload)
{
    (void)payload;
    return g_str_has_suffix(entry->name, ".promisor") || g_str_has_suffix(entry->name, ".partialclone");
}

static int marks_long_ids(const git_config_entry *entry, void *payload)
{
    (void)payload;
    return g_str_equal(entry->name, "extensions.objectformat") && g_strcmp0(entry->value, "sha1") != 0;
}

static bool has_setting(git_repository *git, git_config_foreach_cb is_wanted)
{
    git_config *config = NULL;
    bool found = git_repository_config(&config, git) == 0 && git_config_foreach(config, is_wanted, NULL) == 1;
    git_config_free(config);
    return found;
}

/* Takes `folder`, and adds its alternates too. */
static void add_object_folder(GPtrArray *folders, char *folder, unsigned level)
{
    g_ptr_array_add(folders, folder);
    g_autofree char *path = g_build_filename(folder, "info", "alternates", NULL);
    g_autofree char *text = NULL;
    if (level == MOST_ALTERNATE_LEVELS || !g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines; *line; line++)
        if (**line && **line != '#')
            add_object_folder(folders, g_canonicalize_filename(*line, folder), level + 1);
}

/* `other` is a handle on the same repository, or NULL. Returns libgit2's code. */
static int open_objects(Repo *self, const Repo *other)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    add_object_folder(folders, g_build_filename(git_repository_commondir(self->git), "objects", NULL), 0);
    self->packs = other ? pack_reader_new_beside(other->packs) : pack_reader_new(folders);
    int code = git_repository_odb(&self->objects, self->git);
    return code != 0 ? code : guard_loose_objects(self, folders);
}

static Repo *open_handle(const char *path, const Repo *other, Error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libgit2);

    Repo *self = g_new0(Repo, 1);
    self->path = text_copy(&self->arena, path);
    /* A folder where a clone failed must not pass for the repository around it. */
    unsigned flags = strcmp(path, ".") == 0 ? 0 : GIT_REPOSITORY_OPEN_NO_SEARCH;
    int code = git_repository_open_ext(&self->git, path, flags, NULL);
    if (code == 0)
        code = open_objects(self, other);
    /* After version 1.9, libgit2 opens such a repository, but a ContentId cannot hold its ids. */
    const bool has_long_ids = code == 0 && has_setting(self->git, marks_long_ids);
    if (code != 0 || has_long_ids) {
        explain_open(path, code, has_long_ids ? "object format" : git_reason(), error);
        repo_free(self);
        return NULL;
    }
    read_boundary(self);
    self->is_partial = has_setting(self->git, marks_partial_clone);
    return self;
}

Repo *repo_open(const char *path, Error *error)
{
    return open_handle(path, NULL, error);
}

Repo *repo_open_again(const Repo *self, Error *error)
{
    return open_handle(self->path, self, error);
}

void repo_free(Repo *self)
{
    if (!self)
        return;
    pack_reader_free(self->packs);
    git_odb_object_free(self->last_read);
    git_odb_free(self->objects);
    git_repository_free(self->git);
    arena_release(&self->arena);
    g_free(self);
}

const char *repo_origin(Repo *self, Arena *arena)
{
    git_config *config = NULL;
    git_buf address = {0};
    bool found = git_repository_config(&config, self->git) == 0 &&
                 git_config_get_string_buf(&address, config, "remote.origin.url") == 0;
    const char *origin = found ? address_public(arena, address.ptr) : "";
    git_buf_dispose(&address);
    git_config_free(config);
    return origin;
}

const char *repo_name(Repo *self, Arena *arena)
{
    const char *origin = repo_origin(self, arena);
    const char *whole = *origin ? origin : git_repository_commondir(self->git);
    g_auto(GStrv) parts = g_strsplit_set(whole, "/:", -1);
    for (guint i = g_strv_length(parts); i-- > 0;) {
        size_t length = strlen(parts[i]) - (g_str_has_suffix(parts[i], ".git") ? strlen(".git") : 0);
        if (length > 0 && !g_str_equal(parts[i], "."))
            return arena_text(arena, parts[i], length);
    }
    return "repository";
}

/* Words libgit2's failure `code` to read an object. Always returns false. */
static bool repo_explain_read(const Repo *self, ContentId id, int code, Error *error)
{
    if (code == GIT_ENOTFOUND && self->is_partial)
        return error_set(error,
                         "object %s is not in this partial clone; fetch the rest with 'git fetch --refetch "
                         "--no-filter'",
                         id_text(id).text);
    if (code == GIT_ENOTFOUND)
        return error_set(error,
                         "object %s is missing; check the repository with 'git fsck', or clone it again",
                         id_text(id).text);
    return error_set(error,
                     "object %s is damaged (%s); check the repository with 'git fsck', or clone it again",
                     id_text(id).text, git_reason());
}

/* Returns libgit2's code. */
static int read_with_libgit2(StoredObject *out, Repo *self, ContentId id, size_t size_limit)
{
    git_oid oid = id_to_git(id);
    if (size_limit < SIZE_MAX) {
        int code = git_odb_read_header(&out->bytes.length, &out->type, self->objects, &oid);
        if (code != 0 || out->bytes.length > size_limit)
            return code;
    }
    g_clear_pointer(&self->last_read, git_odb_object_free);
    int code = git_odb_read(&self->last_read, self->objects, &oid);
    if (code == 0)
        *out = (StoredObject){git_odb_object_type(self->last_read),
                              {git_odb_object_data(self->last_read), git_odb_object_size(self->last_read)}};
    return code;
}

bool repo_read_object(StoredObject *out, Repo *self, ContentId id, git_object_t type, size_t size_limit,
                      Error *error)
{
    *out = (StoredObject){0};
    out->type = pack_reader_read(&out->bytes, self->packs, id);
    int code = out->type == GIT_OBJECT_INVALID ? read_with_libgit2(out, self, id, size_limit) : 0;
    if (code != 0)
        return repo_explain_read(self, id, code, error);
    return type == GIT_OBJECT_ANY || out->type == type ||
           error_set(error, "object %s is not a %s; check the repository with 'git fsck'", id_text(id).text,
                     git_object_type2string(type));
}
