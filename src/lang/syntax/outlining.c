#include "lang/syntax/outlining.h"

#include <glib.h>

enum {
    SPARE_ITEMS = 8,     /* so that a list seldom has to grow */
    SEARCH_DISTANCE = 64 /* in members, or in types */
};

Name outline_name(const Outline *self, Lexeme word)
{
    return name_new(self->arena, self->text + word.start, word.end - word.start);
}

static uint32_t text_end(const Outline *self)
{
    uint32_t end = self->length;
    while (end > 0 && g_ascii_isspace(self->text[end - 1]))
        end--;
    return end;
}

int32_t outline_push_type(Outline *self, TypeKind kind, int32_t outer, OutlineMember header)
{
    const char *prefix = outer == NO_TYPE ? self->package.text : self->types.items[outer].qualified.text;
    header.kind = MEMBER_TYPE_HEADER;
    header.bytes_hash = hash_bytes(self->text + header.offset, header.end - header.offset);
    const Name qualified =
        *prefix ? name_of(arena_format(self->arena, "%s.%s", prefix, header.name.text)) : header.name;
    LIST_PUSH(
        self->arena, &self->types,
        (OutlineType){
            .kind = kind, .qualified = qualified, .outer = outer, .header = header, .end = text_end(self)});
    return (int32_t)self->types.count - 1;
}

void outline_push_member(Outline *self, int32_t type, OutlineMember member)
{
    OutlineType *owner = &self->types.items[type];
    member.bytes_hash = member.ordinal ? owner->members.items[owner->members.count - 1].bytes_hash
                                       : hash_bytes(self->text + member.offset, member.end - member.offset);
    LIST_PUSH(self->arena, &owner->members, member);
}

static Name copy_name(Arena *arena, Name name)
{
    return (Name){text_copy(arena, name.text), name.hash};
}

static bool has_bytes(const Outline *outline, uint32_t offset, const char *bytes, uint32_t length)
{
    return length <= outline->length - offset && memcmp(outline->text + offset, bytes, length) == 0;
}

uint32_t reuse_directives(Outline *outline)
{
    const Outline *earlier = outline->earlier;
    uint32_t end = 0;
    if (!earlier || !earlier->has_plain_directives)
        return 0;
    outline->imports.capacity = earlier->imports.count + SPARE_ITEMS;
    outline->imports.items = arena_reserve(outline->arena, outline->imports.capacity * sizeof(Import));
    FOR_EACH (import, earlier->imports) {
        if (!has_bytes(outline, end, earlier->text + end, import->end - end))
            break;
        Import *copy = &outline->imports.items[outline->imports.count++];
        *copy = *import;
        copy->path = copy_name(outline->arena, import->path);
        if (import->last.text) /* it is the end of the path, since Java has no aliases */
            copy->last.text = copy->path.text + (import->last.text - import->path.text);
        end = import->end;
    }
    if (end)
        outline->package = copy_name(outline->arena, earlier->package);
    return end;
}

/* The nearest of that name, else the expected one: it may have been renamed. */
static const OutlineType *earlier_type(const Outline *earlier, Name name, uint32_t *expected)
{
    for (uint32_t step = 0; step < 2 * SEARCH_DISTANCE; step++) {
        const uint32_t index = step % 2 ? *expected + (step + 1) / 2 : *expected - step / 2;
        if (index < earlier->types.count && name_equal(earlier->types.items[index].header.name, name)) {
            *expected = index + 1;
            return &earlier->types.items[index];
        }
    }
    return *expected < earlier->types.count ? &earlier->types.items[*expected] : NULL;
}

EarlierMembers earlier_members(const Outline *outline, int32_t type, uint32_t *next_type)
{
    const OutlineType *own = &outline->types.items[type];
    const OutlineType *old =
        outline->earlier ? earlier_type(outline->earlier, own->header.name, next_type) : NULL;
    return old && old->kind == own->kind ? (EarlierMembers){.type = old, .text = outline->earlier->text}
                                         : (EarlierMembers){0};
}

/* Whether the next earlier member, with what lies between `from` and it, stands at `offset` too. */
static bool comes_again(const EarlierMembers *self, const Outline *outline, uint32_t from, uint32_t offset)
{
    const OutlineMember *member = &self->type->members.items[self->next];
    return member->is_closed && member->ordinal == 0 &&
           has_bytes(outline, offset, self->text + from, member->end - from);
}

uint32_t reuse_members(EarlierMembers *self, Outline *outline, int32_t type, Lexeme first, bool is_adjacent)
{
    if (!self->type || self->next == self->type->members.count)
        return 0;
    const OutlineMember *members = self->type->members.items;
    if (!comes_again(self, outline, members[self->next].offset, first.start))
        return 0;
    OutlineType *owner = &outline->types.items[type];
    if (owner->members.capacity == 0) {
        owner->members.capacity = self->type->members.count + SPARE_ITEMS;
        owner->members.items = arena_reserve(outline->arena, owner->members.capacity * sizeof(OutlineMember));
    }
    const uint32_t start = members[self->next].offset, shift = first.start - start;
    for (;;) {
        const OutlineMember *old = &members[self->next++];
        LIST_PUSH(outline->arena, &owner->members, *old);
        OutlineMember *copy = &owner->members.items[owner->members.count - 1];
        copy->name = copy_name(outline->arena, old->name);
        copy->comment_offset = old->offset == start ? first.comment : old->comment_offset + shift;
        copy->is_adjacent = old->offset != start || is_adjacent;
        copy->offset = old->offset + shift;
        copy->end = old->end + shift;
        const OutlineMember *next = &members[self->next];
        if (self->next == self->type->members.count ||
            (next->ordinal == 0 && !(next->is_adjacent && comes_again(self, outline, old->end, copy->end))))
            return copy->end;
    }
}

void pass_scanned_member(EarlierMembers *self, const OutlineType *type)
{
    if (!self->type || type->members.count == 0)
        return;
    const OutlineMember *members = self->type->members.items;
    const OutlineMember *scanned = &type->members.items[type->members.count - 1];
    const uint32_t end = MIN(self->next + SEARCH_DISTANCE, self->type->members.count);
    for (uint32_t i = self->next - MIN(self->next, SEARCH_DISTANCE); i < end; i++) {
        if (members[i].bytes_hash == scanned->bytes_hash && members[i].ordinal == scanned->ordinal) {
            self->next = i + 1;
            return;
        }
    }
    self->next += self->next < end && name_equal(members[self->next].name, scanned->name);
}
