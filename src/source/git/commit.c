/* Commits are read from their raw text, because libgit2 refuses some that git accepts. */
#include "source/git/repo_internal.h"

#include <glib.h>
#include <string.h>

#define LAST_SECOND_OF_9999 INT64_C(253402300799)
#define ZONE_LENGTH (sizeof "+0000" - 1)

static const char *after_prefix(const char *line, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(line, prefix, length) == 0 ? line + length : NULL;
}

/* A signature ends in "SECONDS ZONE", whatever is wrong with the name and address before that. */
static int64_t signature_time(const char *signature)
{
    const char *end = signature + strcspn(signature, "\n");
    for (const char *at = end - 1; at > signature; at--) {
        if ((at[-1] == ' ' || at[-1] == '>') && g_ascii_isdigit(*at)) {
            int64_t time = g_ascii_strtoll(at, NULL, 10);
            return time <= LAST_SECOND_OF_9999 ? time : 0;
        }
    }
    return 0;
}

/* In UTF-8, if it can be converted. */
static char *read_text(Arena *arena, const char *text, size_t length, const char *encoding)
{
    g_autofree char *converted =
        encoding ? g_convert(text, (gssize)length, "UTF-8", encoding, NULL, NULL, NULL) : NULL;
    return converted ? text_copy(arena, converted) : arena_text(arena, text, length);
}

static void read_message(Commit *out, Arena *arena, const char *message, const char *encoding)
{
    message += strspn(message, "\r\n");
    out->subject = read_text(arena, message, strcspn(message, "\r\n"), encoding);
    out->message = g_strchomp(read_text(arena, message, strlen(message), encoding));
}

/* "NAME <ADDRESS> SECONDS ZONE". Without an address in brackets, it is nobody that git could name. */
static const Person *read_person(Arena *arena, const char *signature, const char *encoding)
{
    size_t name_length = strcspn(signature, "<\n");
    if (signature[name_length] != '<')
        return NULL;
    const char *address = signature + name_length + 1;
    Person person = {.name = g_strstrip(read_text(arena, signature, name_length, encoding)),
                     .email = read_text(arena, address, strcspn(address, ">\n"), encoding)};
    const char *zone = address + MAX(strcspn(address, "\n"), ZONE_LENGTH) - ZONE_LENGTH;
    person.time = signature_time(signature);
    if (zone > address && (*zone == '+' || *zone == '-'))
        person.zone = (int)g_ascii_strtoll(zone, NULL, 10);
    return arena_copy(arena, &person, sizeof person);
}

/* The sentence that `git revert` writes. */
static const ContentId *read_reverted(Arena *arena, const char *message)
{
    static const char sentence[] = "This reverts commit ";
    const char *found = strstr(message, sentence);
    ContentId id;
    return found && id_parse(&id, found + strlen(sentence)) ? arena_copy(arena, &id, sizeof id) : NULL;
}

static bool parse_commit(Commit *out, Arena *arena, const char *text, bool is_whole)
{
    const char *tree = after_prefix(text, "tree ");
    if (!tree || !id_parse(&out->tree, tree))
        return false;
    const char *encoding = NULL;
    const char *author = NULL;
    const char *committer = NULL;
    const char *line = text;
    while (*line && *line != '\n') {
        const char *parent = after_prefix(line, "parent ");
        const char *charset = after_prefix(line, "encoding ");
        ContentId id;
        if (parent && !id_parse(&id, parent))
            return false;
        if (parent)
            LIST_PUSH(arena, &out->parents, id);
        if (after_prefix(line, "committer "))
            committer = after_prefix(line, "committer ");
        if (!author)
            author = after_prefix(line, "author ");
        if (charset)
            encoding = arena_text(arena, charset, strcspn(charset, "\n"));
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    out->time = committer ? signature_time(committer) : 0;
    if (!is_whole)
        return true;
    out->claims_to_revert = read_reverted(arena, line);
    out->author = author ? read_person(arena, author, encoding) : NULL;
    out->committer = committer ? read_person(arena, committer, encoding) : NULL;
    read_message(out, arena, line, encoding);
    return true;
}

static bool read_commit(Commit *out, Arena *arena, Repo *repo, ContentId id, bool is_whole, Error *error)
{
    *out = (Commit){.id = id, .subject = "", .message = ""};
    StoredObject object;
    if (!repo_read_object(&object, repo, id, GIT_OBJECT_COMMIT, SIZE_MAX, error))
        return false;
    bool parsed = parse_commit(out, arena, object.bytes.data, is_whole);
    out->is_boundary = out->parents.count > 0 && table_first(&repo->boundary, id_key(id));
    return parsed ||
           error_set(error, "commit %s is malformed; check the repository with 'git fsck'", id_text(id).text);
}

bool commit_read(Commit *out, Arena *arena, Repo *repo, ContentId id, Error *error)
{
    return read_commit(out, arena, repo, id, true, error);
}

bool commit_read_links(Commit *out, Arena *arena, Repo *repo, ContentId id, Error *error)
{
    return read_commit(out, arena, repo, id, false, error);
}

bool peel_to_commit(ContentId *id, Repo *repo, bool *is_other_type, Error *error)
{
    enum {
        MAX_TAGS = 64
    };
    git_object_t type = GIT_OBJECT_TAG;
    for (int i = 0; i < MAX_TAGS && type == GIT_OBJECT_TAG; i++) {
        StoredObject object;
        if (!repo_read_object(&object, repo, *id, GIT_OBJECT_ANY, SIZE_MAX, error))
            return false;
        type = object.type;
        const char *target = after_prefix(object.bytes.data, "object ");
        if (type == GIT_OBJECT_TAG && !(target && id_parse(id, target)))
            type = GIT_OBJECT_INVALID;
    }
    *is_other_type = type != GIT_OBJECT_COMMIT;
    return !*is_other_type || error_set(error, "it is not a commit");
}
