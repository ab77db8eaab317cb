/* An allocation that the system refuses ends the process. These make it name the commit first. */
#pragma once

#include "source/git/repo.h"

/* Until it is called with NULL, an abort on this thread names the commit on standard error. */
void name_commit_on_abort(const ContentId *id);
