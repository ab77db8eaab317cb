/* An outline from a parse of the whole file, in which the grammar alone says where declarations end. */
#include "lang/kotlin/outline/builder.h"

enum {
    SYNTAX_DIRECTIVE = SYNTAX_LANGUAGES_OWN,
    SYNTAX_TYPE_DECLARATION,
    SYNTAX_TYPE_BODY,
    SYNTAX_PRIMARY_CONSTRUCTOR,
    SYNTAX_CLASS_PARAMETERS,
    SYNTAX_FUNCTION,
    SYNTAX_PROPERTY,
    SYNTAX_VARIABLE,
    SYNTAX_CONSTRUCTOR,
    SYNTAX_INITIALIZER,
    SYNTAX_ENUM_CONSTANT,
    SYNTAX_IDENTIFIER,
};

static const SyntaxTypes node_types[] = {
    {SYNTAX_DIRECTIVE, SHAPE_LEAF, "package_header import"},
    {SYNTAX_TYPE_DECLARATION, SHAPE_TREE, "class_declaration object_declaration companion_object"},
    {SYNTAX_TYPE_BODY, SHAPE_TREE, "class_body enum_class_body"},
    {SYNTAX_PRIMARY_CONSTRUCTOR, SHAPE_TREE, "primary_constructor"},
    {SYNTAX_CLASS_PARAMETERS, SHAPE_TREE, "class_parameters"},
    {SYNTAX_FUNCTION, SHAPE_TREE, "function_declaration"},
    {SYNTAX_PROPERTY, SHAPE_TREE, "property_declaration"},
    {SYNTAX_VARIABLE, SHAPE_TREE, "variable_declaration"},
    {SYNTAX_CONSTRUCTOR, SHAPE_LEAF, "secondary_constructor"},
    {SYNTAX_INITIALIZER, SHAPE_LEAF, "anonymous_initializer"},
    {SYNTAX_ENUM_CONSTANT, SHAPE_TREE, "enum_entry"},
    {SYNTAX_IDENTIFIER, SHAPE_LEAF, "identifier"},
};

/* The code as it is written, without comments. */
static SkeletonToken skeleton_token(const Tokens *tokens, uint32_t index)
{
    const Token *token = &tokens->items[index];
    const uint32_t gap = index ? token[-1].start + token[-1].length : 0;
    return (SkeletonToken){.spaces = gap < token->start,
                           .on_new_line = memchr(tokens->text + gap, '\n', token->start - gap)};
}

static void add_member(Outliner *self, int32_t type, MemberKind kind, const SyntaxNode *syntax,
                       KotlinContainer container)
{
    const SyntaxNode *variable = syntax_part(syntax, SYNTAX_VARIABLE);
    const SyntaxNode *name = syntax_part(variable ? variable : syntax, SYNTAX_IDENTIFIER);
    const bool needs_name = kind != MEMBER_CONSTRUCTOR && kind != MEMBER_INITIALIZER;
    if (needs_name ? name != NULL : type != NO_TYPE)
        outliner_add_member(self, type, kind, name ? name->first : 0, syntax->first,
                            syntax->end - phrase_is(&self->phrases, syntax->end - 1, ";"), container);
}

static void walk_members(Outliner *self, int32_t type, const SyntaxNode *holder);

static void add_type(Outliner *self, int32_t outer, const SyntaxNode *syntax)
{
    const SyntaxNode *name = syntax_part(syntax, SYNTAX_IDENTIFIER);
    const SyntaxNode *body = syntax_part(syntax, SYNTAX_TYPE_BODY);
    const SyntaxNode *constructor = syntax_part(syntax, SYNTAX_PRIMARY_CONSTRUCTOR);
    const SyntaxNode *parameters = constructor ? syntax_part(constructor, SYNTAX_CLASS_PARAMETERS) : NULL;
    const uint32_t header_end = body && body->first > syntax->first ? body->first : syntax->end;
    const int32_t type = outliner_add_type(self, outer, name ? name->first : UINT32_MAX, syntax->first,
                                           header_end, syntax->end);
    if (parameters) {
        add_member(self, type, MEMBER_CONSTRUCTOR, constructor, IN_HEADER);
        FOR_EACH_PART (parameter, parameters)
            if (head_at(&self->phrases, parameter->first).kind == HEAD_PROPERTY)
                add_member(self, type, MEMBER_FIELD, parameter, IN_HEADER);
    }
    self->depth_left--;
    if (body)
        walk_members(self, type, body);
    self->depth_left++;
}

static void walk_members(Outliner *self, int32_t type, const SyntaxNode *holder)
{
    FOR_EACH_PART (part, holder) {
        if (part->syntax == SYNTAX_DIRECTIVE)
            outliner_read_directive(self, part->first);
        else if (part->syntax == SYNTAX_TYPE_DECLARATION && !self->depth_left)
            self->outline->too_deep = true;
        else if (part->syntax == SYNTAX_TYPE_DECLARATION)
            add_type(self, type, part);
        else if (part->syntax == SYNTAX_FUNCTION)
            add_member(self, type, MEMBER_METHOD, part, IN_BODY);
        else if (part->syntax == SYNTAX_PROPERTY)
            add_member(self, type, MEMBER_FIELD, part, IN_BODY);
        else if (part->syntax == SYNTAX_CONSTRUCTOR)
            add_member(self, type, MEMBER_CONSTRUCTOR, part, IN_BODY);
        else if (part->syntax == SYNTAX_INITIALIZER)
            add_member(self, type, MEMBER_INITIALIZER, part, IN_BODY);
        else if (part->syntax == SYNTAX_ENUM_CONSTANT)
            add_member(self, type, MEMBER_ENUM_CONSTANT, part, IN_BODY);
    }
}

void outline_by_grammar(Outliner *self)
{
    static const Grammar grammar = {tree_sitter_kotlin, node_types, COUNT_OF(node_types), skeleton_token,
                                    .may_stall = true};
    if (!self->phrases.tokens->count)
        return;
    Parser *parser = parser_new(&grammar);
    /* Without the last line break, the grammar's scanner may never stop. */
    const ParseRequest request = {.tokens = self->phrases.tokens, .prefix = "", .suffix = "\n"};
    walk_members(self, NO_TYPE, parser_run(parser, &request, &self->outline->damaged));
    parser_free(parser);
}
