/* site.css and site.js, which make/site.mk turns into these texts. */
#pragma once

extern const unsigned char site_css[];
extern const unsigned char site_js[];
