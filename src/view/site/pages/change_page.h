/* A commit's page as one file, with its style sheets and scripts in it. */
#pragma once

#include "report/write/write.h"

/* Writes a report of one change as its commit's page, in a file that needs no other. */
Style change_page_style(void);
