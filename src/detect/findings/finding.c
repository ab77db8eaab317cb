#include "detect/findings/detector.h"

#include "model/language.h"

#include <glib.h>

enum {
    FEW_LOCATIONS = 16 /* that are searched one by one */
};

Finding *finding_add(Detector *self, RefactoringType type, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *whole_format = g_strconcat(refactoring_name(type), " ", format, NULL);
    const char *description = arena_vformat(self->arena, whole_format, arguments);
    va_end(arguments);
    const uint64_t key = name_of(description).hash;
    Finding *finding = table_first(&self->by_description, key);
    if (!finding) {
        finding = ARENA_NEW(self->arena, Finding);
        *finding = (Finding){.type = type, .description = description};
        table_add(&self->by_description, self->arena, key, finding);
        LIST_PUSH(self->arena, &self->findings, finding);
    }
    return finding;
}

static Location span_location(const SourceFile *file, uint32_t start, uint32_t end, const char *element_type)
{
    const Position first = file_position(file, start);
    const Position last = file_position(file, end);
    return (Location){
        .path = file->path,
        .start_line = first.line,
        .end_line = last.line,
        .start_column = first.column,
        .end_column = last.column,
        .element_type = element_type,
    };
}

static Location bare_location(const Member *member, const Node *node)
{
    return span_location(member->owner->file, member->offset + node_start(node),
                         member->offset + node_end(node), node_element_type(member, node));
}

static uint32_t token_line(const Member *member, const Token *token)
{
    return file_position(member->owner->file, member->offset + token->start).line;
}

static Location node_location(Arena *arena, const Member *member, const Node *node)
{
    Location location = bare_location(member, node);
    location.code_element = node_text(arena, member, node);
    return location;
}

static Anchor declaration_anchor(Side side, const Member *member, const Node *node)
{
    return (Anchor){.side = side, .member = member, .node = node, .declares = true};
}

static Anchor code_anchor(Side side, const Member *member, const Node *node)
{
    return (Anchor){.side = side, .member = member, .node = node};
}

static void add_anchor(Detector *self, Finding *finding, Anchor anchor)
{
    anchor.finding = finding;
    LIST_PUSH(self->arena, &finding->anchors,
              (const Anchor *)arena_copy(self->arena, &anchor, sizeof anchor));
}

void anchor_statement(Detector *self, Finding *finding, const Unit *unit, const Statement *statement)
{
    add_anchor(self, finding, code_anchor(unit->side, unit->member, statement->node));
}

static bool is_new_location(Detector *self, const LocationList *list, const Location *location)
{
    for (uint32_t i = 0; i < MIN(list->count, FEW_LOCATIONS); i++) {
        const Location *known = &list->items[i];
        if (known->start_line == location->start_line && known->start_column == location->start_column &&
            known->path == location->path && g_str_equal(known->description, location->description))
            return false;
    }
    if (list->count < FEW_LOCATIONS)
        return true;
    uint64_t key = hash_combine(
        pointer_key(list), hash_combine(pointer_key(location->path), name_of(location->description).hash));
    key = hash_combine(key, (uint64_t)location->start_line << 32 | location->start_column);
    if (table_first(&self->locations, key))
        return false;
    table_add(&self->locations, self->arena, key, list);
    return true;
}

static void add_location(Detector *self, Finding *finding, Anchor anchor, Location location, const char *role)
{
    add_anchor(self, finding, anchor);
    LocationList *list = anchor.side == BEFORE ? &finding->left : &finding->right;
    location.description = role;
    if (is_new_location(self, list, &location))
        LIST_PUSH(self->arena, list, location);
}

void locate_class(Detector *self, Finding *finding, const Class *class, const char *role)
{
    const Type *type = class->type;
    Location location = span_location(type->file, type->header.comment_offset, type->end, "TYPE_DECLARATION");
    location.code_element = type->qualified.text;
    location.name_line = token_line(&type->header, member_syntax(&type->header)->name_token);
    add_location(self, finding,
                 declaration_anchor(class->side, &type->header, member_syntax(&type->header)->node), location,
                 role);
}

void locate_class_body(Detector *self, Finding *finding, const Unit *unit, const Node *body, const char *role)
{
    Location location = bare_location(unit->member, body);
    location.element_type = "ANONYMOUS_CLASS_DECLARATION";
    location.code_element = class_body_text(self->arena, unit, body);
    add_location(self, finding, code_anchor(unit->side, unit->member, body), location, role);
}

static Location unit_location(Unit *unit)
{
    const Member *member = unit->member;
    const Declaration *syntax = unit_syntax(unit);
    const Node *node = unit->kind == MEMBER_FIELD && syntax->field ? syntax->field->node
                       : unit->host                                ? syntax->node
                                                                   : NULL;
    Location location = node ? bare_location(member, node)
                             : span_location(member->owner->file, member->comment_offset, member->end, NULL);
    static const char *const element_types[] = {
        [MEMBER_METHOD] = "METHOD_DECLARATION",
        [MEMBER_CONSTRUCTOR] = "METHOD_DECLARATION",
        [MEMBER_INITIALIZER] = "INITIALIZER",
        [MEMBER_FIELD] = "FIELD_DECLARATION",
        [MEMBER_ENUM_CONSTANT] = "ENUM_CONSTANT_DECLARATION",
    };
    location.element_type = element_types[unit->kind];
    location.name_line = token_line(member, syntax->name_token);
    return location;
}

void locate_unit(Detector *self, Finding *finding, Unit *unit, const char *role)
{
    Location location = unit_location(unit);
    location.code_element = shared_unit_text(self, unit);
    add_location(self, finding, declaration_anchor(unit->side, unit->member, unit->syntax->node), location,
                 role);
}

void locate_variable(Detector *self, Finding *finding, Binding binding, const char *role)
{
    static const char *const element_types[] = {
        [VARIABLE_LOCAL] = "VARIABLE_DECLARATION_STATEMENT",
        [VARIABLE_BOUND] = "SINGLE_VARIABLE_DECLARATION",
        [VARIABLE_LAMBDA] = "LAMBDA_EXPRESSION_PARAMETER",
        [VARIABLE_PARAMETER] = "SINGLE_VARIABLE_DECLARATION",
        [VARIABLE_FIELD] = "FIELD_DECLARATION",
    };
    const Variable *variable = binding.variable;
    Location location = bare_location(binding.unit->member, variable->node);
    location.element_type = element_types[variable->kind];
    location.code_element = shared_variable_text(self, binding);
    const Token *name = variable->node->tokens;
    while (name->hash != variable->name.hash &&
           name + 1 < variable->node->tokens + variable->node->token_count)
        name++;
    location.name_line = location.start_line == location.end_line ? location.start_line
                                                                  : token_line(binding.unit->member, name);
    add_location(self, finding, declaration_anchor(binding.unit->side, binding.unit->member, variable->node),
                 location, role);
}

void locate_statement(Detector *self, Finding *finding, const Unit *unit, const Statement *statement,
                      const char *role)
{
    const Node *node = statement->node->kind == NODE_VARIABLE ? statement->node->parent : statement->node;
    add_location(self, finding, code_anchor(unit->side, unit->member, statement->node),
                 bare_location(unit->member, node), role);
}

void locate_node(Detector *self, Finding *finding, Side side, const Member *member, const Node *node,
                 const char *role)
{
    add_location(self, finding, code_anchor(side, member, node), node_location(self->arena, member, node),
                 role);
}

static Subject *subject_on(Finding *finding, Side side)
{
    return side == BEFORE ? &finding->before : &finding->after;
}

void subject_class(Finding *finding, const Class *class)
{
    *subject_on(finding, class->side) =
        (Subject){.class_name = class->type->qualified.text, .name = class->type->name.text};
}

void locate_local_class(Detector *self, Finding *finding, const Unit *unit, const Node *node,
                        const char *qualified, const char *role)
{
    Location location = bare_location(unit->member, node);
    location.element_type = "TYPE_DECLARATION";
    location.code_element = qualified;
    *subject_on(finding, unit->side) = (Subject){.class_name = qualified, .name = node->name.text};
    add_location(self, finding, code_anchor(unit->side, unit->member, node), location, role);
}

void subject_unit(Detector *self, Finding *finding, Unit *unit)
{
    *subject_on(finding, unit->side) = (Subject){
        .class_name = unit_class_text(self->arena, unit),
        .member = shared_unit_text(self, unit),
        .name = unit->name.text,
        .type = unit_syntax(unit)->type.text,
    };
}

void subject_variable(Detector *self, Finding *finding, Binding binding)
{
    subject_unit(self, finding, unit_holding(self->arena, binding.unit, binding.variable->node));
    Subject *subject = subject_on(finding, binding.unit->side);
    subject->name = binding.variable->name.text;
    subject->type = binding.variable->type.text;
}

void locate_methods(Detector *self, Finding *finding, Unit *const unit[2], const char *role)
{
    if (!finding->before.class_name && !finding->after.class_name)
        for (Side side = BEFORE; side <= AFTER; side++)
            subject_unit(self, finding, unit[side]);
    locate_unit(self, finding, unit[BEFORE], "original method declaration");
    locate_unit(self, finding, unit[AFTER], role);
}

static const char *copy_once(FindingCopier *self, const char *text)
{
    const char *copy = text ? table_first(&self->copies, pointer_key(text)) : NULL;
    if (text && !copy) {
        copy = text_copy(self->arena, text);
        table_add(&self->copies, self->scratch, pointer_key(text), copy);
    }
    return copy;
}

static LocationList locations_copy(FindingCopier *self, LocationList list)
{
    list.items = arena_copy(self->arena, list.items, list.count * sizeof(Location));
    list.capacity = list.count;
    FOR_EACH (location, list) {
        location->path = copy_once(self, location->path);
        location->description = copy_once(self, location->description);
        location->code_element = copy_once(self, location->code_element);
    }
    return list;
}

static Subject subject_copy(FindingCopier *self, Subject subject)
{
    return (Subject){copy_once(self, subject.class_name), copy_once(self, subject.member),
                     copy_once(self, subject.name), copy_once(self, subject.type)};
}

Finding finding_copy(FindingCopier *self, const Finding *finding)
{
    Finding copy = *finding;
    copy.anchors = (AnchorList){0};
    copy.grounds.items =
        arena_copy(self->arena, finding->grounds.items, finding->grounds.count * sizeof(Ground));
    copy.grounds.capacity = finding->grounds.count;
    copy.description = text_copy(self->arena, finding->description);
    copy.left = locations_copy(self, finding->left);
    copy.right = locations_copy(self, finding->right);
    copy.before = subject_copy(self, finding->before);
    copy.after = subject_copy(self, finding->after);
    return copy;
}
