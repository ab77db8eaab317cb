/* Writes pairs of similar methods in any of `similar`'s formats. */
#pragma once

#include "mine/catalog/catalog.h"
#include "report/formats/formats.h"

#include <stdio.h>

typedef struct Match {
    uint32_t left, right; /* entries of the catalog */
    uint32_t similarity;
} Match;

void similar_write(FILE *stream, Format format, const Catalog *catalog, const Match *matches, size_t count);
