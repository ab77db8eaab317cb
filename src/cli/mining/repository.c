#include "cli/mining/mining.h"

#include "source/address.h"

#include <unistd.h>

Repo *fetch_repository(const Remote *remote, const Arguments *arguments, Error *error)
{
    /* A first fetch can take minutes, and a log has no use for the line. */
    if (!option_given(arguments, &quiet_option) && isatty(STDERR_FILENO))
        tell_user("fetching %s", address_public(arguments->arena, remote->address));
    return remote_open(remote, error);
}

Repo *open_repository(const Arguments *arguments, const char *commit, Error *error)
{
    const char *name = arguments->operands.items[0];
    return is_remote_address(name)
               ? fetch_repository(&(Remote){.address = name, .commit = commit}, arguments, error)
               : repo_open(name, error);
}
