/* Writes what `check` found. docs/check.md describes the formats. */
#pragma once

#include "check/verdict.h"
#include "report/formats/formats.h"

#include <glib.h>
#include <jansson.h>

typedef struct VerdictLook {
    Format format; /* text, JSON, Markdown or SARIF */
    bool colour;   /* in text */
    bool ids;      /* in text and Markdown; the others always have them */
} VerdictLook;

void verdict_write(GString *out, Arena *arena, const Verdict *self, VerdictLook look);
/* "2 unexplained changes in 3 Java files, with 1 refactoring". */
const char *verdict_summary(Arena *arena, const Verdict *self);

/* verdict_json.c */

/* A new reference to the list of entries. */
json_t *unexplained_json(const Verdict *self);
void verdict_write_json(GString *out, const Verdict *self);

/* verdict_sarif.c */

void verdict_write_sarif(GString *out, Arena *arena, const Verdict *self);
/* A warning if that leaves entries out; else NULL. */
const char *sarif_shortfall(Arena *arena, const Verdict *self);
