#include "view/site/pages/change_page.h"

#include "view/site/assets/assets.h"
#include "view/site/pages/pages.h"

#include "base/version.h"
#include "report/json/json.h"

enum {
    SHA256_BYTES = 32
};

/* The policy allows no style and no script but these. */
static void allow_only(Page *page, const char *kind, const unsigned char *const texts[2])
{
    page_add(page, "; %s-src", kind);
    for (int i = 0; i < 2; i++) {
        g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
        guint8 digest[SHA256_BYTES];
        g_checksum_update(sum, texts[i], -1);
        g_checksum_get_digest(sum, digest, &(gsize){sizeof digest});
        g_autofree char *hash = g_base64_encode(digest, sizeof digest);
        page_add(page, " 'sha256-%s'", hash);
    }
}

static void append_page(GString *out, const Style *style, json_t *commit, const void *diff)
{
    const unsigned char *const sheets[2] = {site_css, diff_css};
    const unsigned char *const scripts[2] = {site_js, diff_js};
    const char *message = style->is_range ? "" : field_text(commit, "message", "");
    Page page;
    page_begin_fragment(&page, "");
    page_add(&page,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:");
    allow_only(&page, "style", sheets);
    allow_only(&page, "script", scripts);
    page_add(&page, "\">\n<title>%s · refminer</title>\n<link rel=\"icon\" href=\"data:,\">\n",
             *message ? message : "Changes");
    g_string_append_printf(page.html, "<style>%s</style>\n<style>%s</style>\n</head>\n<body>\n<main>\n",
                           sheets[0], sheets[1]);
    add_lone_commit(&page, commit, diff, style->is_range);
    make_publishable(page.html);
    page_add(&page, "</main>\n<footer>Made by refminer " REFMINER_VERSION "</footer>\n");
    g_string_append_printf(page.html, "<script>%s</script>\n<script>%s</script>\n</body>\n</html>\n",
                           scripts[0], scripts[1]);
    Arena arena = {0};
    g_string_append(out, page_take_html(&page, &arena));
    arena_release(&arena);
}

static void append_page_without_code(GString *out, const Style *style, const json_t *commit)
{
    append_page(out, style, (json_t *)commit, NULL);
}

static void append_nothing(G_GNUC_UNUSED GString *out, G_GNUC_UNUSED const Style *style,
                           G_GNUC_UNUSED const json_t *fields)
{
}

Style change_page_style(void)
{
    static const ReportLayout layout = {append_nothing, append_page_without_code, append_nothing, "", ""};
    return (Style){.format = FORMAT_HTML, .layout = &layout, .viewed_commit = append_page};
}
