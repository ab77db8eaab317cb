#include "lang/python/api/exports.h"

#include "base/table.h"
#include "lang/python/api/bindings.h"
#include "lang/python/resolve/symbols.h"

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
        const PythonSymbol symbol = symbol_in_file(resolver, file, *name);
        const Member *member = symbol.members.count ? symbol.members.items[symbol.members.count - 1]
                               : symbol.type && symbol.type->kind != TYPE_MODULE ? &symbol.type->header
                                                                                 : NULL;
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
