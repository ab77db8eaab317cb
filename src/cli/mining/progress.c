#include "cli/mining/progress.h"

#include <glib.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 24,
    USUAL_COLUMNS = 80
};

Progress progress_new(bool wanted)
{
    return (Progress){
        .enabled = wanted && isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
        .start_microseconds = g_get_monotonic_time(),
    };
}

void progress_show(Progress *self, uint32_t done, uint32_t total)
{
    if (!self->enabled || total < 2)
        return;
    g_autoptr(GString) line = g_string_new("[");
    for (uint64_t i = 0; i < BAR_WIDTH; i++)
        g_string_append_c(line, (i + 1) * total <= (uint64_t)done * BAR_WIDTH ? '#' : '.');
    g_string_append_printf(line, "] %u/%u commits", done, total);
    double seconds = (double)(g_get_monotonic_time() - self->start_microseconds) / G_USEC_PER_SEC;
    if (done > 0 && seconds >= 1)
        g_string_append_printf(line, ", about %.0f s left", seconds * (total - done) / done);

    struct winsize size = {0};
    int columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
    (void)fprintf(stderr, "\r%.*s\033[K", columns - 1, line->str);
    self->visible = true;
}

void progress_clear(Progress *self)
{
    if (self->visible)
        (void)fputs("\r\033[K", stderr);
    self->visible = false;
}
