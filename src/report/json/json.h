/* JSON: making it, reading its fields, and the three parts of a report (header, commit and closing). */
#pragma once

#include "report/json/api_json.h"
#include "report/json/closing_json.h"
#include "report/json/commit_json.h"
#include "report/json/emitter.h"
#include "report/json/fields.h"
#include "report/json/header_json.h"
#include "report/json/json_text.h"
#include "report/json/type_changes_json.h"
