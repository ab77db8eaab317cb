/* What every output format is made with: its name, the escaping that keeps users' text inert in it, tables,
 * and links into a repository's pages. */
#pragma once

#include "report/formats/comment.h"
#include "report/formats/escape.h"
#include "report/formats/format.h"
#include "report/formats/grid.h"
#include "report/formats/markup.h"
#include "report/formats/origin.h"
