#include "lang/python/resolve/symbols.h"

#include <string.h>

enum {
    MOST_REEXPORTS = 8, /* modules that a name is followed through, which may import each other */
    LONGEST_PATH = 1024,
};

static const char *const built_in_types[] = {
    "BaseException", "Exception", "None", "bool",  "bytearray", "bytes",      "complex", "dict",
    "float",         "frozenset", "int",  "list",  "long",      "memoryview", "object",  "range",
    "set",           "slice",     "str",  "tuple", "type",      "unicode",    NULL};

/* The modules of the standard library whose classes programs commonly name. */
static const char *const standard_modules[] = {"abc",
                                               "argparse",
                                               "array",
                                               "ast",
                                               "asyncio",
                                               "builtins",
                                               "collections",
                                               "concurrent",
                                               "configparser",
                                               "contextlib",
                                               "contextvars",
                                               "csv",
                                               "ctypes",
                                               "dataclasses",
                                               "datetime",
                                               "decimal",
                                               "email",
                                               "enum",
                                               "fractions",
                                               "functools",
                                               "http",
                                               "importlib",
                                               "inspect",
                                               "io",
                                               "ipaddress",
                                               "itertools",
                                               "json",
                                               "logging",
                                               "multiprocessing",
                                               "numbers",
                                               "optparse",
                                               "os",
                                               "pathlib",
                                               "pickle",
                                               "queue",
                                               "random",
                                               "re",
                                               "socket",
                                               "sqlite3",
                                               "ssl",
                                               "string",
                                               "subprocess",
                                               "sys",
                                               "tarfile",
                                               "tempfile",
                                               "threading",
                                               "time",
                                               "types",
                                               "typing",
                                               "unittest",
                                               "urllib",
                                               "uuid",
                                               "weakref",
                                               "xml",
                                               "zipfile",
                                               "zoneinfo",
                                               NULL};

static bool is_known(PythonSymbol symbol)
{
    return symbol.type || symbol.members.count || symbol.path;
}

static size_t shared_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* `folder` is the first `length` bytes, with their slash. */
static bool is_package(Resolver *self, const char *folder, size_t length)
{
    const EntryList packages = resolver_sources_named(self, name_of("__init__"));
    FOR_EACH (file, packages)
        if (strncmp(file->path, folder, length) == 0 && g_str_has_prefix(file->path + length, "__init__.py"))
            return true;
    return false;
}

/* An absolute path starts in any folder that is no package. Of several, the nearest to `from` is meant. */
static const Entry *file_at(Resolver *self, const SourceFile *from, Name stem, const char *ending,
                            bool is_absolute)
{
    const Entry *best = NULL;
    const EntryList files = resolver_sources_named(self, stem);
    FOR_EACH (file, files) {
        if (!g_str_has_suffix(file->path, ending))
            continue;
        const size_t root = strlen(file->path) - strlen(ending);
        if ((!root || (is_absolute && file->path[root - 1] == '/' && !is_package(self, file->path, root))) &&
            (!best || shared_length(file->path, from->path) > shared_length(best->path, from->path)))
            best = file;
    }
    return best;
}

/* The first `length` bytes of an import's path, as folders. A relative one is given from the root. */
static char *folders_of(const SourceFile *from, const char *path, size_t length)
{
    const size_t dots = strspn(path, ".");
    size_t base = dots ? strlen(from->path) : 0;
    for (size_t up = 0; up < dots && base; up++)
        do
            base--;
        while (base && from->path[base] != '/');
    g_autofree char *rest = g_strdelimit(g_strndup(path + dots, length - dots), ".", '/');
    return g_strdup_printf("%.*s%s%s", (int)base, from->path, base && *rest ? "/" : "", rest);
}

/* A stub stands in for a module that has no source, such as one written in C. */
static const Type *module_at(Resolver *self, const SourceFile *from, const char *path, size_t length)
{
    g_autofree char *folders = folders_of(from, path, length);
    const Name stem = name_of(last_in_path(folders));
    const Entry *file = NULL;
    for (const char *const *extension = from->language->extensions; *extension && !file; extension++) {
        g_autofree char *package = g_strconcat(folders, *folders ? "/" : "", "__init__", *extension, NULL);
        g_autofree char *plain = g_strconcat(folders, *extension, NULL);
        if (!*folders || resolver_folders_named(self, stem).count)
            file = file_at(self, from, name_of("__init__"), package, *path != '.');
        file = file ? file : file_at(self, from, stem, plain, *path != '.');
    }
    const SourceFile *source = file ? resolver_read(self, file) : NULL;
    return source && source->language == from->language ? source->types.items : NULL;
}

/* Python 2 also finds a module beside the file that imports it. Python 3 would take the library's. */
static const Type *imported_module(Resolver *self, const SourceFile *from, const char *path, size_t length)
{
    const Type *module = module_at(self, from, path, length);
    g_autofree char *root = g_strndup(path, strcspn(path, "."));
    if (module || !*root || g_strv_contains(standard_modules, root))
        return module;
    g_autofree char *relative = g_strconcat(".", path, NULL);
    module = module_at(self, from, relative, length + 1);
    return module && strcmp(module->file->path, from->path) != 0 ? module : NULL;
}

MemberList own_members(Resolver *self, const Type *type, Name name)
{
    MemberList found = {0};
    FOR_EACH (member, type->members)
        if (member->kind != MEMBER_INITIALIZER && (!name.text || name_equal(member->name, name)))
            LIST_PUSH(&self->arena, &found, member);
    return found;
}

static PythonSymbol declared_in(Resolver *self, const Type *holder, Name name)
{
    const Type *outer = holder->kind == TYPE_MODULE ? NULL : holder;
    FOR_EACH (type, holder->file->types)
        if (type->outer == outer && type->kind != TYPE_MODULE && name_equal(type->name, name))
            return (PythonSymbol){.type = type};
    return (PythonSymbol){.members = own_members(self, holder, name)};
}

static PythonSymbol imported_into(Resolver *self, const SourceFile *file, Name name)
{
    const size_t length = strlen(name.text);
    FOR_EACH (import, file->imports) {
        if (name_equal(import->last, name))
            return symbol_at_path(self, file, import->path.text);
        if (import->last.text && strncmp(import->last.text, name.text, length) == 0 &&
            import->last.text[length] == '.')
            return symbol_at_path(self, file, name.text);
    }
    FOR_EACH (import, file->imports) {
        const Type *module = import->last.text || *name.text == '_'
                                 ? NULL
                                 : symbol_at_path(self, file, import->path.text).type;
        const PythonSymbol found = module ? symbol_in_file(self, module->file, name) : (PythonSymbol){0};
        if (is_known(found))
            return found;
    }
    return (PythonSymbol){0};
}

static const PythonSymbol *recall(const Resolver *self, const char *question, uint64_t key)
{
    return resolver_recall(self, question, hash_combine(key, self->searches));
}

static PythonSymbol remember(Resolver *self, const char *question, uint64_t key, PythonSymbol symbol)
{
    resolver_remember(self, question, hash_combine(key, self->searches), &symbol, sizeof symbol);
    return symbol;
}

PythonSymbol symbol_in_file(Resolver *self, const SourceFile *file, Name name)
{
    const uint64_t key = hash_combine(pointer_key(file), name.hash);
    const PythonSymbol *known = recall(self, __func__, key);
    if (known)
        return *known;
    PythonSymbol found = declared_in(self, file->types.items, name);
    if (!is_known(found) && self->searches < MOST_REEXPORTS) {
        self->searches++;
        found = imported_into(self, file, name);
        self->searches--;
    }
    if (!is_known(found) && !self->searches && g_strv_contains(built_in_types, name.text))
        found.path = arena_format(&self->arena, "%s", name.text);
    return remember(self, __func__, key, found);
}

/* `names` are those that follow a dot each. */
static PythonSymbol follow(Resolver *self, const SourceFile *from, PythonSymbol symbol, const char *names)
{
    for (size_t length; *names && is_known(symbol); names += length) {
        names += *names == '.';
        length = strcspn(names, ".");
        symbol = symbol_within(self, from, symbol, name_new(&self->arena, names, length));
    }
    return symbol;
}

PythonSymbol symbol_at_path(Resolver *self, const SourceFile *from, const char *path)
{
    const uint64_t key = hash_combine(pointer_key(from), name_of(path).hash);
    const PythonSymbol *known = recall(self, __func__, key);
    if (known)
        return *known;
    const size_t dots = strspn(path, "."), length = strlen(path);
    PythonSymbol found = {0};
    for (size_t end = length; end >= MAX(dots, 1) && length <= LONGEST_PATH; end--) {
        const Type *module =
            end == length || end == dots || path[end] == '.' ? imported_module(self, from, path, end) : NULL;
        if (module) {
            found = follow(self, from, (PythonSymbol){.type = module}, path + end);
            break;
        }
    }
    if (!is_known(found) || (found.type && found.type->kind == TYPE_MODULE && !found.path))
        found.path = arena_format(&self->arena, "%s", path);
    return remember(self, __func__, key, found);
}

PythonSymbol symbol_within(Resolver *self, const SourceFile *from, PythonSymbol holder, Name name)
{
    PythonSymbol found = {0};
    if (holder.type)
        found = holder.type->kind == TYPE_MODULE ? symbol_in_file(self, holder.type->file, name)
                                                 : declared_in(self, holder.type, name);
    if (is_known(found) || !holder.path || strlen(holder.path) > LONGEST_PATH)
        return found;
    g_autofree char *path =
        g_strconcat(holder.path, g_str_has_suffix(holder.path, ".") ? "" : ".", name.text, NULL);
    /* A package that imports a module which it lacks leads back to this path. */
    if (self->searches >= MOST_REEXPORTS)
        return (PythonSymbol){.path = arena_format(&self->arena, "%s", path)};
    self->searches++;
    found = symbol_at_path(self, from, path);
    self->searches--;
    return found;
}

PythonSymbol symbol_named(Resolver *self, const Type *owner, const char *dotted)
{
    const SourceFile *file = owner->file;
    const size_t length = strcspn(dotted, ".");
    const Name first = name_new(&self->arena, dotted, length);
    PythonSymbol found = {0};
    for (const Type *class = owner; class && class->kind != TYPE_MODULE && !found.type; class = class->outer)
        found.type = declared_in(self, class, first).type;
    if (!found.type)
        found = symbol_in_file(self, file, first);
    return follow(self, file, found, dotted + length);
}

Meaning symbol_meaning(PythonSymbol symbol, const char *written)
{
    if (symbol.type)
        return meaning_of_type(symbol.type);
    if (!symbol.path)
        return (Meaning){.provenance = FROM_NOWHERE, .qualified = name_of(written)};
    g_autofree char *root = g_strndup(symbol.path, strcspn(symbol.path, "."));
    const bool is_standard = g_strv_contains(standard_modules, root) || g_strv_contains(built_in_types, root);
    return (Meaning){.provenance = is_standard ? FROM_PLATFORM : FROM_ELSEWHERE,
                     .qualified = name_of(symbol.path)};
}
