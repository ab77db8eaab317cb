/* With PRECOMPILE=1, every file starts with these. Reading them is a quarter of an unoptimised compilation. */
#define _GNU_SOURCE

#include <glib.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
