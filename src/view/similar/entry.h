/* How the writers of pairs and of groups name a method. */
#pragma once

#include "mine/catalog/catalog.h"
#include "report/json/json.h"

/* Into the object that is open. */
void emit_entry_fields(Emitter *emitter, const CatalogEntry *entry);
/* "Class.method", a row's title, or "". The caller frees it. */
char *entry_label(const CatalogEntry *entry);

typedef struct SimilarityText {
    char text[sizeof "0.0000"];
} SimilarityText;

SimilarityText similarity_text(uint32_t similarity);
