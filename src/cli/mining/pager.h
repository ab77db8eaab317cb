/* The user's pager, chosen and run as git does it. */
#pragma once

/* Standard output, and standard error if it is a terminal, go to the pager until the process ends, which then
 * waits for it. Without a pager nothing changes. */
void pager_start(void);
