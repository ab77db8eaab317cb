/* The style sheets and scripts of this folder, which make/embed.mk turns into these texts. */
#pragma once

extern const unsigned char site_css[];
extern const unsigned char site_js[];
extern const unsigned char diff_css[];
extern const unsigned char diff_js[];
