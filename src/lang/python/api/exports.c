#include "lang/python/api/exports.h"

#include "base/table.h"
#include "lang/python/api/bindings.h"

#include <glib.h>

static bool is_in_all(const SourceFile *file, Name name)
{
    if (!file->types.items)
        return false;
    FOR_EACH (member, file->types.items->members) {
        if (!name_is(member->name, "__all__"))
            continue;
        FOR_EACH_NODE (node, member_syntax(member)->node)
            if (node->kind == NODE_STRING && strlen(node->name.text) > 2 &&
                hash_bytes(node->name.text + 1, strlen(node->name.text) - 2) == name.hash)
                return true;
    }
    return false;
}

bool is_reexport(const SourceFile *file, const Import *import)
{
    if (is_in_all(file, import->last))
        return true;
    if (!g_str_has_suffix(file->path, "/__init__.py"))
        return false;
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *package = g_path_get_basename(folder);
    g_auto(GStrv) parts = g_strsplit(import->path.text, ".", -1);
    return *import->path.text == '.' ? import->path.text[1] != '.'
                                     : g_strv_contains((const char *const *)parts, package);
}

static void add_names(NameList *out, Arena *arena, Resolver *resolver, const SourceFile *file, Table *seen)
{
    table_add(seen, arena, pointer_key(file), file);
    FOR_EACH (import, file->imports) {
        if (!is_reexport(file, import))
            continue;
        if (import->last.text) {
            LIST_PUSH(arena, out, import->last);
            continue;
        }
        const Type *module = symbol_at_path(resolver, file, import->path.text).type;
        if (!module || table_first(seen, pointer_key(module->file)))
            continue;
        const bool has_all = own_members(resolver, module, name_of("__all__")).count;
        FOR_EACH (type, module->file->types)
            if (!type->outer && (!has_all || is_in_all(module->file, type->name)))
                LIST_PUSH(arena, out, type->name);
        FOR_EACH (member, module->members)
            if (!has_all || is_in_all(module->file, member->name))
                LIST_PUSH(arena, out, member->name);
        add_names(out, arena, resolver, module->file, seen);
    }
}

/* Of several definitions, the last one stands. */
static const Member *member_meant(PythonSymbol symbol)
{
    if (symbol.members.count)
        return symbol.members.items[symbol.members.count - 1];
    return symbol.type && symbol.type->kind != TYPE_MODULE ? &symbol.type->header : NULL;
}

static ApiAliasList imported_aliases(Arena *arena, Resolver *resolver, const SourceFile *file)
{
    resolver = resolver_own(resolver);
    NameList names = {0};
    Table seen = {0};
    add_names(&names, arena, resolver, file, &seen);
    ApiAliasList aliases = {0};
    FOR_EACH (name, names) {
        if (*name->text == '_' || table_first(&seen, name->hash))
            continue;
        table_add(&seen, arena, name->hash, file);
        const Member *member = member_meant(symbol_in_file(resolver, file, *name));
        if (member && member->owner->file != file)
            LIST_PUSH(arena, &aliases, (ApiAlias){*name, member});
    }
    return aliases;
}

ApiAliasList python_aliases_in(Arena *arena, Resolver *resolver, const Type *owner, const char *name)
{
    ApiAliasList aliases =
        owner->kind == TYPE_MODULE ? imported_aliases(arena, resolver, owner->file) : (ApiAliasList){0};
    FOR_EACH (member, owner->members) {
        const Member *target = member->name.text[0] != '_' && (!name || g_str_equal(member->name.text, name))
                                   ? assigned_alias_target(member)
                                   : NULL;
        if (target)
            LIST_PUSH(arena, &aliases, (ApiAlias){member->name, target});
    }
    return aliases;
}

ApiAliasList python_aliases(Arena *arena, Resolver *resolver, const SourceFile *file)
{
    return python_aliases_in(arena, resolver, file->types.items, NULL);
}

/* What `from module import *` gives for the name. */
static PythonSymbol starred_symbol(Resolver *resolver, const SourceFile *file, const Import *import,
                                   Name name)
{
    const Type *module = symbol_at_path(resolver, file, import->path.text).type;
    if (!module ||
        (own_members(resolver, module, name_of("__all__")).count && !is_in_all(module->file, name)))
        return (PythonSymbol){0};
    return symbol_in_file(resolver, module->file, name);
}

/* One that the project declares goes first, as where a `try` falls back on it. */
static PythonSymbol bound_symbol(Resolver *resolver, const SourceFile *file, Name name)
{
    const MemberList own = own_members(resolver, file->types.items, name);
    if (own.count)
        return assigned_symbol(resolver, own.items[0]);
    PythonSymbol found = {0};
    FOR_EACH (import, file->imports) {
        if ((import->last.text && !name_equal(import->last, name)) || !import_binds_globally(file, import))
            continue;
        const PythonSymbol symbol = import->last.text ? symbol_at_path(resolver, file, import->path.text)
                                                      : starred_symbol(resolver, file, import, name);
        if (member_meant(symbol) || (symbol.path && !member_meant(found)))
            found = symbol;
    }
    return found;
}

/* Whether it is in a library or a compiled module, and not just missing from a module of the project. */
static bool is_out_of_sight(Resolver *resolver, const SourceFile *file, const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *module = dot ? g_strndup(path, (size_t)(dot - path)) : NULL;
    return module && !symbol_at_path(resolver, file, module).type;
}

/* A module's `__getattr__` answers for the names that it lacks. Those that it knows are spelt in the file. */
static bool may_come_on_demand(Resolver *resolver, const SourceFile *file, const char *name)
{
    if (!own_members(resolver, file->types.items, name_of("__getattr__")).count)
        return false;
    g_autofree char *in_single = g_strdup_printf("'%s'", name), *in_double = g_strdup_printf("\"%s\"", name);
    return strstr(file->text, in_single) || strstr(file->text, in_double);
}

ApiBinding python_binding(Resolver *resolver, const SourceFile *file, const char *dotted)
{
    resolver = resolver_own(resolver);
    g_auto(GStrv) names = g_strsplit(dotted, ".", -1);
    PythonSymbol symbol = bound_symbol(resolver, file, name_of(names[0]));
    if (!symbol.type && symbol.path && is_out_of_sight(resolver, file, symbol.path))
        return (ApiBinding){.unseen = symbol.path};
    if (!member_meant(symbol) && may_come_on_demand(resolver, file, names[0]))
        return (ApiBinding){.unseen = "__getattr__"};
    for (char **name = names + 1; *name; name++)
        symbol = symbol_within(resolver, file, symbol, name_of(*name));
    return (ApiBinding){.member = member_meant(symbol)};
}
