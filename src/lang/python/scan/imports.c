#include "lang/python/scan/scan.h"

#include <glib.h>

typedef struct ImportReader {
    Outline *outline;
    LogicalLine line;
    Lexeme next;
} ImportReader;

static void advance(ImportReader *self)
{
    self->next = python_lexeme_at(self->outline->text, self->next.end);
}

static bool next_is(const ImportReader *self, const char *spelling)
{
    return self->next.start < self->line.end && lexeme_is(self->outline->text, self->next, spelling);
}

static bool accept(ImportReader *self, const char *spelling)
{
    const bool found = next_is(self, spelling);
    if (found)
        advance(self);
    return found;
}

/* "" if none comes next. */
static const char *read_dotted(ImportReader *self)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (bool after_word = false; self->next.start < self->line.end && !next_is(self, "import");
         advance(self)) {
        const bool is_word = self->next.kind == LEXEME_WORD;
        if (is_word ? after_word : !next_is(self, ".") && !next_is(self, "..."))
            break;
        g_string_append_len(name, self->outline->text + self->next.start, self->next.end - self->next.start);
        after_word = is_word;
    }
    return arena_text(self->outline->arena, name->str, name->len);
}

static void add_import(ImportReader *self, const char *path, const char *last)
{
    LIST_PUSH(self->outline->arena, &self->outline->imports,
              (Import){.path = name_of(path),
                       .last = last ? name_of(last) : (Name){0},
                       .offset = self->line.start,
                       .end = self->line.end});
}

bool read_imports(Outline *outline, LogicalLine line)
{
    enum {
        LONGEST_MODULE = 1024 /* each name that is imported from it holds a copy */
    };
    if (line.has_semicolon || (outline->text[line.start] != 'f' && outline->text[line.start] != 'i'))
        return false;
    ImportReader self = {outline, line, python_lexeme_at(outline->text, line.start)};
    const char *module = accept(&self, "from") ? read_dotted(&self) : "";
    if (!accept(&self, "import") || strlen(module) > LONGEST_MODULE)
        return false;
    if (accept(&self, "*"))
        add_import(&self, module, NULL);
    const bool is_enclosed = accept(&self, "(");
    const char *dot = *module && !g_str_has_suffix(module, ".") ? "." : "";
    for (const char *name; *(name = read_dotted(&self));) {
        const char *path = arena_format(outline->arena, "%s%s%s", module, dot, name);
        add_import(&self, path, accept(&self, "as") ? read_dotted(&self) : name);
        if (!accept(&self, ","))
            break;
    }
    return (!is_enclosed || accept(&self, ")")) && self.next.start >= line.end;
}
