/* An edit as reports give it: its two texts, their template, and the imports that they rely on. */
#include "detect/types/analyser.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_HOLES = 'Z' - 'A' + 1,
    LONGEST_UNFOLDED = 1000 /* bytes */
};

/* A hole, with the first node that it stands for on each side, or NULL. */
typedef struct HoleSite {
    const Node *node[2];
} HoleSite;

typedef struct TemplateWriter {
    const TypeAnalysis *analysis;
    Unit *const *unit;
    const ExpressionEdit *edit;
    const char *text[2];
    const TextSpan *spans[2]; /* in `text`, by a node's distance from the edit's */
    LIST(HoleSite) sites;
    GString *out;
    uint32_t copied; /* bytes of the side's text that `out` has dealt with */
    bool failed;
} TemplateWriter;

static bool is_literal(const Node *node)
{
    const bool is_signed =
        node->kind == NODE_PREFIX && name_is(node->name, "-") && node[1].kind == NODE_NUMBER;
    return is_signed || (node->kind >= NODE_NUMBER && node->kind <= NODE_NULL);
}

static bool is_name(const Node *node)
{
    return node->kind == NODE_NAME || node->kind == NODE_FIELD_ACCESS;
}

static bool is_expression(const Node *node)
{
    return node->kind >= NODE_NAME && node->kind < NODE_TYPE;
}

/* The `new` of an enum constant is not written. */
static bool is_enum_constant(const Node *node)
{
    return node->kind == NODE_NEW && !node_child(node, ROLE_TYPE);
}

static bool names_class(const TypeAnalysis *self, const Unit *unit, const Node *node)
{
    return is_name(node) && node->role == ROLE_RECEIVER && !node->variable &&
           resolve_in(self, unit, node)->is_type;
}

/* A rule holds for one class and its methods, so these are spelled out even where they are kept. */
static bool is_always_spelled(const TypeAnalysis *self, const Unit *unit, const Node *node)
{
    const bool is_format_text = node->kind == NODE_STRING && node->parent &&
                                node->parent->kind == NODE_ARRAY_INITIALIZER &&
                                name_is(node->parent->name, "f");
    return !is_expression(node) || is_format_text || node->kind == NODE_SUPER ||
           names_class(self, unit, node);
}

static const KeptPart *part_of(const ExpressionEdit *edit, Side side, const Node *node)
{
    FOR_EACH (part, edit->kept)
        if (part->term[side]->node == node)
            return part;
    return NULL;
}

NodeList rewritten_nodes(const TypeAnalysis *self, PlacedEdit placed, Side side)
{
    NodeList nodes = {0};
    const Node *root = placed.edit->term[side]->node;
    for (const Node *node = root; node_contains(root, node);) {
        const bool skipped =
            (node != root && node_is_nested_code(node)) ||
            (part_of(placed.edit, side, node) && !is_always_spelled(self, placed.unit[side], node));
        if (!skipped)
            LIST_PUSH(self->detector->arena, &nodes, node);
        node += skipped ? node->size : 1;
    }
    return nodes;
}

static bool is_constant(const TypeAnalysis *self, const Unit *unit, const Node *node)
{
    if (node->kind == NODE_THIS || node->kind == NODE_SUPER || node->kind == NODE_LAMBDA ||
        node->kind == NODE_CLASS_BODY || node->kind == NODE_SWITCH_EXPRESSION ||
        (node->kind == NODE_NAME && node->variable))
        return false;
    if (names_class(self, unit, node))
        return true;
    if (node->kind == NODE_NAME || (node->kind == NODE_CALL && !node_child(node, ROLE_RECEIVER))) {
        const Resolved *resolved = resolve_in(self, unit, node);
        if (resolved->in_local_class || (resolved->implicit && !resolved->holder.provenance) ||
            (resolved->members.count && !member_is_static(resolved->members.items[0])))
            return false;
    }
    FOR_EACH_CHILD (child, node)
        if (!is_constant(self, unit, child))
            return false;
    return true;
}

static const char *hole_kind(const TypeAnalysis *self, const Unit *unit, const Node *node)
{
    if (is_literal(node))
        return "literal";
    if (is_constant(self, unit, node))
        return "constant";
    const bool own_field = node->kind == NODE_FIELD_ACCESS && node[1].kind == NODE_THIS;
    return node->kind == NODE_NAME || node->kind == NODE_THIS || own_field ? "variable" : "expression";
}

/* A kept part, or a repetition of one: `a` is one hole in `copyOf(a, a.length)`. */
static const KeptPart *part_like(const TemplateWriter *self, Side side, const Node *node)
{
    const KeptPart *found = part_of(self->edit, side, node);
    if (!found && !is_literal(node))
        FOR_EACH (part, self->edit->kept)
            if (part->term[side]->node->hash == node->hash)
                return part;
    return found;
}

static bool holds_kept_code(const TemplateWriter *self, Side side, const Node *root)
{
    for (const Node *node = root; node_contains(root, node);
         node += node_is_nested_code(node) ? node->size : 1)
        if (part_like(self, side, node) && !is_always_spelled(self->analysis, self->unit[side], node))
            return true;
    return false;
}

static void copy_until(TemplateWriter *self, Side side, uint32_t end)
{
    const char *start = self->text[side] + self->copied;
    self->failed |= memchr(start, '$', end - self->copied) != NULL;
    append_bytes(self->out, start, end - self->copied);
}

static void write_hole(TemplateWriter *self, Side side, const Node *node, HoleSite site)
{
    uint32_t index = 0;
    while (index < self->sites.count && memcmp(&self->sites.items[index], &site, sizeof site) != 0)
        index++;
    if (index == self->sites.count)
        LIST_PUSH(self->analysis->detector->arena, &self->sites, site);
    const TextSpan span = self->spans[side][node - self->edit->term[side]->node];
    self->failed |= index >= MOST_HOLES || span.end <= span.start;
    if (self->failed)
        return;
    copy_until(self, side, span.start);
    append_bytes(self->out, (char[]){'$', (char)('A' + index)}, 2);
    self->copied = span.end;
}

/* The `a =` or the `*` before an argument is spelled out. */
static bool wraps_value(const Node *node)
{
    return (node->kind == NODE_NAMED_ARGUMENT || node->kind == NODE_SPREAD) && node->name.text &&
           node->size > 1;
}

/* `leads` says that the node is the edit's own, or a link of its chain of calls. */
static void write_node(TemplateWriter *self, Side side, const Node *node, bool leads)
{
    if (wraps_value(node)) {
        const KeptPart *part = part_of(self->edit, side, node);
        if (part && wraps_value(part->term[other_side(side)]->node))
            write_hole(self, side, node + 1,
                       (HoleSite){{part->term[BEFORE]->node + 1, part->term[AFTER]->node + 1}});
        else
            write_node(self, side, node + 1, false);
        return;
    }
    const bool bare_this = node->kind == NODE_THIS && node->role == ROLE_RECEIVER;
    self->failed |= node_is_nested_code(node) && node != self->edit->term[side]->node;
    /* A comprehension's variable is spelled out where it is declared, so no other code can stand for a use.
     */
    const bool is_bound = node->kind == NODE_NAME && node->variable &&
                          node_contains(self->edit->term[side]->node, node->variable->node);
    if (self->failed || bare_this || is_bound || is_always_spelled(self->analysis, self->unit[side], node))
        return;
    const KeptPart *part = part_like(self, side, node);
    if (part) {
        write_hole(self, side, node, (HoleSite){{part->term[BEFORE]->node, part->term[AFTER]->node}});
        return;
    }
    const bool is_leaf =
        is_literal(node) || is_name(node) || node->kind == NODE_THIS || node->kind == NODE_LAMBDA;
    if ((is_leaf || !leads) && (node->kind == NODE_LAMBDA || !holds_kept_code(self, side, node))) {
        HoleSite site = {0};
        site.node[side] = node;
        write_hole(self, side, node, site);
        return;
    }
    FOR_EACH_CHILD (child, node)
        write_node(self, side, child, leads && (child->role == ROLE_RECEIVER || child->role == ROLE_OPERAND));
}

static const char *node_words(const TemplateWriter *self, Side side, const Node *node)
{
    const TextSpan span = self->spans[side][node - self->edit->term[side]->node];
    return arena_text(self->analysis->result, self->text[side] + span.start, span.end - span.start);
}

static Hole hole_at(const TemplateWriter *self, HoleSite site, const Retyping *retyping)
{
    const Side side = site.node[BEFORE] ? BEFORE : AFTER;
    Hole hole = {.kind = hole_kind(self->analysis, self->unit[side], site.node[side]),
                 .text = node_words(self, side, site.node[side]),
                 .retyped =
                     retyping && is_retyped(self->analysis, retyping, self->unit[side], site.node[side])};
    if (side == BEFORE && site.node[AFTER] && site.node[BEFORE]->hash != site.node[AFTER]->hash)
        hole.after = node_words(self, AFTER, site.node[AFTER]);
    return hole;
}

static const Template *write_template(TemplateWriter *self, const Retyping *retyping)
{
    Arena *arena = self->analysis->result;
    Template template = {0};
    g_autoptr(GString) out = self->out = g_string_new(NULL);
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Node *root = self->edit->term[side]->node;
        /* Offsets count in the report's bytes, which differ from the source's where those are no UTF-8. */
        if (!self->spans[side][0].end || !g_utf8_validate(self->text[side], -1, NULL) ||
            (!is_expression(root) && root->kind != NODE_TYPE) || is_enum_constant(root) ||
            root->kind == NODE_LAMBDA)
            return NULL;
        g_string_truncate(out, 0);
        self->copied = 0;
        write_node(self, side, root, true);
        copy_until(self, side, self->spans[side][0].end);
        if (self->failed)
            return NULL;
        template.text[side] = arena_text(arena, out->str, out->len);
    }
    FOR_EACH (site, self->sites)
        LIST_PUSH(arena, &template.holes, hole_at(self, *site, retyping));
    const Node *root = self->edit->term[BEFORE]->node;
    for (uint32_t i = 1; i < root->size; i++)
        if (is_expression(root + i) && self->spans[BEFORE][i].end)
            LIST_PUSH(arena, &template.parts, self->spans[BEFORE][i]);
    return arena_copy(arena, &template, sizeof template);
}

static void add_import(TextList *out, Arena *arena, bool is_static, const char *path, const char *member)
{
    const char *text = is_static || member ? arena_format(arena, "%s%s%s%s", is_static ? "static " : "", path,
                                                          member ? "." : "", member ? member : "")
                                           : text_copy(arena, path);
    FOR_EACH (known, *out)
        if (strcmp(*known, text) == 0)
            return;
    LIST_PUSH(arena, out, text);
}

/* `holder` is the package or the class that the name is found in, if it is known. */
static void add_import_of(TextList *out, Arena *arena, const SourceFile *file, Name name, bool is_class,
                          Name holder)
{
    FOR_EACH (import, file->imports)
        if (import->last.text && name_equal(import->last, name)) {
            add_import(out, arena, import->is_static, import->path.text, NULL);
            return;
        }
    FOR_EACH (import, file->imports)
        if (!import->last.text && holder.text && name_equal(import->path, holder))
            add_import(out, arena, !is_class && import->is_static, holder.text, name.text);
}

/* What no import can bring need not be resolved. */
static bool may_be_imported(const Unit *unit, Name name)
{
    FOR_EACH (import, unit->owner->type->file->imports)
        if (!import->last.text || name_equal(import->last, name))
            return true;
    return false;
}

static void add_class_import(TextList *out, const TypeAnalysis *self, const Unit *unit, const Node *node,
                             Name name)
{
    if (!may_be_imported(unit, name))
        return;
    Arena *scratch = self->detector->arena;
    const Meaning meaning = resolve_name(self->detector->comparison->resolver[unit->side],
                                         (Scope){unit->member, node}, name.text);
    if (meaning.provenance < FROM_PROJECT)
        return;
    const char *dot = strrchr(meaning.qualified.text, '.');
    add_import_of(out, self->result, unit->owner->type->file, name, true,
                  dot ? name_new(scratch, meaning.qualified.text, (size_t)(dot - meaning.qualified.text))
                      : (Name){0});
}

static TextList imports_of(const TypeAnalysis *self, PlacedEdit placed, Side side)
{
    TextList imports = {0};
    const Unit *unit = placed.unit[side];
    const SourceFile *file = unit->owner->type->file;
    const char *code = file->text + unit->member->offset;
    const NodeList nodes = rewritten_nodes(self, placed, side);
    FOR_EACH (each, nodes) {
        const Node *node = *each;
        if (node->kind == NODE_TYPE) {
            for (const Token *token = node->tokens; token < node->tokens + node->token_count; token++)
                if (token->kind == TOKEN_IDENTIFIER &&
                    (token == node->tokens || code[token[-1].start] != '.'))
                    add_class_import(&imports, self, unit, node,
                                     name_new(self->detector->arena, code + token->start, token->length));
        } else if (node->kind == NODE_NAME && names_class(self, unit, node)) {
            add_class_import(&imports, self, unit, node, node->name);
        } else if (node->kind == NODE_NAME ? !node->variable
                                           : node->kind == NODE_CALL && !node_child(node, ROLE_RECEIVER)) {
            const Resolved *resolved = resolve_in(self, unit, node);
            if (!resolved->members.count || !resolved->implicit)
                add_import_of(&imports, self->result, file, node->name, false, resolved->holder.qualified);
        }
    }
    return imports;
}

/* The blocks of a control statement are shown too while the text is short, as they hold the rewritten call.
 */
static void append_piece(GString *out, const TypeAnalysis *self, const Member *member, const Node *node)
{
    Arena *arena = self->detector->arena;
    const bool unfolds = node->kind <= NODE_SYNCHRONIZED && node->kind != NODE_DO &&
                         node->kind != NODE_SWITCH && out->len < LONGEST_UNFOLDED &&
                         node->token_count < LONGEST_UNFOLDED / 4;
    g_string_append(out, out->len ? " " : "");
    if (!unfolds) {
        g_string_append(out, node_summary(arena, member, node, NULL));
        /* Where a line's end ends a statement, a brace may close only a lambda or a value. */
        const char *ends = member_language(member)->has_significant_layout ? ";" : ";}";
        g_string_append(out, strchr(ends, out->str[out->len - 1]) ? "" : ";");
        return;
    }
    g_string_append(out, node->kind == NODE_BLOCK ? "{" : node_text(arena, member, node));
    FOR_EACH_CHILD (child, node) {
        g_string_append(out, child->role == ROLE_ELSE ? " else" : "");
        if (node_is_nested_code(child))
            append_piece(out, self, member, child);
    }
    g_string_append(out, node->kind == NODE_BLOCK ? " }" : "");
}

/* No template fits several statements. */
static EditText pieces_text(const TypeAnalysis *self, PlacedEdit placed)
{
    EditText out = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Member *member = placed.unit[side]->member;
        const StatementSpan span = placed.edit->pieces[side];
        g_autoptr(GString) text = g_string_new(NULL);
        for (const Node *node = span.first; node <= span.last; node += node->size)
            append_piece(text, self, member, node);
        const Location end = span_location(self, member, span.last);
        out.text[side] = arena_text(self->result, text->str, text->len);
        out.location[side] = span_location(self, member, span.first);
        out.location[side].end_line = end.end_line;
        out.location[side].end_column = end.end_column;
        out.imports[side] = imports_of(self, placed, side);
    }
    return out;
}

EditText edit_text(const TypeAnalysis *self, PlacedEdit placed, const Retyping *retyping)
{
    if (placed.edit->pieces[BEFORE].first)
        return pieces_text(self, placed);
    EditText out = {0};
    TemplateWriter writer = {.analysis = self, .unit = placed.unit, .edit = placed.edit};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Member *member = placed.unit[side]->member;
        const Node *node = placed.edit->term[side]->node;
        TextSpan *spans = ARENA_ARRAY(self->detector->arena, TextSpan, node->size);
        writer.spans[side] = spans;
        writer.text[side] = out.text[side] = node_summary(self->result, member, node, spans);
        if (is_enum_constant(node))
            out.text[side] = arena_format(self->result, "%s%s", member->name.text, out.text[side]);
        out.location[side] = span_location(self, member, node);
        out.imports[side] = imports_of(self, placed, side);
    }
    out.template = write_template(&writer, retyping);
    return out;
}
