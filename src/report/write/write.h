/* Writes reports: by mining, or by joining shards. */
#pragma once

#include "report/write/csv.h"
#include "report/write/job.h"
#include "report/write/shards.h"
#include "report/write/writer.h"
