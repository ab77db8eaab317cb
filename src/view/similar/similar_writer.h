/* Writes what `similar` found, pairs or groups, in any of its formats. */
#pragma once

#include "mine/catalog/search.h"
#include "report/files/files.h"
#include "report/formats/formats.h"

/* A write that fails is told by output_finish. */
bool similar_write(Output *output, Format format, const SimilarSearch *search, Error *error);
