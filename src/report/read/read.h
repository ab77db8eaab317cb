/* Reads stored JSON: a report a commit at a time, a report to resume, and a corpus of methods. */
#pragma once

#include "report/read/corpus.h"
#include "report/read/json_stream.h"
#include "report/read/reader.h"
#include "report/read/resume.h"
#include "report/read/stored_commit.h"
