/* The member scan. It reads the lexemes of headers, and steps over everything in brackets. */
#include "lang/java/outline/builder.h"

#include <glib.h>

enum {
    /* Each repair may follow a search to the end of the file, so their number is held down. */
    MOST_REPAIRS = 64
};

typedef struct Scanner {
    Outline *outline;
    const char *text;
    Lexeme at;
    Lexeme previous;
    LIST(Lexeme) names; /* of the member being read */
    uint32_t depth_left;
    uint32_t repairs_left;
    uint32_t next_earlier_type;
    bool lost;
    bool is_closed; /* the member being read has had its last semicolon or brace */
} Scanner;

static void move_to(Scanner *self, uint32_t offset)
{
    self->previous = (Lexeme){LEXEME_SYMBOL, offset - (offset > 0), offset, offset};
    self->at = lexeme_at(self->text, offset);
}

static void advance(Scanner *self)
{
    self->previous = self->at;
    self->at = lexeme_at(self->text, self->at.end);
}

static inline bool is(const Scanner *self, Lexeme lexeme, const char *text)
{
    return lexeme_is(self->text, lexeme, text);
}

static inline bool sees(const Scanner *self, const char *text)
{
    return is(self, self->at, text);
}

static Lexeme after(const Scanner *self, Lexeme lexeme)
{
    return lexeme_at(self->text, lexeme.end);
}

/* At the end of the type or of the file. */
static bool stopped(const Scanner *self)
{
    return self->at.kind == LEXEME_END || sees(self, "}");
}

/* Steps over one lexeme, or a pair of brackets with all that is in them. */
static void skip(Scanner *self)
{
    if (!sees(self, "{") && !sees(self, "(") && !sees(self, "[")) {
        advance(self);
        return;
    }
    const uint32_t end = skip_brackets(self->text, self->at.start);
    self->lost |= !end;
    move_to(self, end ? end : self->outline->length);
}

static bool sees_annotation(const Scanner *self)
{
    return sees(self, "@") && !is(self, after(self, self->at), "interface");
}

static void skip_annotation(Scanner *self)
{
    do {
        advance(self);
        if (self->at.kind == LEXEME_WORD)
            advance(self);
    } while (sees(self, "."));
    if (sees(self, "("))
        skip(self);
}

static unsigned modifier_seen(const Scanner *self)
{
    return self->at.kind == LEXEME_WORD
               ? modifier_named(self->text + self->at.start, self->at.end - self->at.start)
               : 0;
}

static void skip_modifiers(Scanner *self)
{
    for (;;) {
        if (modifier_seen(self)) {
            advance(self);
        } else if (sees_annotation(self)) {
            skip_annotation(self);
        } else if (sees(self, "non") && is(self, after(self, self->at), "-")) {
            advance(self);
            advance(self);
        } else {
            return;
        }
    }
}

/* Whether a new member starts here, though the last one lacks its semicolon. */
static bool runs_into_member(const Scanner *self)
{
    const Lexeme previous = self->previous;
    if (self->at.kind != LEXEME_WORD ||
        !memchr(self->text + previous.end, '\n', self->at.start - previous.end))
        return false;
    if (modifier_seen(self) & (MOD_ACCESS | MOD_STATIC))
        return true;
    return previous.kind == LEXEME_LITERAL && !sees(self, "instanceof");
}

static void add_name(Scanner *self, Lexeme name)
{
    LIST_PUSH(self->outline->arena, &self->names, name);
}

/* A comma may lie between type arguments. It starts a declarator only if nothing but names, commas and
 * square brackets lie between it and the next `=` or `;`. */
static void scan_declarators(Scanner *self)
{
    uint32_t certain = self->names.count;
    while (!stopped(self) && !runs_into_member(self)) {
        if (self->at.kind == LEXEME_WORD && is(self, self->previous, ","))
            add_name(self, self->at);
        else if (sees(self, "=") || sees(self, ";"))
            certain = self->names.count;
        else if (!sees(self, ",") && !sees(self, "["))
            self->names.count = certain;
        self->is_closed = sees(self, ";");
        skip(self);
        if (is(self, self->previous, ";"))
            break;
    }
    self->names.count = certain;
}

static void scan_method_rest(Scanner *self)
{
    bool has_default = false;
    while (!self->is_closed && !stopped(self) && !runs_into_member(self)) {
        self->is_closed = sees(self, ";") || (sees(self, "{") && !has_default);
        has_default |= sees(self, "default");
        skip(self);
    }
}

/* Reads a method, constructor or field from after its modifiers. It leaves no name if it is none. */
static MemberKind scan_declaration(Scanner *self)
{
    Lexeme name = {0};
    uint32_t words = 0;
    int angles = 0;
    while (!stopped(self) && !(words && runs_into_member(self))) {
        if (sees(self, "(") || sees(self, "{")) {
            if (words == 1 || (words && sees(self, "(")))
                add_name(self, name);
            scan_method_rest(self);
            return words == 1 ? MEMBER_CONSTRUCTOR : MEMBER_METHOD;
        }
        if (sees(self, "=") || sees(self, ";") || (sees(self, ",") && angles <= 0))
            break;
        if (sees(self, "@")) {
            skip_annotation(self);
            continue;
        }
        if (self->at.kind == LEXEME_WORD && angles <= 0) {
            name = self->at;
            words++;
        }
        angles += sees(self, "<") - sees(self, ">");
        advance(self);
    }
    if (words > 1)
        add_name(self, name);
    scan_declarators(self);
    return MEMBER_FIELD;
}

/* The width of the space before `offset`, or -1 if anything else comes before it on its line. */
static int64_t indentation(const Scanner *self, uint32_t offset)
{
    int64_t width = 0;
    for (; offset && self->text[offset - 1] != '\n'; offset--) {
        if (self->text[offset - 1] != ' ' && self->text[offset - 1] != '\t')
            return -1;
        width += self->text[offset - 1] == '\t' ? 4 : 1;
    }
    return width;
}

/* Where indentation says that a member ends: with the line of a brace as far in as the member's first
 * line, or before any other line that is no further in. */
static uint32_t end_by_layout(const Scanner *self, Lexeme from, int64_t margin)
{
    bool closed = false;
    for (Lexeme next = after(self, from); next.kind != LEXEME_END; from = next, next = after(self, next)) {
        const int64_t width = indentation(self, next.start);
        if (width < 0 || next.kind == LEXEME_BAD)
            continue;
        const bool continues = width == margin && strchr("{})", self->text[next.start]);
        if (closed || (width <= margin && !continues))
            break;
        closed = continues && is(self, next, "}");
    }
    return from.end;
}

static void repair(Scanner *self, Lexeme first, Lexeme from)
{
    const int64_t margin = indentation(self, first.start);
    const bool one_line =
        !self->lost && !memchr(self->text + from.start, '\n', self->previous.end - from.start);
    if (margin <= 0 || one_line)
        return;
    const uint32_t end = end_by_layout(self, from, margin);
    if (end == self->previous.end && !self->lost)
        return;
    self->repairs_left--;
    self->lost = false;
    while (self->names.count && self->names.items[self->names.count - 1].end > end)
        self->names.count--;
    move_to(self, end);
}

static OutlineMember member_from(const Scanner *self, MemberKind kind, Lexeme first)
{
    return (OutlineMember){
        .kind = kind, .comment_offset = first.comment, .offset = first.start, .end = self->previous.end};
}

static void scan_member(Scanner *self, int32_t type, Lexeme first, bool is_adjacent)
{
    const Lexeme from = self->at;
    const bool is_static = is(self, self->previous, "static");
    MemberKind kind = MEMBER_INITIALIZER;
    self->names.count = 0;
    self->is_closed = false;
    if (sees(self, "{"))
        skip(self);
    else
        kind = scan_declaration(self);
    const bool is_closed = self->is_closed && !self->lost && !self->repairs_left;
    if (self->repairs_left && self->previous.end > from.start)
        repair(self, first, from);
    OutlineMember member = member_from(self, kind, first);
    member.is_closed = is_closed;
    member.is_adjacent = is_adjacent;
    if (kind == MEMBER_INITIALIZER) {
        member.name = name_of(is_static ? "static" : "instance");
        outline_add_member(self->outline, type, member);
    } else if (!self->names.count) {
        self->outline->types.items[type].damaged = true;
    }
    FOR_EACH (name, self->names) {
        member.name = outline_name(self->outline, *name);
        outline_add_member(self->outline, type, member);
        member.ordinal++;
    }
}

static void scan_enum_constants(Scanner *self, int32_t type)
{
    while (!stopped(self) && !sees(self, ";")) {
        if (sees(self, ",") || self->at.kind == LEXEME_BAD) {
            self->outline->types.items[type].damaged |= self->at.kind == LEXEME_BAD;
            advance(self);
            continue;
        }
        const Lexeme first = self->at;
        while (sees_annotation(self))
            skip_annotation(self);
        const Lexeme name = self->at;
        if (name.kind != LEXEME_WORD || modifier_seen(self)) {
            self->outline->types.items[type].damaged = true;
            return;
        }
        advance(self);
        if (sees(self, "("))
            skip(self);
        if (sees(self, "{"))
            skip(self);
        OutlineMember constant = member_from(self, MEMBER_ENUM_CONSTANT, first);
        constant.name = outline_name(self->outline, name);
        outline_add_member(self->outline, type, constant);
    }
}

/* `self` is a copy, at the parenthesis that opens the components. */
static void scan_components(Scanner self, int32_t type)
{
    do {
        advance(&self);
        const Lexeme first = self.at;
        int angles = 0;
        while (!stopped(&self) && !sees(&self, ")") && (angles > 0 || !sees(&self, ","))) {
            angles += sees(&self, "<") - sees(&self, ">");
            skip(&self);
        }
        if (self.previous.kind == LEXEME_WORD) {
            OutlineMember component = member_from(&self, MEMBER_FIELD, first);
            component.name = outline_name(self.outline, self.previous);
            component.container = IN_COMPONENTS;
            outline_add_member(self.outline, type, component);
        }
    } while (sees(&self, ","));
}

/* If a type is declared here, moves to its name. */
static bool enter_type(Scanner *self, TypeKind *kind)
{
    if (sees(self, "class"))
        *kind = TYPE_CLASS;
    else if (sees(self, "interface"))
        *kind = TYPE_INTERFACE;
    else if (sees(self, "enum"))
        *kind = TYPE_ENUM;
    else if (sees(self, "record"))
        *kind = TYPE_RECORD;
    else if (sees(self, "@"))
        *kind = TYPE_ANNOTATION;
    else
        return false;
    const Lexeme name = after(self, *kind == TYPE_ANNOTATION ? after(self, self->at) : self->at);
    if (name.kind != LEXEME_WORD ||
        (*kind == TYPE_RECORD && !is(self, after(self, name), "(") && !is(self, after(self, name), "<")))
        return false;
    self->at = name;
    return true;
}

static void scan_members(Scanner *self, int32_t type);

static void scan_type(Scanner *self, TypeKind kind, int32_t outer, Lexeme first)
{
    const Name name = outline_name(self->outline, self->at);
    Lexeme components = {0};
    while (!stopped(self) && !sees(self, "{") && !sees(self, ";")) {
        if (kind == TYPE_RECORD && sees(self, "(") && !components.end)
            components = self->at;
        if (sees(self, "@"))
            skip_annotation(self);
        else
            skip(self);
    }
    self->lost |= !sees(self, "{");
    if (self->lost)
        return;
    if (!self->depth_left) {
        self->outline->too_deep = true;
        skip(self);
        return;
    }
    OutlineMember header = member_from(self, MEMBER_TYPE_HEADER, first);
    header.name = name;
    const int32_t type = outline_add_type(self->outline, kind, outer, header);
    if (components.end)
        scan_components((Scanner){.outline = self->outline, .text = self->text, .at = components}, type);
    advance(self);
    if (kind == TYPE_ENUM)
        scan_enum_constants(self, type);
    self->depth_left--;
    scan_members(self, type);
    self->depth_left++;
    self->lost |= !sees(self, "}");
    self->outline->types.items[type].damaged |= self->lost;
    self->outline->types.items[type].end = sees(self, "}") ? self->at.end : self->previous.end;
    advance(self);
}

static void scan_members(Scanner *self, int32_t type)
{
    EarlierMembers earlier = self->repairs_left
                                 ? (EarlierMembers){0}
                                 : earlier_members(self->outline, type, &self->next_earlier_type);
    while (!stopped(self) && !self->lost) {
        const Lexeme first = self->at;
        TypeKind kind = TYPE_CLASS;
        if (sees(self, ";") || first.kind == LEXEME_BAD) {
            self->outline->types.items[type].damaged |= first.kind == LEXEME_BAD;
            advance(self);
            continue;
        }
        const OutlineType *owner = &self->outline->types.items[type];
        const bool is_adjacent =
            owner->members.count && owner->members.items[owner->members.count - 1].end == self->previous.end;
        const uint32_t end = reuse_members(&earlier, self->outline, type, first, is_adjacent);
        if (end) {
            move_to(self, end);
            continue;
        }
        skip_modifiers(self);
        if (enter_type(self, &kind)) {
            scan_type(self, kind, type, first);
        } else {
            scan_member(self, type, first, is_adjacent);
            pass_scanned_member(&earlier, &self->outline->types.items[type]);
        }
        if (self->at.start == first.start)
            advance(self);
    }
}

static bool sees_module(const Scanner *self)
{
    Lexeme word = sees(self, "open") ? after(self, self->at) : self->at;
    if (!is(self, word, "module") || (word = after(self, word)).kind != LEXEME_WORD)
        return false;
    return is(self, after(self, word), ".") || is(self, after(self, word), "{");
}

/* A file with a method or field outside any type is the body of one implied class. */
static void scan_compact_file(Scanner *self, uint32_t offset)
{
    self->outline->types.count = 0;
    move_to(self, offset);
    const int32_t type = outline_add_implied_type(self->outline, self->at.start);
    scan_members(self, type);
    self->lost |= self->at.kind != LEXEME_END || self->outline->types.items[type].damaged;
}

bool outline_scan(Outline *self, const Limits *limits, bool by_layout)
{
    Scanner scanner = {.outline = self,
                       .text = self->text,
                       .depth_left = (uint32_t)MIN(limits->depth, DEEPEST),
                       .repairs_left = by_layout ? MOST_REPAIRS : 0};
    self->package = name_of("");
    uint32_t directives_end = reuse_directives(self);
    bool is_plain = true;
    move_to(&scanner, directives_end);
    while (scanner.at.kind != LEXEME_END && !scanner.lost) {
        const Lexeme first = scanner.at;
        TypeKind kind = TYPE_CLASS;
        skip_modifiers(&scanner);
        self->damaged |= scanner.at.start > first.start && sees(&scanner, ";");
        if (sees(&scanner, "import") || sees(&scanner, "package")) {
            is_plain &= !self->types.count && !(sees(&scanner, "package") && self->imports.count);
            directives_end = outline_read_directive(self, scanner.at);
            is_plain &= self->text[directives_end - 1] == ';';
            move_to(&scanner, directives_end);
        } else if (enter_type(&scanner, &kind)) {
            scan_type(&scanner, kind, NO_TYPE, first);
        } else if (sees(&scanner, ";") || scanner.at.kind == LEXEME_BAD) {
            self->damaged |= scanner.at.kind == LEXEME_BAD;
            advance(&scanner);
        } else if (sees_module(&scanner)) {
            break;
        } else if (*self->package.text || sees(&scanner, "}")) {
            scanner.lost = true;
        } else {
            scan_compact_file(&scanner, directives_end);
        }
    }
    self->damaged |= scanner.lost;
    self->has_plain_directives = is_plain && !self->damaged && !self->too_deep;
    return !scanner.lost;
}
