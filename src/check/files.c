/* What belongs to a file and to none of its members. */
#include "check/checker.h"

#include <glib.h>
#include <string.h>

static uint64_t import_key(const Import *import)
{
    return hash_combine(hash_combine(import->path.hash, import->last.hash), import->is_static);
}

static uint64_t imports_hash(const SourceFile *file)
{
    uint64_t sum = 0;
    FOR_EACH (import, file->imports)
        sum += import_key(import);
    return sum;
}

bool same_imports(const SourceFile *before, const SourceFile *after)
{
    return name_equal(before->package, after->package) && imports_hash(before) == imports_hash(after);
}

static bool text_has(const char *text, const Table *names)
{
    return text && text_mentions(text, strlen(text), names).text;
}

static bool is_declared_with(const Member *member, const Table *types)
{
    if (!mentions_any(member, types))
        return false;
    bool is = text_has(member_syntax(member)->type.text, types);
    FOR_EACH (parameter, member_syntax(member)->parameters)
        is = is || text_has((*parameter)->type.text, types);
    return is;
}

/* Adds the names that only the first file imports. Returns false for a wildcard. */
static bool add_lone_imports(Table *names, Arena *arena, const SourceFile *file, const SourceFile *other)
{
    Table others = {0};
    FOR_EACH (import, other->imports)
        table_add(&others, arena, import_key(import), import);
    FOR_EACH (import, file->imports) {
        if (table_first(&others, import_key(import)))
            continue;
        if (!import->last.text)
            return false;
        table_add(names, arena, import->last.hash, import->last.text);
    }
    return true;
}

/* Returns false if all names may be affected. */
static bool find_reimported(Table *names, Arena *arena, const SourceFile *before, const SourceFile *after)
{
    const SourceFile *const file[2] = {before, after};
    if (!name_equal(before->package, after->package) || !add_lone_imports(names, arena, before, after) ||
        !add_lone_imports(names, arena, after, before))
        return false;
    for (Side side = BEFORE; side <= AFTER && names->used; side++) {
        FOR_EACH (type, file[side]->types) {
            if (mentions_any(&type->header, names))
                return false;
            FOR_EACH (member, type->members)
                if (is_declared_with(member, names))
                    table_add(names, arena, member->name.hash, member->name.text);
        }
    }
    return true;
}

const Table *reimported_names(Checker *self, const SourceFile *before, const SourceFile *after)
{
    const uint64_t key = hash_combine(pointer_key(before), pointer_key(after));
    if (!table_all(&self->reimported, key).count) {
        Table *names = ARENA_NEW(self->arena, Table);
        table_add(&self->reimported, self->arena, key,
                  find_reimported(names, self->arena, before, after) ? names : NULL);
    }
    return table_first(&self->reimported, key);
}

void check_imports(Checker *self, const SourceFile *file)
{
    Resolver *const *resolver = self->project.comparison->resolver;
    FOR_EACH (import, file->imports) {
        if (!text_has(import->path.text, &self->disturbed) ||
            resolve_import(resolver[AFTER], file, import).type)
            continue;
        const Type *old = resolve_import(resolver[BEFORE], file, import).type;
        if (old && project_class(&self->project, old) && project_class(&self->project, old)->partner)
            checker_add(self, KIND_MEANING, NO_REFACTORING, (Place){0},
                        (Place){file, NULL, import->offset, import->end, "IMPORT_DECLARATION", NULL},
                        "it imports a class by its old name");
    }
}

/* See Language.remaining_code. */
typedef struct Remainder {
    Place place; /* zeroed if there is none */
    uint64_t hash;
    bool matched;
} Remainder;

static void add_to_remainder(Remainder *self, const SourceFile *file, uint32_t start, uint32_t end)
{
    if (!self->place.file)
        self->place = (Place){file, NULL, start, end, "COMPILATION_UNIT", NULL};
    self->place.end = end;
    for (uint32_t i = start; i < end; i++)
        if (!g_ascii_isspace(file->text[i]))
            self->hash = hash_combine(self->hash, (unsigned char)file->text[i]);
}

static Remainder remainder_of(Arena *arena, const SourceFile *file)
{
    Remainder rest = {0};
    const TextSpanList spans = file->language->remaining_code(arena, file);
    FOR_EACH (span, spans)
        add_to_remainder(&rest, file, span->start, span->end);
    return rest;
}

static void add_on_side(Checker *self, Side side, ChangeKind kind, Place place, const char *detail)
{
    checker_add(self, kind, NO_REFACTORING, side == BEFORE ? place : (Place){0},
                side == AFTER ? place : (Place){0}, detail);
}

typedef LIST(Remainder) RemainderList;

/* The strict check lists each import that changes in a file. */
static bool is_same_remainder(const Remainder *old, const Remainder *new)
{
    const SourceFile *before = old->place.file, *after = new->place.file;
    return old->hash == new->hash &&
           (imports_hash(before) == imports_hash(after) ||
            (!has_known_semantics(after) && g_str_equal(before->path, after->path)));
}

static Remainder *counterpart(const Remainder *old, RemainderList new, bool by_path)
{
    FOR_EACH (each, new)
        if (!each->matched && (by_path ? g_str_equal(each->place.file->path, old->place.file->path)
                                       : is_same_remainder(old, each)))
            return each;
    return NULL;
}

static void compare_remainders(Checker *self, RemainderList rests[2])
{
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH (old, rests[BEFORE]) {
            Remainder *new = old->matched ? NULL : counterpart(old, rests[AFTER], pass == 0);
            if (!new)
                continue;
            old->matched = new->matched = true;
            if (!is_same_remainder(old, new))
                checker_add(self, KIND_FILE, NO_REFACTORING, old->place, new->place, NULL);
        }
    }
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (rest, rests[side])
            if (!rest->matched)
                add_on_side(self, side, KIND_FILE, rest->place, NULL);
}

void check_files(Checker *self)
{
    RemainderList rests[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (each, self->project.comparison->files[side]) {
            const SourceFile *file = *each;
            const Remainder rest = file_is_damaged(file) ? (Remainder){0} : remainder_of(self->arena, file);
            if (file_is_damaged(file))
                add_on_side(self, side, KIND_UNPARSED, (Place){file, NULL, 0, 0, "COMPILATION_UNIT", NULL},
                            "a syntax error, or the limit --max-depth, hides some of the file's members");
            if (rest.place.file)
                LIST_PUSH(self->arena, &rests[side], rest);
            if (side == AFTER)
                check_imports(self, file);
        }
    }
    compare_remainders(self, rests);
}
