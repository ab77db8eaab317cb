#include "lang/kotlin/aliases.h"

#include "lang/jvm/names/names.h"
#include "lang/jvm/packages.h"
#include "lang/kotlin/parse/parse.h"

#include <string.h>

/* A file that declares only aliases has no member, so an empty module stands in. */
static Scope scope_of_file(Arena *arena, const SourceFile *file)
{
    Type *module = ARENA_NEW(arena, Type);
    *module = (Type){.kind = TYPE_MODULE, .file = file, .header = {MEMBER_TYPE_HEADER, .owner = module}};
    return (Scope){&module->header, NULL};
}

/* Among the modifiers before the keyword, of which the other is `actual`. */
static bool has_modifier(const Phrases *phrases, uint32_t keyword, const char *word)
{
    return phrase_is(phrases, keyword - 1, word) ||
           (phrase_is(phrases, keyword - 1, "actual") && phrase_is(phrases, keyword - 2, word));
}

typedef LIST(TypeAlias) TypeAliasList;

/* Those at the top of the file. */
static TypeAliasList aliases_of(Arena *arena, const SourceFile *file)
{
    TypeAliasList found = {0};
    if (!strstr(file->text, "typealias"))
        return found;
    Arena scratch = {0};
    const Tokens tokens = kotlin_tokens(&scratch, file->text, file->length);
    const Phrases phrases = phrases_of(&scratch, &tokens);
    const Scope scope = scope_of_file(arena, file);
    for (uint32_t i = 0; i < tokens.count; i = phrase_next(&phrases, i)) {
        if (!phrase_is(&phrases, i, "typealias") || !token_is_identifier(&tokens, i + 1))
            continue;
        TypeAlias alias = {.scope = scope,
                           .name = token_name(arena, &tokens, i + 1),
                           .offset = tokens.items[i + 1].start,
                           .is_private = has_modifier(&phrases, i, "private"),
                           .is_internal = has_modifier(&phrases, i, "internal")};
        uint32_t equals = i + 2;
        if (phrase_is_type_arguments(&phrases, equals)) {
            FOR_EACH_ITEM (parameter, &phrases, equals + 1, phrases.closer[equals])
                LIST_PUSH(arena, &alias.parameters, token_name(arena, &tokens, parameter.end - 1));
            equals = phrase_next(&phrases, equals);
        }
        if (!phrase_is(&phrases, equals, "="))
            continue;
        const TokenRange target = {equals + 1, MIN(pass_type(&phrases, equals + 1), tokens.count)};
        alias.target = exact_type_name(arena, &phrases, target).text;
        LIST_PUSH(arena, &found, alias);
    }
    arena_release(&scratch);
    return found;
}

static const TypeAlias *alias_named(Resolver *self, const SourceFile *from, const char *qualified)
{
    const char *name = last_name(qualified);
    g_autofree char *package = g_strndup(qualified, (size_t)(name - qualified) - (name > qualified));
    const PointerList files = jvm_package_files(self, from, package);
    const Table *aliases = resolver_recall(self, __func__, pointer_key(files.items));
    if (!aliases) {
        Table found = {0};
        FOR_EACH (file, files) {
            const TypeAliasList own = aliases_of(&self->arena, *file);
            FOR_EACH (alias, own)
                table_add(&found, &self->arena, alias->name.hash, alias);
        }
        aliases = resolver_remember(self, __func__, pointer_key(files.items), &found, sizeof found);
    }
    const TypeAlias *shared = NULL;
    const PointerList namesakes = table_all(aliases, name_of(name).hash);
    FOR_EACH (each, namesakes) {
        const TypeAlias *alias = *each;
        if (alias->scope.member->owner->file == from)
            return alias;
        shared = shared || alias->is_private ? shared : alias;
    }
    return shared;
}

/* Only a name whose declaration is out of sight can be one. The package comes last among its origins, but
 * goes before wildcard imports. */
static const TypeAlias *find_alias(Resolver *self, const SourceFile *from, const Meaning *meaning)
{
    if (meaning->provenance == FROM_ELSEWHERE)
        return alias_named(self, from, meaning->qualified.text);
    const TypeAlias *alias = NULL;
    for (uint32_t i = meaning->origins.count; i-- > 0 && !alias;) {
        const NameOrigin *origin = &meaning->origins.items[i];
        if (origin->kind == ORIGIN_PACKAGE || origin->kind == ORIGIN_IMPORT)
            alias = alias_named(self, from, origin->qualified.text);
    }
    return alias;
}

const ResolvedType *kotlin_written_type(Resolver *self, Scope scope, const char *text)
{
    return jvm_aliased_type(self, scope, text, find_alias);
}

/* "Map<T0,T1>" for the `Map<K,V>` of `Index<K, V>`. */
static const char *numbered_target(Arena *arena, const TypeAlias *alias)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = alias->target; *at;) {
        const size_t length = MAX(strcspn(at, "<>(),.? "), 1);
        uint32_t i = 0;
        while (i < alias->parameters.count && alias->parameters.items[i].hash != hash_bytes(at, length))
            i++;
        if (i < alias->parameters.count)
            g_string_append_printf(text, "T%u", i);
        else
            g_string_append_len(text, at, (gssize)length);
        at += length;
    }
    return arena_text(arena, text->str, text->len);
}

ApiTypeAliasList kotlin_type_aliases(Arena *arena, Resolver *resolver, const SourceFile *file)
{
    ApiTypeAliasList found = {0};
    const TypeAliasList all = is_script_path(file->path) ? (TypeAliasList){0} : aliases_of(arena, file);
    FOR_EACH (alias, all) {
        if (alias->is_private || alias->is_internal)
            continue;
        const ApiTypeAlias offered = {arena_format(arena, "%s%s%s", file->package.text,
                                                   *file->package.text ? "." : "", alias->name.text),
                                      alias->target,
                                      resolve_type(resolver, alias->scope, numbered_target(arena, alias)),
                                      alias->parameters.count,
                                      file,
                                      alias->offset};
        LIST_PUSH(arena, &found, arena_copy(arena, &offered, sizeof offered));
    }
    return found;
}
