#include "study/rules/instance.h"

#include "mine/type_name.h"
#include "report/json/json.h"

#include <string.h>

static const json_t *outermost_old_call(const json_t *finding)
{
    return json_array_get(json_object_get(json_object_get(finding, "calls"), "before"), 0);
}

uint64_t instance_key(const json_t *finding)
{
    const json_t *template = json_object_get(finding, "template");
    return texts_key(field_text(finding, "language", ""), field_text(finding, "before", ""),
                     field_text(finding, "after", ""), field_text(template, "before", ""),
                     field_text(template, "after", ""), field_text(outermost_old_call(finding), "class", ""),
                     NULL);
}

static int order_parts(const void *left, const void *right)
{
    const Stretch *a = left, *b = right;
    return a->start != b->start ? ORDER(a->start, b->start) : ORDER(b->end, a->end);
}

static void read_parts(Expression *self, Arena *arena, const json_t *offsets)
{
    LIST_PUSH(arena, &self->parts, (Stretch){0, self->length});
    for (size_t i = 0; i + 1 < json_array_size(offsets); i += 2) {
        json_int_t start = json_integer_value(json_array_get(offsets, i));
        json_int_t end = json_integer_value(json_array_get(offsets, i + 1));
        if (start >= 0 && start < end && end <= self->length)
            LIST_PUSH(arena, &self->parts, (Stretch){(uint32_t)start, (uint32_t)end});
    }
    LIST_SORT(&self->parts, order_parts);
}

void instance_set_new_template(RuleInstance *self, Arena *arena, const char *template)
{
    const char *texts[MOST_HOLES] = {0};
    for (uint32_t i = 0; i < self->holes.count; i++)
        texts[i] = self->holes.items[i].text;
    self->template_after = template;
    self->replayed = pattern_fill(arena, template, texts);
}

static void read_template(RuleInstance *self, Arena *arena, const json_t *template)
{
    const char *before = field_text(template, "before", NULL), *after = field_text(template, "after", NULL);
    size_t count = json_array_size(json_object_get(template, "holes"));
    if (!before || !after || count > MOST_HOLES || (pattern_holes(before) | pattern_holes(after)) >> count)
        return;
    FOR_EACH_FIELD_ITEM (hole, template, "holes") {
        const char *text = text_copy(arena, field_text(hole, "text", ""));
        bool is_constant = field_is(hole, "kind", "literal") || field_is(hole, "kind", "constant");
        LIST_PUSH(arena, &self->holes, (HoleValue){text, is_constant && *text && !strchr(text, '$')});
    }
    read_parts(&self->before, arena, json_object_get(template, "parts"));
    Filling filling;
    if (!self->before.length || !pattern_match(&filling, before, &self->before))
        return;
    self->template_before = text_copy(arena, before);
    instance_set_new_template(self, arena, text_copy(arena, after));
}

static bool is_plain_name(const char *text)
{
    const char *end = text;
    while (is_name_byte(*end))
        end++;
    return end > text && !*end;
}

static StaticCallList read_static_calls(Arena *arena, const json_t *finding, const char *side)
{
    StaticCallList calls = {0};
    const char *code = field_text(finding, side, "");
    FOR_EACH_FIELD_ITEM (item, json_object_get(finding, "calls"), side) {
        const char *class_name = field_text(item, "class", ""), *name = field_text(item, "name", "");
        if (!is_plain_name(name) || !type_name_is_class(class_name) ||
            !json_is_true(json_object_get(item, "static")))
            continue;
        StaticCall call = {text_copy(arena, class_name), text_copy(arena, name),
                           .with_class = arena_format(arena, "%s.%s", last_name(class_name), name)};
        call.has_class = pattern_find_call(code, call.with_class) >= 0;
        if (!strchr(call.with_class, '$') && (call.has_class || pattern_find_call(code, name) >= 0))
            LIST_PUSH(arena, &calls, call);
    }
    return calls;
}

/* The "title" of "book.title()". */
static const char *last_getter(Arena *arena, const char *code)
{
    if (!g_str_has_suffix(code, "()"))
        return NULL;
    const char *end = code + strlen(code) - strlen("()"), *start = end;
    while (start > code && is_name_byte(start[-1]))
        start--;
    return start == code || start[-1] == '.' ? arena_text(arena, start, (size_t)(end - start)) : NULL;
}

/* In "$A.get($B).size()" the call on $A is the innermost of the chain. */
static void read_receiver(RuleInstance *self, Arena *arena, const json_t *finding)
{
    const char *chain = self->template_before ? pattern_unnegated(self->template_before) : "";
    if (!g_str_has_prefix(chain, "$A."))
        return;
    const char *name = chain + strlen("$A.");
    self->typed_hole = 0;
    FOR_EACH_FIELD_ITEM (call, json_object_get(finding, "calls"), "before") {
        const char *called = field_text(call, "name", "");
        if (g_str_has_prefix(name, called) && name[strlen(called)] == '(')
            self->hole_type = text_copy(arena, field_text(call, "class", NULL));
    }
    const char *written = field_text(finding, "receiverType", NULL);
    if (written && json_array_size(json_object_get(json_object_get(finding, "calls"), "before")) == 1)
        self->hole_type = text_copy(arena, type_name_raw(arena, written));
    self->getter = self->hole_type ? last_getter(arena, self->holes.items[0].text) : NULL;
}

RuleInstance *instance_read(Arena *arena, const json_t *finding, const CommitRef *ref)
{
    const json_t *imports = json_object_get(finding, "imports");
    const json_t *location = json_object_get(finding, "leftSideLocation");
    RuleInstance *self = ARENA_NEW(arena, RuleInstance);
    self->before.text = self->written_before = text_copy(arena, field_text(finding, "before", ""));
    self->before.length = (uint32_t)strlen(self->before.text);
    self->after = self->replayed = text_copy(arena, field_text(finding, "after", ""));
    self->owner = text_copy(arena, field_text(outermost_old_call(finding), "class", NULL));
    self->cause = text_copy(arena, field_text(json_object_get(finding, "cause"), "type", NULL));
    self->imports[0] = field_texts(arena, imports, "before");
    self->imports[1] = field_texts(arena, imports, "after");
    self->language = text_copy(arena, field_text(finding, "language", "java"));
    self->first = ref;
    self->path = text_copy(arena, field_text(location, "filePath", NULL));
    self->line = field_count(location, "startLine", 0);
    self->typed_hole = -1;
    read_template(self, arena, json_object_get(finding, "template"));
    read_receiver(self, arena, finding);
    for (int side = 0; side < 2 && self->template_before; side++)
        self->static_calls[side] = read_static_calls(arena, finding, side ? "after" : "before");
    return self;
}

void instance_add_left_alone(RuleInstance *self, Arena *arena, const json_t *finding, const CommitRef *ref)
{
    if (self->left_alone.count && self->left_alone.items[self->left_alone.count - 1].ref == ref)
        return;
    LeftAlone left = {.ref = ref};
    json_t *counts = json_object_get(finding, "leftAlone");
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at)) {
        const char *letters = json_object_iter_key(at);
        LIST_PUSH(arena, &left.calls,
                  (NamedCount){text_copy(arena, letters), field_count(counts, letters, 0)});
    }
    if (left.calls.count)
        LIST_PUSH(arena, &self->left_alone, left);
}

void instance_follow_type_change(RuleInstance *self, Arena *arena, const json_t *finding,
                                 const json_t *type_change)
{
    if (self->type_change)
        return;
    const char *from = text_copy(arena, type_name_raw(arena, field_text(type_change, "from", "")));
    self->type_change =
        arena_format(arena, "%s to %s", from, type_name_raw(arena, field_text(type_change, "to", "")));
    if (g_strcmp0(self->template_before, "$A") == 0)
        self->owner = from;
    FOR_EACH_FIELD_ITEM (hole, json_object_get(finding, "template"), "holes") {
        if (self->template_before && hole_index < self->holes.count && !self->hole_type &&
            json_is_true(json_object_get(hole, "retyped"))) {
            self->typed_hole = (int)hole_index;
            self->hole_type = from;
        }
    }
}
