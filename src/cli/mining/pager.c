#include "cli/mining/pager.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static GPid pager;

/* git knows its own order: GIT_PAGER, core.pager, PAGER and its default. It is asked in the current folder,
 * so the configuration of a repository that is only being read runs nothing. */
static char *pager_command(void)
{
    char *answer = NULL;
    int status = 0;
    if (g_spawn_sync(NULL, (char *[]){"git", "var", "GIT_PAGER", NULL}, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &answer, NULL, &status,
                     NULL) &&
        status == 0)
        return g_strstrip(answer);
    g_free(answer);
    return g_strdup(g_getenv("GIT_PAGER") ? g_getenv("GIT_PAGER")
                    : g_getenv("PAGER")   ? g_getenv("PAGER")
                                          : "less");
}

/* A pager that is not installed would swallow the output. */
static bool is_missing(const char *command)
{
    g_autofree char *word = g_strndup(command, strcspn(command, " "));
    g_autofree char *program = g_find_program_in_path(word);
    return !program && !strpbrk(word, "=$~'\"\\({;|<>");
}

static void wait_for_pager(void)
{
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    /* NOLINTNEXTLINE(bugprone-signal-handler): POSIX lets a handler read errno */
    while (waitpid(pager, NULL, 0) < 0 && errno == EINTR)
        continue;
}

static void flush_and_wait(void)
{
    (void)fflush(stdout);
    wait_for_pager();
}

/* Ctrl-C is the pager's too, and it must not be left behind on the terminal. */
static void wait_and_end(int number)
{
    wait_for_pager();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void pager_start(void)
{
    g_autofree char *command = pager_command();
    if (!*command || g_str_equal(command, "cat") || is_missing(command))
        return;
    g_auto(GStrv) environment = g_get_environ();
    environment = g_environ_setenv(environment, "LESS", "FRX", FALSE);
    environment = g_environ_setenv(environment, "LV", "-c", FALSE);
    int input = -1;
    if (!g_spawn_async_with_pipes(NULL, (char *[]){"/bin/sh", "-c", command, NULL}, environment,
                                  G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &pager, &input, NULL, NULL, NULL))
        return;
    dup2(input, STDOUT_FILENO);
    if (isatty(STDERR_FILENO))
        dup2(input, STDERR_FILENO);
    close(input);
    (void)signal(SIGINT, wait_and_end);
    (void)atexit(flush_and_wait);
}
