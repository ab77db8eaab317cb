#include "source/address.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    DIGEST_LENGTH = 12
};

/* "shop", "shop/", "shop.git" and "shop/.git" are one repository to git, so they get one address. */
static const char *public_path(Arena *arena, const char *path)
{
    g_autofree char *plain = g_strdelimit(g_strdup(path), "\\", '/');
    static const char *const endings[] = {"/", ".git", "/"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(plain, endings[i]))
            plain[strlen(plain) - strlen(endings[i])] = '\0';
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, plain, -1);
    g_autofree char *name = g_path_get_basename(plain);
    return arena_format(arena, "local:%.*s/%s", DIGEST_LENGTH, digest, name);
}

static const char *public_url(Arena *arena, const char *url)
{
    const GUriFlags flags = G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED;
    g_autofree char *scheme = NULL, *user = NULL, *host = NULL, *path = NULL;
    int port = -1;
    bool parsed = g_uri_split(url, flags, &scheme, &user, &host, &port, &path, NULL, NULL, NULL);
    if (parsed && g_strcmp0(scheme, "file") == 0) {
        g_autofree char *decoded = g_uri_unescape_string(path, NULL);
        return public_path(arena, decoded ? decoded : path);
    }
    if (parsed && host && *host) {
        g_autofree char *joined = g_uri_join(flags, scheme, NULL, host, port, path, NULL, NULL);
        return arena_format(arena, "%s", joined);
    }
    /* A password with a bare '/' or '#' in it leaves no valid host, and ends at the last '@'. */
    const char *at = strrchr(url, '@');
    return at ? public_url(arena, arena_format(arena, "%.*s://%s", (int)strcspn(url, ":@"), url, at + 1))
              : "";
}

/* "[USER@]HOST:PATH" is git's own form, and no URI. The user that all the big hosts share is no secret. */
static const char *public_scp_form(Arena *arena, const char *address)
{
    const char *host = address;
    for (const char *at = address; *at && *at != '/'; at++)
        if (*at == '@' && at[strcspn(at, ":/")] == ':')
            host = at + 1;
    bool is_shared_user = g_str_has_prefix(address, "git@") && host == address + strlen("git@");
    return arena_format(arena, "%s", is_shared_user ? address : host);
}

const char *address_public(Arena *arena, const char *address)
{
    const char *separator = address + strcspn(address, ":/\\");
    bool is_drive =
        separator == address + 1 && (g_str_has_prefix(separator, ":\\") || g_str_has_prefix(separator, ":/"));
    if (*separator != ':' || is_drive)
        return *address ? public_path(arena, address) : "";
    const char *slashes = strstr(address, "://");
    /* "HELPER::ADDRESS" is for a program to read, and may be a whole command line. */
    if (separator[1] == ':' && !memchr(address, '[', (size_t)(separator - address))) {
        g_autofree char *inner = g_strdup(separator + 2);
        return g_uri_peek_scheme(inner) && slashes == separator + 2 + strcspn(inner, ":")
                   ? public_url(arena, inner)
                   : "";
    }
    return slashes == separator || g_str_has_prefix(address, "file:/") ? public_url(arena, address)
                                                                       : public_scp_form(arena, address);
}

const char *reason_public(Arena *arena, const char *reason)
{
    const char *quote = strstr(reason, "'/");
    return quote ? arena_format(arena, "%.*s'%s", (int)(quote - reason), reason, strrchr(quote, '/') + 1)
                 : reason;
}
