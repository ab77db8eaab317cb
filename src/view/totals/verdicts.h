/* The gates' part of what `compare` shows. */
#pragma once

#include "view/totals/totals.h"

json_t *verdicts_json(GateResultList verdicts);
/* As text or Markdown: a table, and then what caused each failure. */
void verdicts_write(GString *out, GateResultList verdicts, Format format, Arena *arena);
