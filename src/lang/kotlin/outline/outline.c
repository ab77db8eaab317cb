/* The member scan. */
#include "lang/kotlin/outline/builder.h"

#include <glib.h>

static void scan_members(Outliner *self, int32_t type, uint32_t index, uint32_t end);

static void mark_damaged(const Outliner *self, int32_t type)
{
    *(type == NO_TYPE ? &self->outline->damaged : &self->outline->types.items[type].damaged) = true;
}

static void scan_constructor(Outliner *self, int32_t type, uint32_t first, uint32_t limit)
{
    const Phrases *phrases = &self->phrases;
    const uint32_t open = phrase_find(phrases, pass_modifiers(phrases, first, NULL), limit, "(");
    const uint32_t end = MIN(phrase_next(phrases, open), limit);
    outliner_add_member(self, type, MEMBER_CONSTRUCTOR, first, first, end, IN_HEADER);
    FOR_EACH_ITEM (item, phrases, open + 1, end - 1) {
        const Head head = head_at(phrases, item.first);
        if (head.kind == HEAD_PROPERTY && head.name < item.end)
            outliner_add_member(self, type, MEMBER_FIELD, head.name, item.first, item.end, IN_HEADER);
    }
}

/* Returns where the other members start. */
static uint32_t scan_enum_constants(Outliner *self, int32_t type, uint32_t index, uint32_t limit)
{
    const Phrases *phrases = &self->phrases;
    const uint32_t end = phrase_find(phrases, index, limit, ";");
    FOR_EACH_ITEM (item, phrases, index, end) {
        const uint32_t name = pass_modifiers(phrases, item.first, NULL);
        if (name < item.end && token_is_identifier(phrases->tokens, name))
            outliner_add_member(self, type, MEMBER_ENUM_CONSTANT, name, item.first, item.end, IN_BODY);
        else
            mark_damaged(self, type);
    }
    return end;
}

static void scan_type(Outliner *self, int32_t outer, const Head *head, uint32_t first, uint32_t end)
{
    const Phrases *phrases = &self->phrases;
    if (!self->depth_left) {
        self->outline->too_deep = true;
        return;
    }
    const uint32_t body = head_body(phrases, head, end);
    const int32_t type = outliner_add_type(self, outer, head->name, first, body, end);
    const uint32_t constructor = head_constructor(phrases, head, body);
    if (constructor < body)
        scan_constructor(self, type, constructor, body);
    const uint32_t last = end - phrase_is(phrases, end - 1, "}");
    const uint32_t members =
        head->modifiers & MOD_ENUM ? scan_enum_constants(self, type, body + 1, last) : body + 1;
    self->depth_left--;
    scan_members(self, type, members, last);
    self->depth_left++;
}

/* Whether it starts a member or a type that the top of a file may have. */
static bool declares_in_file(const Phrases *phrases, uint32_t first)
{
    const Head head = head_at(phrases, first);
    return head.kind != HEAD_NONE && head.kind < HEAD_CONSTRUCTOR &&
           !token_symbol(phrases->tokens, head.name);
}

/* Returns where they end. */
static uint32_t scan_statements(Outliner *self, uint32_t first, uint32_t limit)
{
    uint32_t end = first;
    FOR_EACH_STATEMENT (statement, &self->phrases, first, limit) {
        if (declares_in_file(&self->phrases, statement.first))
            break;
        end = statement.end;
    }
    outliner_add_member(self, NO_TYPE, MEMBER_INITIALIZER, first, first, end, IN_SCRIPT);
    return end;
}

/* Returns where it ends. */
static uint32_t scan_member(Outliner *self, int32_t type, uint32_t first, uint32_t limit)
{
    static const MemberKind kinds[] = {[HEAD_FUNCTION] = MEMBER_METHOD,
                                       [HEAD_PROPERTY] = MEMBER_FIELD,
                                       [HEAD_CONSTRUCTOR] = MEMBER_CONSTRUCTOR,
                                       [HEAD_INITIALIZER] = MEMBER_INITIALIZER};
    const Head head = head_at(&self->phrases, first);
    const uint32_t end = pass_statement(&self->phrases, first, limit);
    if (head.kind == HEAD_NONE || head.name >= end || token_symbol(self->phrases.tokens, head.name) ||
        (type == NO_TYPE && head.kind >= HEAD_CONSTRUCTOR))
        mark_damaged(self, type);
    else if (head.kind == HEAD_TYPE)
        scan_type(self, type, &head, first, end);
    else if (head.kind != HEAD_ALIAS)
        outliner_add_member(self, type, kinds[head.kind], head.name, first, end, IN_BODY);
    return end;
}

static void scan_members(Outliner *self, int32_t type, uint32_t index, uint32_t end)
{
    const Phrases *phrases = &self->phrases;
    while (index < end) {
        if (phrase_is(phrases, index, ";"))
            index++;
        else if (type == NO_TYPE &&
                 (phrase_is(phrases, index, "import") || phrase_is(phrases, index, "package")))
            index = outliner_read_directive(self, index);
        else if (phrase_is(phrases, index, "@") && phrase_is(phrases, index + 1, "file"))
            index = pass_annotation(phrases, index);
        else if (type == NO_TYPE && self->is_script && !declares_in_file(phrases, index))
            index = scan_statements(self, index, end);
        else
            index = scan_member(self, type, index, end);
    }
}

bool is_script_path(const char *path)
{
    return g_str_has_suffix(path, ".kts");
}

void kotlin_outline(Outline *self, void *parser, const Limits *limits, bool parse_whole)
{
    (void)parser; /* it is one for pieces, and not for whole files */
    const bool is_script = is_script_path(self->file_name);
    parse_whole &= !is_script; /* the walk of the grammar's tree knows only declarations */
    Arena scratch = {0};
    const Tokens tokens = parse_whole ? kotlin_tokens(&scratch, self->text, self->length)
                                      : declaring_tokens(&scratch, self->text);
    Outliner outliner = {self, phrases_of(&scratch, &tokens), NO_TYPE, (uint32_t)MIN(limits->depth, DEEPEST),
                         is_script};
    self->package = name_of("");
    self->parsed_whole = parse_whole;
    if (parse_whole)
        outline_by_grammar(&outliner);
    else
        scan_members(&outliner, NO_TYPE, 0, tokens.count);
    self->damaged |= tokens.has_bad;
    FOR_EACH (type, self->types)
        type->damaged |= tokens.has_bad || (self->damaged && type->kind == TYPE_MODULE);
    arena_release(&scratch);
}

static int compare_spans(const void *left, const void *right)
{
    return ORDER(((const TextSpan *)left)->start, ((const TextSpan *)right)->start);
}

/* That is a script's interpreter, the file's annotations and its type aliases, those in classes too. */
TextSpanList kotlin_remaining_code(Arena *arena, const SourceFile *file)
{
    TextSpanList held = {0};
    FOR_EACH (import, file->imports)
        LIST_PUSH(arena, &held, (TextSpan){import->offset, import->end});
    FOR_EACH (type, file->types) {
        LIST_PUSH(arena, &held, (TextSpan){type->header.offset, type->header.end});
        FOR_EACH (member, type->members)
            LIST_PUSH(arena, &held, (TextSpan){member->offset, member->end});
    }
    LIST_PUSH(arena, &held, (TextSpan){file->length, file->length});
    LIST_SORT(&held, compare_spans);
    TextSpanList rest = {0};
    uint32_t offset = shebang_length(file->text);
    if (offset > strlen("#!"))
        LIST_PUSH(arena, &rest, (TextSpan){(uint32_t)strlen("#!"), offset});
    FOR_EACH (span, held) {
        for (Lexeme at = kotlin_lexeme_at(file->text, offset); at.start < span->start;
             at = kotlin_lexeme_at(file->text, at.end)) {
            if (lexeme_is(file->text, at, "package"))
                at.end += (uint32_t)strcspn(file->text + at.end, ";/\n");
            else if (!strchr("{};,", file->text[at.start]))
                LIST_PUSH(arena, &rest, (TextSpan){at.start, at.end});
        }
        offset = MAX(offset, span->end);
    }
    return rest;
}
