#include "model/resolver.h"

#include "lang/jvm/jdk.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_ANCESTORS = 256,
    /* Finding a supertype can take finding others. Code that compiles needs a few levels. */
    MOST_NESTED_SEARCHES = 64
};

struct Resolver {
    Arena own, *arena;
    FileSet *set;
    Snapshot *snapshot;
    const IndexedFolder *root;
    Table sources;    /* EntryList by stem */
    Table files;      /* SourceFile by path */
    Table meanings;   /* by Type and simple name */
    Table supertypes; /* MeaningList by Type; empty while it is being found */
    int searches;
};

Resolver *resolver_new(FileSet *set, Snapshot *snapshot, const SourceFile *const *known, uint32_t count)
{
    Resolver *self = g_new(Resolver, 1);
    *self = (Resolver){.arena = &self->own, .set = set, .snapshot = snapshot};
    for (uint32_t i = 0; i < count; i++)
        table_add(&self->files, self->arena, name_of(known[i]->path).hash, known[i]);
    return self;
}

void resolver_free(Resolver *self)
{
    if (self)
        arena_release(self->arena);
    g_free(self);
}

Arena *resolver_arena(const Resolver *self)
{
    return self->arena;
}

static const IndexedFolder *root_of(Resolver *self)
{
    if (!self->root)
        self->root = file_set_folders(self->set, self->snapshot);
    return self->root;
}

Meaning meaning_of_type(const Type *type)
{
    return (Meaning){.qualified = type->qualified, .provenance = FROM_PROJECT, .type = type};
}

static Meaning meaning_of_jdk(const JdkType *type)
{
    return type ? (Meaning){.qualified = name_of(type->name), .provenance = FROM_JDK, .jdk = type}
                : (Meaning){0};
}

static const char *dotted(const Resolver *self, const char *prefix, const char *name)
{
    if (!*prefix)
        return name;
    char *text = arena_alloc(self->arena, strlen(prefix) + strlen(name) + 2);
    g_stpcpy(g_stpcpy(g_stpcpy(text, prefix), "."), name);
    return text;
}

static EntryList sources_named(Resolver *self, Name stem)
{
    const EntryList *known = table_first(&self->sources, stem.hash);
    if (known)
        return *known;
    const EntryList found = indexed_sources(self->arena, root_of(self), stem);
    table_add(&self->sources, self->arena, stem.hash, arena_copy(self->arena, &found, sizeof found));
    return found;
}

/* NULL if it cannot be read. */
static const SourceFile *source_at(Resolver *self, const Entry *entry)
{
    const uint64_t key = name_of(entry->path).hash;
    const PointerList known = table_all(&self->files, key);
    if (known.count)
        return known.items[0];
    const SourceFile *file = NULL;
    Error ignored;
    file_set_read(&file, self->set, self->snapshot, entry, &ignored);
    table_add(&self->files, self->arena, key, file);
    return file;
}

static const Type *type_in(const SourceFile *file, Name qualified)
{
    if (file)
        FOR_EACH (type, file->types)
            if (name_equal(type->qualified, qualified))
                return type;
    return NULL;
}

/* Whether the path's first `end` bytes end in the folders that the dotted name's first `length` spell. */
static bool path_spells(const char *path, size_t end, const char *name, size_t length)
{
    if (length > end || (length < end && path[end - length - 1] != '/'))
        return false;
    for (size_t i = 0; i < length; i++)
        if (path[end - length + i] != (name[i] == '.' ? '/' : name[i]))
            return false;
    return true;
}

static size_t shared_prefix(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* Looks in the files named after the part of `qualified` from `start` to `end`. A file need not lie in its
 * package's folder, so the nearest of the others is tried too. */
static const Type *type_by_file(Resolver *self, const SourceFile *from, Name qualified, size_t start,
                                size_t end)
{
    const EntryList files = sources_named(self, (Name){"", hash_bytes(qualified.text + start, end - start)});
    const Entry *best = NULL;
    size_t best_rank = 0;
    FOR_EACH (file, files) {
        const bool placed =
            path_spells(file->path, strlen(file->path) - strlen(".java"), qualified.text, end);
        const size_t rank = 1 + shared_prefix(file->path, from->path) + (placed && start ? UINT32_MAX : 0);
        if (rank > best_rank) {
            best = file;
            best_rank = rank;
        }
    }
    return best ? type_in(source_at(self, best), qualified) : NULL;
}

/* FROM_NOWHERE unless the project or the JDK declares it. */
static Meaning declared(Resolver *self, const SourceFile *from, const char *text)
{
    const Name qualified = name_of(text);
    const JdkType *jdk = jdk_type(text);
    const Type *type = type_in(from, qualified);
    /* Only the JDK may declare types under "java". */
    if (!type && jdk && g_str_has_prefix(text, "java.") && !g_str_has_prefix(from->package.text, "java."))
        return meaning_of_jdk(jdk);
    for (size_t start = 0; !type && text[start];) {
        const size_t end = start + strcspn(text + start, ".");
        if (!text[end] || !g_ascii_islower(text[start]))
            type = type_by_file(self, from, qualified, start, end);
        start = end + (text[end] == '.');
    }
    return type ? meaning_of_type(type) : meaning_of_jdk(jdk);
}

Meaning resolve_qualified(Resolver *self, const SourceFile *from, const char *qualified)
{
    const Meaning meaning = declared(self, from, qualified);
    return meaning.provenance ? meaning
                              : (Meaning){.qualified = name_of(qualified), .provenance = FROM_ELSEWHERE};
}

bool resolver_has_package(Resolver *self, const char *package)
{
    const char *dot = strrchr(package, '.');
    const EntryList folders = indexed_packages(self->arena, root_of(self), name_of(dot ? dot + 1 : package));
    FOR_EACH (folder, folders)
        if (path_spells(folder->path, strlen(folder->path), package, strlen(package)))
            return true;
    return false;
}

static Meaning resolve_dotted(Resolver *self, Scope scope, const char *name, bool in_header);

static void add_supertype(Resolver *self, MeaningList *out, const Type *type, const Node *written)
{
    const char *raw = arena_text(self->arena, written->name.text, strcspn(written->name.text, "<"));
    const Meaning meaning = resolve_dotted(self, (Scope){&type->header, NULL}, raw, true);
    if (!name_is(meaning.qualified, "java.lang.Object"))
        LIST_PUSH(self->arena, out, meaning);
}

static MeaningList supertypes_of(Resolver *self, const Meaning *meaning)
{
    static const char *const implied[] = {[TYPE_ENUM] = "java.lang.Enum",
                                          [TYPE_RECORD] = "java.lang.Record",
                                          [TYPE_ANNOTATION] = "java.lang.annotation.Annotation"};
    const Type *type = meaning->type;
    const uint64_t key = type ? pointer_key(type) : pointer_key(meaning->jdk);
    MeaningList *known = table_first(&self->supertypes, key);
    MeaningList found = {0};
    if (known || !key || self->searches >= MOST_NESTED_SEARCHES)
        return known ? *known : found;
    known = ARENA_NEW(self->arena, MeaningList);
    table_add(&self->supertypes, self->arena, key, known);
    if (type) {
        const Declaration *header = member_syntax(&type->header);
        self->searches++;
        if (header->superclass)
            add_supertype(self, &found, type, header->superclass);
        FOR_EACH (interface, header->interfaces)
            add_supertype(self, &found, type, *interface);
        self->searches--;
        if (implied[type->kind])
            LIST_PUSH(self->arena, &found, meaning_of_jdk(jdk_type(implied[type->kind])));
    } else {
        for (const char *at = meaning->jdk->supertypes; *at; at += strspn(at, " ")) {
            const size_t length = strcspn(at, " ");
            LIST_PUSH(self->arena, &found, meaning_of_jdk(jdk_type(arena_text(self->arena, at, length))));
            at += length;
        }
    }
    *known = found;
    return found;
}

static bool lists(MeaningList list, Name qualified)
{
    FOR_EACH (each, list)
        if (name_equal(each->qualified, qualified))
            return true;
    return false;
}

MeaningList resolve_ancestors(Resolver *self, Meaning type)
{
    MeaningList found = {0};
    for (uint32_t next = 0; next <= found.count; next++) {
        const MeaningList direct = supertypes_of(self, next ? &found.items[next - 1] : &type);
        FOR_EACH (each, direct)
            if (found.count < MOST_ANCESTORS && !name_equal(each->qualified, type.qualified) &&
                !lists(found, each->qualified))
                LIST_PUSH(self->arena, &found, *each);
    }
    return found;
}

static Meaning own_member_type(const Resolver *self, const Meaning *outer, Name name)
{
    if (outer->jdk)
        return meaning_of_jdk(jdk_type(dotted(self, outer->jdk->name, name.text)));
    if (outer->type)
        FOR_EACH (type, outer->type->file->types)
            if (type->outer == outer->type && name_equal(type->name, name))
                return meaning_of_type(type);
    return (Meaning){0};
}

static Meaning member_type(Resolver *self, Meaning outer, Name name)
{
    const Meaning own = own_member_type(self, &outer, name);
    if (own.provenance)
        return own;
    const MeaningList ancestors = resolve_ancestors(self, outer);
    FOR_EACH (ancestor, ancestors) {
        const Meaning inherited = own_member_type(self, ancestor, name);
        if (inherited.jdk ||
            (inherited.type && !(member_syntax(&inherited.type->header)->modifiers & MOD_PRIVATE)))
            return inherited;
    }
    return (Meaning){0};
}

static Meaning type_variable(const Declaration *declaration, Name name)
{
    FOR_EACH (parameter, declaration->type_parameters)
        if (name_equal(*parameter, name))
            return (Meaning){.qualified = *parameter, .provenance = FROM_TYPE_VARIABLE};
    return (Meaning){0};
}

static Meaning in_file(Resolver *self, const SourceFile *file, Name name)
{
    FOR_EACH (import, file->imports)
        if (import->last.text && name_equal(import->last, name))
            return resolve_qualified(self, file, import->path.text);
    Meaning meaning = declared(self, file, dotted(self, file->package.text, name.text));
    FOR_EACH (import, file->imports)
        if (!import->last.text && !meaning.provenance)
            meaning = declared(self, file, dotted(self, import->path.text, name.text));
    return meaning.provenance ? meaning : meaning_of_jdk(jdk_type(dotted(self, "java.lang", name.text)));
}

/* A type's members are not in scope in its own `extends` and `implements` clauses. */
static Meaning in_type(Resolver *self, const Type *type, Name name, bool in_header)
{
    const uint64_t key = hash_combine(pointer_key(type) + in_header, name.hash);
    const Meaning *known = table_first(&self->meanings, key);
    if (known)
        return *known;
    Meaning meaning = {0};
    const SourceFile *file = type->file;
    for (const Type *each = type; each && !meaning.provenance; each = each->outer) {
        meaning = type_variable(member_syntax(&each->header), name);
        if (!meaning.provenance && (each != type || !in_header))
            meaning = member_type(self, meaning_of_type(each), name);
    }
    if (!meaning.provenance)
        meaning = in_file(self, file, name);
    table_add(&self->meanings, self->arena, key, arena_copy(self->arena, &meaning, sizeof meaning));
    return meaning;
}

static Meaning in_member(Resolver *self, Scope scope, Name name)
{
    Meaning meaning = {0};
    for (const Node *node = scope.node; node && !meaning.provenance; node = node->parent) {
        if (node->kind == NODE_DECLARATION) {
            meaning = type_variable(node->declaration, name);
        } else if (node->kind == NODE_BLOCK || node->kind == NODE_CLASS_BODY) {
            FOR_EACH_CHILD (child, node)
                if (child->kind == NODE_LOCAL_TYPE && name_equal(child->name, name))
                    return (Meaning){
                        .qualified = name_of(dotted(self, scope.member->owner->qualified.text, name.text)),
                        .provenance = FROM_PROJECT};
            if (node->kind == NODE_CLASS_BODY && node->parent->kind == NODE_NEW && *node->parent->name.text)
                meaning = member_type(
                    self, resolve_name(self, (Scope){scope.member, NULL}, node->parent->name.text), name);
        }
    }
    return meaning;
}

static bool inherits_from_elsewhere(Resolver *self, const Type *type)
{
    for (; type; type = type->outer) {
        const MeaningList ancestors = resolve_ancestors(self, meaning_of_type(type));
        FOR_EACH (ancestor, ancestors)
            if (!ancestor->type && !ancestor->jdk)
                return true;
    }
    return false;
}

/* For a name that nothing in sight declares: the one place out of sight that could, if there is just one. */
static Meaning guess(Resolver *self, const Type *type, Name name, bool in_header)
{
    const SourceFile *file = type->file;
    const char *package = file->package.text;
    uint32_t candidates = 0;
    FOR_EACH (import, file->imports) {
        const char *path = import->path.text;
        if (import->last.text || import->is_static || jdk_has_package(path) ||
            resolver_has_package(self, path) || declared(self, file, path).provenance)
            continue;
        package = path;
        candidates++;
    }
    Meaning meaning = {.qualified = name, .guessed = true};
    if (candidates == 1 || (!candidates && !inherits_from_elsewhere(self, in_header ? type->outer : type))) {
        meaning.qualified = name_of(dotted(self, package, name.text));
        meaning.provenance = FROM_ELSEWHERE;
    }
    return meaning;
}

static Meaning resolve_dotted(Resolver *self, Scope scope, const char *name, bool in_header)
{
    const Type *owner = scope.member->owner;
    const char *rest = name + strcspn(name, ".");
    const Name first = name_new(self->arena, name, (size_t)(rest - name));
    Meaning meaning = in_member(self, scope, first);
    if (!meaning.provenance)
        meaning = in_type(self, owner, first, in_header);
    if (*rest && g_ascii_islower(*name) && !meaning.type)
        return resolve_qualified(self, owner->file, name);
    if (!meaning.provenance)
        meaning = guess(self, owner, first, in_header);
    while (*rest++) {
        const size_t length = strcspn(rest, ".");
        const Meaning inner = member_type(self, meaning, name_new(self->arena, rest, length));
        if (!inner.provenance)
            return (Meaning){.qualified = name_of(dotted(self, meaning.qualified.text, rest)),
                             .provenance = meaning.provenance ? FROM_ELSEWHERE : FROM_NOWHERE,
                             .guessed = meaning.guessed || meaning.type || meaning.jdk};
        meaning = inner;
        rest += length;
    }
    return meaning;
}

Meaning resolve_name(Resolver *self, Scope scope, const char *name)
{
    static const char *const primitives[] = {"int",  "void", "boolean", "long", "double",
                                             "byte", "char", "float",   "short"};
    for (size_t i = 0; i < COUNT_OF(primitives) && g_ascii_islower(*name); i++)
        if (strcmp(name, primitives[i]) == 0)
            return (Meaning){.qualified = name_of(primitives[i]), .provenance = FROM_LANGUAGE};
    if (!*name || strcmp(name, "var") == 0)
        return (Meaning){.qualified = name_of(*name ? "var" : ""), .guessed = true};
    return resolve_dotted(self, scope, name, false);
}
