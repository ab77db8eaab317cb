/* Opens the files that commands read and write, so that no failure loses data or passes for an end. */
#pragma once

#include "report/files/compression.h"
#include "report/files/input.h"
#include "report/files/lines.h"
#include "report/files/output.h"
