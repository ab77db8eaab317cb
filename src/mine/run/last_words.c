#include "mine/run/last_words.h"

#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static _Thread_local char last_words[256];

static void speak_and_die(int number)
{
    const ssize_t written = write(STDERR_FILENO, last_words, strlen(last_words));
    (void)written;
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* GLib ends the process with either. */
static void handle_aborts(void)
{
    (void)signal(SIGABRT, speak_and_die);
    (void)signal(SIGTRAP, speak_and_die);
}

void name_commit_on_abort(const ContentId *id)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, handle_aborts);
    last_words[0] = '\0';
    if (id)
        g_snprintf(last_words, sizeof last_words,
                   "refminer: stopped in commit %s; if memory ran out, go on with --resume and a lower "
                   "--max-memory or --jobs\n",
                   id_text(*id).text);
}
