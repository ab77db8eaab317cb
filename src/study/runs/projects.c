#include "study/runs/projects.h"

#include "study/runs/run.h"

#include <glib.h>
#include <string.h>

const char *origin_key(Arena *arena, const char *address)
{
    if (!*address)
        return NULL;
    g_autofree char *scheme = NULL, *host = NULL, *path = NULL;
    int port = -1;
    size_t before_colon = strcspn(address, ":/");
    g_autofree char *uri =
        address[before_colon] == ':' && !strstr(address, "://")
            ? g_strdup_printf("ssh://%.*s/%s", (int)before_colon, address, address + before_colon + 1)
            : g_strdup(address);
    if (!g_uri_split(uri, G_URI_FLAGS_PARSE_RELAXED, &scheme, NULL, &host, &port, &path, NULL, NULL, NULL))
        path = g_strdup(address);
    g_autofree char *tidy = g_canonicalize_filename(path, "/");
    size_t length = strlen(tidy) - (g_str_has_suffix(tidy, ".git") ? strlen(".git") : 0);
    tidy[length - (length > 1 && tidy[length - 1] == '/')] = '\0';
    if (!host || !*host)
        return text_copy(arena, tidy);
    /* One server has one port for ssh and another for https, so only a web port tells servers apart. */
    bool has_web_port = port >= 0 && port != 80 && port != 443 && scheme && g_str_has_prefix(scheme, "http");
    g_autofree char *lower = g_ascii_strdown(host, -1);
    return has_web_port ? arena_format(arena, "%s:%d%s", lower, port, tidy)
                        : arena_format(arena, "%s%s", lower, tidy);
}

Likeness identity_likeness(const Identity *a, const Identity *b)
{
    if (strcmp(a->name, b->name) != 0)
        return OTHER_PROJECT;
    if (a->origin && b->origin)
        return g_ascii_strcasecmp(a->origin, b->origin) == 0 ? SAME_PROJECT : OTHER_PROJECT;
    if (a->root && b->root)
        return strcmp(a->root, b->root) == 0 ? SAME_PROJECT : OTHER_PROJECT;
    return MAYBE_SAME_PROJECT;
}

static Run *first_link(Run *run)
{
    while (run->linked)
        run = run->linked;
    return run;
}

bool projects_are_linked(Run *a, Run *b)
{
    return first_link(a) == first_link(b);
}

void projects_link(Run *a, Run *b)
{
    if (!projects_are_linked(a, b))
        first_link(a)->linked = first_link(b);
}

/* The runs that say the most about themselves found the projects, and the others join them. */
static int best_known_first(const void *left, const void *right)
{
    const Run *a = *(Run *const *)left, *b = *(Run *const *)right;
    int order = ORDER(!a->identity.origin, !b->identity.origin);
    order = order ? order : ORDER(!a->identity.root, !b->identity.root);
    order = order ? order : ORDER(b->identity.has_commits, a->identity.has_commits);
    return order ? order : strcmp(a->path, b->path);
}

/* The founder of the run's project; the run itself if no project, or more than one, could be its own. */
static Run *find_founder(Run *run, RunList founders)
{
    Likeness best = OTHER_PROJECT;
    uint32_t count = 0;
    FOR_EACH (founder, founders) {
        Likeness likeness = identity_likeness(&run->identity, &(*founder)->identity);
        if (likeness > best) {
            best = likeness;
            run->namesake = *founder;
            count = 0;
        }
        count += likeness == best;
    }
    if (best == OTHER_PROJECT || count > 1)
        return run;
    Run *founder = run->namesake;
    if (best == SAME_PROJECT) {
        projects_link(run, founder);
        run->namesake = NULL;
    }
    return founder;
}

static const char *origin_path(const Identity *identity)
{
    const char *slash = identity->origin ? strchr(identity->origin, '/') : NULL;
    return slash ? slash + 1 : "";
}

/* "shop" while it has no namesake; else "acme/shop", or the least that sets it apart. */
static const char *distinct_name(Arena *arena, const Run *run, RunList founders)
{
    const Identity *self = &run->identity;
    bool has_namesake = false, shares_path = false;
    FOR_EACH (other, founders) {
        if (*other == run || strcmp((*other)->identity.name, self->name) != 0)
            continue;
        has_namesake = true;
        shares_path |= strcmp(origin_path(&(*other)->identity), origin_path(self)) == 0;
    }
    if (!has_namesake)
        return self->name;
    if (!self->origin)
        return self->root ? arena_format(arena, "%s (from %.8s)", self->name, self->root)
                          : arena_format(arena, "%s (no origin)", self->name);
    const char *path = origin_path(self), *last = strrchr(path, '/');
    const char *place = shares_path || !last ? self->origin : path;
    return strcmp(last ? last + 1 : path, self->name) == 0
               ? place
               : arena_format(arena, "%s (%s)", self->name, place);
}

void projects_assign(Arena *arena, RunList runs)
{
    RunList sorted = {0}, founders = {0}, own_founders = {0};
    FOR_EACH (run, runs)
        LIST_PUSH(arena, &sorted, *run);
    LIST_SORT(&sorted, best_known_first);
    FOR_EACH (run, sorted) {
        Run *founder = find_founder(*run, founders);
        LIST_PUSH(arena, &own_founders, founder);
        if (founder == *run)
            LIST_PUSH(arena, &founders, founder);
    }
    FOR_EACH (founder, founders)
        (*founder)->project = distinct_name(arena, *founder, founders);
    for (uint32_t i = 0; i < sorted.count; i++)
        sorted.items[i]->project = own_founders.items[i]->project;
}
