#include "mine/life/target.h"

#include "mine/type_name.h"
#include "model/api.h"

#include <glib.h>
#include <string.h>

static void append_member(GString *text, const Declaration *syntax)
{
    g_string_append_printf(text, "#%s", syntax->name.text);
    if (syntax->kind != MEMBER_METHOD && syntax->kind != MEMBER_CONSTRUCTOR)
        return;
    g_string_append_c(text, '(');
    FOR_EACH (each, syntax->parameters)
        g_string_append_printf(text, "%s%s", each == syntax->parameters.items ? "" : ", ",
                               (*each)->type.text ? (*each)->type.text : (*each)->name.text);
    g_string_append_c(text, ')');
}

static uint32_t line_of_name(LivingElement element)
{
    const Token *name = element.syntax->name_token;
    return file_position(element.member->owner->file, element.member->offset + (name ? name->start : 0)).line;
}

Sighting sighting_of(Arena *arena, LivingElement element, ContentId file)
{
    const Member *member = element.member;
    g_autoptr(GString) name = g_string_new(member->owner->qualified.text);
    if (member->kind != MEMBER_TYPE_HEADER)
        append_member(name, member_syntax(member));
    if (element_is_nested(element))
        append_member(name, element.syntax);
    return (Sighting){
        .file = {.path = text_copy(arena, member->owner->file->path), .id = file},
        .offset = member->offset,
        .node = (uint32_t)(element.syntax->node - member_syntax(member)->node),
        .line = line_of_name(element),
        .simple_name = name_new(arena, member->name.text, strlen(member->name.text)),
        .name = arena_text(arena, name->str, name->len),
    };
}

LivingElement sighted_in(const Sighting *self, const Member *member)
{
    return self->node ? (LivingElement){member, member_syntax(member)->node[self->node].declaration}
                      : element_of(member);
}

static bool is_sighted(const Sighting *self, const Member *member)
{
    return member->offset == self->offset && name_equal(member->name, self->simple_name);
}

LivingElement sighted_element(const Sighting *self, const SourceFile *file)
{
    FOR_EACH (type, file->types) {
        if (is_sighted(self, &type->header))
            return element_of(&type->header);
        FOR_EACH (member, type->members)
            if (is_sighted(self, member))
                return sighted_in(self, member);
    }
    g_assert_not_reached();
}

static bool holds_line(const Member *member, uint64_t line)
{
    const SourceFile *file = member->owner->file;
    return member->end > member->offset && file_position(file, member->comment_offset).line <= line &&
           line <= file_position(file, member->end - 1).line;
}

/* The line that names a method means that method, whatever else is in it. */
static LivingElement innermost_at(const Member *member, uint64_t line)
{
    const SourceFile *file = member->owner->file;
    const Node *root = member_syntax(member)->node;
    LivingElement found = element_of(member);
    FOR_EACH_NODE (node, root)
        if (node != root && node->kind == NODE_DECLARATION && node->declaration->kind == MEMBER_METHOD &&
            line_of_name(found) != line &&
            file_position(file, member->offset + node_start(node)).line <= line &&
            line <= file_position(file, member->offset + node_end(node) - 1).line)
            found.syntax = node->declaration;
    return found;
}

bool read_version(const SourceFile **out, FileSet *files, Snapshot *snapshot, const Entry *file,
                  const SourceFile *like, Error *error)
{
    return file_set_read_version(out, files, snapshot, file, like, error) == READ_OK ||
           error_set(error, "%s: %s", file->path, error->message);
}

const SourceFile *target_file(Entry *entry, Arena *arena, FileSet *files, Snapshot *snapshot,
                              const char *path, Error *error)
{
    const SourceFile *file;
    if (!snapshot_find(entry, arena, snapshot, g_str_has_prefix(path, "./") ? path + 2 : path) ||
        entry->is_folder)
        error_set(error, "that revision has no file '%s'; a path starts at the repository's root", path);
    else if (!language_of_path(reader_languages(file_set_reader(files)), path))
        error_set(error, "'%s' is not in a language that refminer reads", path);
    else if (read_version(&file, files, snapshot, entry, NULL, error))
        return file;
    return NULL;
}

static bool find_by_line(SightingList *out, Arena *arena, FileSet *files, Snapshot *snapshot,
                         const char *path, uint64_t line, Error *error)
{
    Entry entry;
    const SourceFile *file = target_file(&entry, arena, files, snapshot, path, error);
    if (!file)
        return false;
    FOR_EACH (type, file->types) {
        if (holds_line(&type->header, line))
            LIST_PUSH(arena, out, sighting_of(arena, element_of(&type->header), entry.id));
        FOR_EACH (member, type->members)
            if (!member->is_implied && holds_line(member, line))
                LIST_PUSH(arena, out, sighting_of(arena, innermost_at(member, line), entry.id));
    }
    return out->count > 0 ||
           error_set(error, "line %" G_GUINT64_FORMAT " of %s is in no method, field or class header", line,
                     path);
}

static bool ends_in_name(const char *qualified, const char *name)
{
    return g_str_has_suffix(qualified, name) &&
           (strlen(qualified) == strlen(name) || qualified[strlen(qualified) - strlen(name) - 1] == '.');
}

/* As reports name it, or as its users import it. */
static bool is_named(Arena *arena, const Type *type, const char *name)
{
    const ApiRules *rules = type->file->language->api;
    return ends_in_name(type->qualified.text, name) ||
           (rules && rules->imported_name &&
            ends_in_name(rules->imported_name(arena, type->file, type->qualified.text), name));
}

/* `wanted` is what follows the '#', or NULL for the class itself. */
static void add_named(SightingList *out, Arena *arena, const Type *type, const char *wanted, ContentId file)
{
    if (!wanted) {
        LIST_PUSH(arena, out, sighting_of(arena, element_of(&type->header), file));
        return;
    }
    FOR_EACH (member, type->members) {
        if (!g_str_has_prefix(wanted, member->name.text))
            continue;
        const Sighting found = sighting_of(arena, element_of(member), file);
        if (name_is(member->name, wanted) ||
            g_str_equal(without_spaces(arena, strchr(found.name, '#') + 1), without_spaces(arena, wanted)))
            LIST_PUSH(arena, out, found);
    }
}

/* What a name may mean. */
typedef struct NameSearch {
    const char *class, *member; /* the two sides of the '#'; `member` is NULL without one */
    bool has_class;
    SightingList exact;
    SightingList loose;     /* if no class has the name: top-level functions and variables, or CLASS.MEMBER */
    SightingList elsewhere; /* the member in other classes */
} NameSearch;

static void search_type(NameSearch *self, Arena *arena, const Type *type, ContentId file)
{
    const char *class = self->class;
    /* A bare `main` is the function, even in main.py. */
    if (type->kind == TYPE_MODULE && !self->member ? ends_in_name(type->qualified.text, class)
                                                   : is_named(arena, type, class)) {
        self->has_class = true;
        add_named(&self->exact, arena, type, self->member, file);
    } else if (self->member) {
        add_named(&self->elsewhere, arena, type, self->member, file);
    } else {
        const char *dot = g_strrstr_len(class, (gssize)strcspn(class, "("), ".");
        if (dot ? is_named(arena, type, arena_text(arena, class, (size_t)(dot - class)))
                : type->kind == TYPE_MODULE)
            add_named(&self->loose, arena, type, dot ? dot + 1 : class, file);
    }
}

/* The class may inherit it from one of these. */
static const char *hint_at(Arena *arena, SightingList namesakes)
{
    enum {
        MOST_HINTS = 3
    };
    const char *hint = "";
    for (uint32_t i = 0; i < MIN(namesakes.count, MOST_HINTS); i++)
        hint = arena_format(arena, "%s%s%s", hint, i ? ", " : "; there is ", namesakes.items[i].name);
    return namesakes.count > MOST_HINTS
               ? arena_format(arena, "%s and %u more", hint, namesakes.count - MOST_HINTS)
               : hint;
}

static bool find_by_name(SightingList *out, Arena *arena, Miner *miner, Snapshot *snapshot,
                         const char *target, Error *error)
{
    const size_t length = strcspn(target, "#");
    NameSearch search = {arena_text(arena, target, length),
                         .member = target[length] ? target + length + 1 : NULL};
    Change all;
    if (!change_between(&all, arena, NULL, snapshot, &miner->options->filter, error))
        return false;
    const char *unread = "";
    FOR_EACH (each, all.source_files) {
        FileSet *files = file_set_new(miner->reader);
        const SourceFile *file;
        const ReadStatus status = file_set_read(&file, files, snapshot, &each->after, error);
        if (status == READ_SKIPPED)
            unread = arena_format(arena, "; %s was not read: %s", each->after.path, error->message);
        for (uint32_t i = 0; status == READ_OK && i < file->types.count; i++)
            search_type(&search, arena, &file->types.items[i], each->after.id);
        file_set_free(files);
        if (status == READ_FAILED)
            return false;
    }
    *out = search.has_class ? search.exact : search.loose;
    if (out->count)
        return true;
    if (!search.has_class)
        return error_set(error, "that revision has no class '%s'; give CLASS, CLASS#MEMBER or PATH:LINE%s",
                         search.class, unread);
    return error_set(error, "class %s declares no '%s' in that revision%s", search.class, search.member,
                     hint_at(arena, search.elsewhere));
}

bool target_find(SightingList *out, Arena *arena, Miner *miner, Snapshot *snapshot, const char *target,
                 Error *error)
{
    *out = (SightingList){0};
    const char *colon = strrchr(target, ':');
    if (!colon)
        return find_by_name(out, arena, miner, snapshot, target, error);
    guint64 line;
    if (!g_ascii_string_to_unsigned(colon + 1, 10, 1, UINT32_MAX, &line, NULL))
        return error_set(error, "'%s' is not a line number", colon + 1);
    FileSet *files = file_set_new(miner->reader);
    const bool found = find_by_line(out, arena, files, snapshot,
                                    arena_text(arena, target, (size_t)(colon - target)), line, error);
    file_set_free(files);
    return found;
}
