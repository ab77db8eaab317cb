#include "lang/jvm/conventions.h"
#include "lang/kotlin/parse/reading.h"
#include "lang/syntax/member_parser.h"

#include <glib.h>

void read_error(Reading *self, NodeRole role, TokenRange range)
{
    self->has_error = true;
    close_node(self, open_node(self, NODE_OPAQUE, role,
                               range.first < range.end ? range : token_range(range.end - 1, range.end)));
}

bool read_cut(Reading *self, NodeRole role, TokenRange range)
{
    if (range.first < range.end)
        return draft_cut(&self->draft, role, &(SyntaxNode){.first = range.first, .end = range.end});
    read_error(self, role, range);
    return true;
}

static void complete_variable(const Draft *draft, Variable *variable, uint32_t name)
{
    const Node *node = variable->node;
    const Node *parent = node->parent;
    const uint32_t first = draft_first_token(draft, node->role == ROLE_VARIABLE ? parent : node);
    const Head head = first < name && draft->context ? head_at(draft->context, first) : (Head){0};
    variable->modifiers = head.modifiers;
    variable->declares_field = variable->kind == VARIABLE_PARAMETER && head.kind == HEAD_PROPERTY;
    if (parent && parent->kind == NODE_ARRAY_INITIALIZER && parent->parent->parent->parent)
        variable->scope = parent->parent->parent->parent;
    const bool is_constant = parent && parent->kind == NODE_DECLARATION && node->role == ROLE_VARIABLE;
    if (variable->is_inferred && !is_constant)
        variable->type = name_of("Inferred");
    if (variable->modifiers & MOD_VARARG) {
        variable->passing = PASS_REST;
        variable->type = name_of(arena_format(draft->arena, "%s...", variable->type.text));
    }
}

static void read_type_parameters(const Draft *draft, NameList *out, uint32_t open)
{
    const Phrases *phrases = draft->context;
    if (!phrase_is_type_arguments(phrases, open))
        return;
    FOR_EACH_ITEM (parameter, phrases, open + 1, phrases->closer[open]) {
        const uint32_t name = phrase_find(phrases, parameter.first, parameter.end, ":") - 1;
        LIST_PUSH(draft->arena, out, token_name(draft->arena, draft->tokens, name));
    }
}

/* The superclass is the supertype whose constructor is called. */
static void find_superclass(const Draft *draft, Declaration *header)
{
    NodeList *supertypes = &header->interfaces;
    for (uint32_t i = 0; i < supertypes->count && !header->superclass; i++) {
        const Node *type = supertypes->items[i];
        if (!token_is(draft->tokens, draft_first_token(draft, type) + type->token_count, "("))
            continue;
        header->superclass = type;
        memmove((void *)&supertypes->items[i], (const void *)&supertypes->items[i + 1],
                (--supertypes->count - i) * sizeof(const Node *));
    }
}

static void complete_declaration(const Draft *draft, Declaration *declaration)
{
    const Phrases *phrases = draft->context;
    if (!phrases || name_is(declaration->name, STATEMENTS_NAME))
        return;
    const Head head = head_at(phrases, draft_first_token(draft, declaration->node));
    const bool is_header = declaration->kind == MEMBER_TYPE_HEADER;
    declaration->modifiers = head.modifiers;
    read_type_parameters(draft, &declaration->type_parameters, (is_header ? head.name : head.keyword) + 1);
    if (head.receiver + 1 < head.name)
        declaration->receiver = type_name(draft->arena, phrases, token_range(head.receiver, head.name - 1));
    if (is_header)
        find_superclass(draft, declaration);
    const bool has_no_result =
        declaration->kind == MEMBER_METHOD &&
        (declaration->type.text
             ? name_is(declaration->type, "Unit")
             : !declaration->body ||
                   !token_is(draft->tokens, draft_first_token(draft, declaration->body), "="));
    declaration->traits = jvm_traits(declaration) | (head.modifiers & MOD_OVERRIDE ? TRAIT_OVERRIDE : 0) |
                          (head.modifiers & MOD_COMPANION ? TRAIT_COMPANION : 0) |
                          (has_no_result ? TRAIT_NO_RESULT : 0);
}

static const BindRules bind_rules = {complete_variable, complete_declaration, .shows_late = true};

static void read_member(Reading *self, const MemberText *member)
{
    const TokenRange all = token_range(0, self->draft.tokens->count);
    if (member->kind == MEMBER_TYPE_HEADER)
        read_header(self, all);
    else if (member->kind == MEMBER_ENUM_CONSTANT)
        read_enum_constant(self, all);
    else if (member->container == IN_SCRIPT)
        read_script(self, all);
    else
        read_declaration(self, ROLE_ROOT, all);
}

/* In broken code, what a node was given may reach past its parent. Returns whether any did. */
static bool confine_nodes(const Draft *draft)
{
    bool any = false;
    FOR_EACH (parent, draft->nodes)
        for (DraftNode *child = parent + 1; child < parent + parent->size; child += child->size) {
            any |= child->first < parent->first || child->end > parent->end || child->first >= child->end;
            child->first = CLAMP(child->first, parent->first, parent->end - 1);
            child->end = CLAMP(child->end, child->first + 1, parent->end);
        }
    return any;
}

DeclarationList kotlin_parse_member(Arena *arena, void *parser, const MemberText *member,
                                    const Limits *limits)
{
    const Tokens tokens = kotlin_tokens(arena, member->text, member->length);
    if (!tokens.count)
        return (DeclarationList){0};
    Arena scratch = {0};
    const bool too_large = member->length > limits->member_size;
    const bool is_broken = !tokens_balance(&tokens);
    Reading reading = {.draft = {.arena = arena,
                                 .scratch = &scratch,
                                 .tokens = &tokens,
                                 .max_depth = (uint32_t)MIN(limits->depth, DEEPEST)},
                       .phrases = phrases_of(&scratch, &tokens),
                       .parser = parser,
                       .elides = too_large || is_broken};
    reading.draft.context = &reading.phrases;
    parser_trim(parser);
    read_member(&reading, member);
    reading.has_error |= confine_nodes(&reading.draft) || is_broken;
    /* A constructor and a companion object need not spell their names. */
    if (member->kind == MEMBER_CONSTRUCTOR || member->kind == MEMBER_TYPE_HEADER)
        reading.draft.nodes.items[0].name = name_new(arena, member->name.text, strlen(member->name.text));
    const char *limit = too_large ? "--max-member-size" : reading.draft.too_deep ? "--max-depth" : NULL;
    const DeclarationList declarations = draft_bind(&reading.draft, &bind_rules, reading.has_error, limit);
    FOR_EACH (declaration, declarations)
        (*declaration)->traits |= member->container == IN_HEADER ? TRAIT_IN_HEADER : 0;
    arena_release(&scratch);
    /* What is left of a broken header would pass for a change of it. */
    const bool is_unreadable =
        reading.has_broken_header || (declarations.count && header_is_broken(declarations.items[0]));
    return is_unreadable ? (DeclarationList){0} : declarations;
}

Declaration *kotlin_unparsed_member(Arena *arena, const MemberText *member, Name name, const Limits *limits)
{
    static const MemberRules rules = {.tokens = kotlin_tokens, .bind = &bind_rules};
    return member_unparsed(&rules, arena, member, name, limits);
}
