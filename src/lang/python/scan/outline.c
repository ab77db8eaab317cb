/* Splits a file into members by the indentation and the first words of its logical lines. */
#include "base/table.h"
#include "lang/python/scan/scan.h"

#include <glib.h>

typedef struct LineScanner {
    Outline *outline;
    const char *text;
    uint32_t max_depth;
    LogicalLine line;
    int64_t indent;    /* of the line; -1 at the end of the text */
    uint32_t last_end; /* of the line before */
    Arena scratch;
    LIST(OutlineMember) attributes; /* that the method which is being scanned sets */
} LineScanner;

static void next_line(LineScanner *self)
{
    self->last_end = self->line.end;
    self->line = logical_line_at(self->text, self->line.end);
    self->indent =
        self->line.start == self->line.end ? -1 : (int64_t)indent_before(self->text, self->line.start);
    self->outline->damaged |= self->line.hides_code;
}

/* What follows the colon on the header's own line counts as an indented line. */
static void enter_body(LineScanner *self)
{
    const int64_t indent = self->indent;
    const bool is_inline = self->line.colon && self->line.colon + 1 < self->line.end;
    if (is_inline)
        self->line.end = self->line.colon + 1;
    next_line(self);
    if (is_inline)
        self->indent = indent + 1;
}

static Lexeme after(const LineScanner *self, Lexeme lexeme)
{
    const Lexeme next = python_lexeme_at(self->text, lexeme.end);
    return next.start < self->line.end ? next : (Lexeme){LEXEME_END, self->line.end, self->line.end, 0};
}

static Lexeme first_lexeme(const LineScanner *self)
{
    return python_lexeme_at(self->text, self->line.start);
}

static bool is(const LineScanner *self, Lexeme lexeme, const char *spelling)
{
    return lexeme_is(self->text, lexeme, spelling);
}

static bool starts_with(const LineScanner *self, const char *word)
{
    return self->text[self->line.start] == word[0] && is(self, first_lexeme(self), word);
}

static OutlineMember member_at(MemberKind kind, Name name, uint32_t start, uint32_t end, PythonPlace place)
{
    return (OutlineMember){
        .kind = kind, .name = name, .comment_offset = start, .offset = start, .end = end, .container = place};
}

static PythonPlace place_in(const LineScanner *self, int32_t type)
{
    return self->outline->types.items[type].kind == TYPE_MODULE ? PLACE_MODULE : PLACE_CLASS;
}

/* Of `self.a = f()` the attribute is all the line, which may tell its type. Of `self.a, self.b = f()`, each
 * is only its own target. */
static void read_attributes(LineScanner *self)
{
    uint32_t assigned = self->attributes.count;
    for (Lexeme object = first_lexeme(self);
         is(self, object, "self") && is(self, after(self, object), ".");) {
        const Lexeme name = after(self, after(self, object));
        const Lexeme next = after(self, name);
        const bool assigns = is(self, next, "=") || is(self, next, ":");
        if (name.kind != LEXEME_WORD || !(assigns || is(self, next, ",")))
            break;
        const bool is_alone = assigns && object.start == self->line.start && !self->line.has_semicolon;
        OutlineMember attribute =
            member_at(MEMBER_FIELD, name_new(&self->scratch, self->text + name.start, name.end - name.start),
                      object.start, is_alone ? self->line.end : name.end, PLACE_METHOD);
        attribute.is_implied = true;
        LIST_PUSH(&self->scratch, &self->attributes, attribute);
        assigned = assigns ? self->attributes.count : assigned;
        object = after(self, next);
    }
    self->attributes.count = assigned;
}

static void scan_function(LineScanner *self, int32_t type, uint32_t start, Lexeme word)
{
    const PythonPlace place = place_in(self, type);
    const int64_t indent = self->indent;
    int64_t local_class = INT64_MAX; /* the indent of one whose methods have a `self` of their own */
    self->attributes.count = 0;
    for (enter_body(self); self->indent > indent; next_line(self)) {
        if (place != PLACE_CLASS || self->indent > local_class)
            continue;
        local_class = starts_with(self, "class") ? self->indent : INT64_MAX;
        if (self->text[self->line.start] == 's')
            read_attributes(self);
    }
    const bool constructs = place == PLACE_CLASS && is(self, word, "__init__");
    outline_push_member(self->outline, type,
                        member_at(constructs ? MEMBER_CONSTRUCTOR : MEMBER_METHOD,
                                  outline_name(self->outline, word), start, self->last_end, place));
    FOR_EACH (attribute, self->attributes)
        outline_push_member(self->outline, type, *attribute);
}

/* Of all the places that set an attribute one declares it: the class's body, else the constructor, else the
 * first method. */
static void keep_declaring_attributes(LineScanner *self, OutlineType *type)
{
    Table declared = {0};
    FOR_EACH (member, type->members)
        if (!member->is_implied)
            table_add(&declared, &self->scratch, member->name.hash, member);
    for (int pass = 0; pass < 2; pass++) {
        bool is_constructor = false;
        FOR_EACH (member, type->members) {
            if (!member->is_implied)
                is_constructor = member->kind == MEMBER_CONSTRUCTOR;
            else if ((is_constructor || pass) && !table_first(&declared, member->name.hash))
                table_add(&declared, &self->scratch, member->name.hash, member);
        }
    }
    uint32_t kept = 0;
    FOR_EACH (member, type->members) {
        if (member->is_implied && table_first(&declared, member->name.hash) != member)
            continue;
        if (member->is_implied)
            member->name = name_new(self->outline->arena, member->name.text, strlen(member->name.text));
        type->members.items[kept++] = *member;
    }
    type->members.count = kept;
}

static void skip_statement(LineScanner *self)
{
    const int64_t indent = self->indent;
    do
        next_line(self);
    while (self->indent > indent);
}

static void scan_suite(LineScanner *self, int32_t type, int64_t outer_indent, uint32_t depth);

static void scan_class(LineScanner *self, int32_t outer, uint32_t start, Lexeme word, uint32_t depth)
{
    Outline *outline = self->outline;
    outline->damaged |= after(self, word).kind == LEXEME_WORD;
    if (depth >= self->max_depth || !self->line.colon) {
        *(self->line.colon ? &outline->too_deep : &outline->damaged) = true;
        skip_statement(self);
        return;
    }
    uint32_t header_end = self->line.colon;
    while (g_ascii_isspace(self->text[header_end - 1]))
        header_end--;
    const PythonPlace place = place_in(self, outer);
    const int32_t type = outline_push_type(
        outline, TYPE_CLASS, place == PLACE_MODULE ? NO_TYPE : outer,
        member_at(MEMBER_TYPE_HEADER, outline_name(outline, word), start, header_end, place));
    const int64_t indent = self->indent;
    enter_body(self);
    outline->damaged |= self->indent <= indent;
    scan_suite(self, type, indent, depth + 1);
    outline->types.items[type].end = self->last_end;
    keep_declaring_attributes(self, &outline->types.items[type]);
}

/* Returns false if the line starts no function or class. */
static bool scan_definition(LineScanner *self, int32_t type, uint32_t depth)
{
    const uint32_t start = self->line.start;
    const int64_t indent = self->indent;
    while (self->indent == indent && self->text[self->line.start] == '@')
        next_line(self);
    const Lexeme first = first_lexeme(self);
    const Lexeme keyword = is(self, first, "async") ? after(self, first) : first;
    const bool is_function = is(self, keyword, "def");
    if (self->indent != indent || !(is_function || is(self, first, "class")) ||
        after(self, keyword).kind != LEXEME_WORD) {
        self->outline->damaged |= self->line.start != start;
        return self->line.start != start;
    }
    if (is_function)
        scan_function(self, type, start, after(self, keyword));
    else
        scan_class(self, type, start, after(self, keyword), depth);
    return true;
}

static bool scan_field(LineScanner *self, int32_t type)
{
    const Lexeme name = first_lexeme(self);
    const Lexeme next = after(self, name);
    if (name.kind != LEXEME_WORD || self->line.has_semicolon ||
        !(is(self, next, "=") || is(self, next, ":")) ||
        python_word_kind(self->text, name) != TOKEN_IDENTIFIER)
        return false;
    outline_push_member(self->outline, type,
                        member_at(MEMBER_FIELD, outline_name(self->outline, name), self->line.start,
                                  self->line.end, place_in(self, type)));
    next_line(self);
    return true;
}

/* A docstring, `pass` or `...`. */
static bool does_nothing(const LineScanner *self)
{
    const Lexeme first = first_lexeme(self);
    if (first.end != self->line.end)
        return false;
    Arena scratch = {0};
    const bool is_text = first.kind == LEXEME_LITERAL && string_quote(self->text + first.start) &&
                         !string_holes(&scratch, self->text, first).count;
    arena_release(&scratch);
    return is_text || is(self, first, "pass") || is(self, first, "...");
}

Name statements_name(const char *text, PythonPlace place)
{
    const Lexeme first = python_lexeme_at(text, 0);
    if (place != PLACE_MODULE)
        return name_of("<class>");
    const bool is_main =
        lexeme_is(text, first, "if") && lexeme_is(text, python_lexeme_at(text, first.end), "__name__");
    return name_of(is_main ? "__main__" : "<module>");
}

static void end_run(LineScanner *self, int32_t type, OutlineMember *run)
{
    if (run->name.text)
        outline_push_member(self->outline, type, *run);
    *run = (OutlineMember){0};
}

/* Neighbouring statements make one initializer. */
static void scan_statement(LineScanner *self, int32_t type, OutlineMember *run)
{
    const PythonPlace place = place_in(self, type);
    const Name name = statements_name(self->text + self->line.start, place);
    if (!run->name.text || name_is(name, "__main__")) {
        end_run(self, type, run);
        *run = member_at(MEMBER_INITIALIZER, name, self->line.start, 0, place);
    }
    const int64_t indent = self->indent;
    for (next_line(self); self->indent > indent; next_line(self))
        if (place == PLACE_MODULE)
            read_imports(self->outline, self->line);
    run->end = self->last_end;
}

/* Whether the line may start something other than a statement. It only decides where a run ends. */
static bool may_declare(const LineScanner *self)
{
    const Lexeme first = first_lexeme(self);
    const Lexeme next = after(self, first);
    if (python_word_kind(self->text, first) == TOKEN_IDENTIFIER &&
        (is(self, next, "=") || is(self, next, ":")))
        return !self->line.has_semicolon;
    return is(self, first, "@") || is(self, first, "def") || is(self, first, "class") ||
           is(self, next, "def") || is(self, first, "import") || is(self, first, "from");
}

static void scan_suite(LineScanner *self, int32_t type, int64_t outer_indent, uint32_t depth)
{
    const int64_t indent = outer_indent < 0 ? 0 : self->indent;
    OutlineMember run = {0};
    while (self->indent > outer_indent) {
        self->outline->damaged |= self->indent != indent;
        const bool declares = may_declare(self);
        if (declares)
            end_run(self, type, &run);
        if (declares ? outer_indent < 0 && read_imports(self->outline, self->line) : does_nothing(self))
            next_line(self);
        else if (!declares || !(scan_definition(self, type, depth) || scan_field(self, type)))
            scan_statement(self, type, &run);
    }
    end_run(self, type, &run);
}

/* It has the name by which it is imported, and is qualified as RefactoringMiner qualifies it. */
static int32_t add_module(Outline *outline)
{
    const char *dot = strrchr(outline->package.text, '.');
    const bool is_package = g_str_equal(outline->implied_name, "__init__") && dot;
    const char *name = outline->implied_name;
    if (is_package) {
        const char *start = dot;
        while (start > outline->package.text && start[-1] != '.')
            start--;
        name = arena_text(outline->arena, start, (size_t)(dot - start));
    }
    const int32_t module =
        outline_push_type(outline, TYPE_MODULE, NO_TYPE, (OutlineMember){.name = name_of(name)});
    outline->types.items[module].qualified =
        name_of(arena_format(outline->arena, "%s.__module__", outline->package.text));
    return module;
}

void python_outline(Outline *outline, void *parser, const Limits *limits, bool parse_whole)
{
    (void)parser;
    (void)parse_whole;
    LineScanner self = {
        .outline = outline, .text = outline->text, .max_depth = (uint32_t)MIN(limits->depth, DEEPEST)};
    next_line(&self);
    scan_suite(&self, add_module(outline), -1, 0);
    /* Where the indentation is wrong, any member may belong to another class. */
    FOR_EACH (type, outline->types)
        type->damaged = outline->damaged;
    arena_release(&self.scratch);
}
