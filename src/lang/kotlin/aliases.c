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

/* Adds those at the top of the file, by their names. */
static void add_aliases(Table *out, Arena *arena, const SourceFile *file)
{
    if (!strstr(file->text, "typealias"))
        return;
    Arena scratch = {0};
    const Tokens tokens = kotlin_tokens(&scratch, file->text, file->length);
    const Phrases phrases = phrases_of(&scratch, &tokens);
    const Scope scope = scope_of_file(arena, file);
    for (uint32_t i = 0; i < tokens.count; i = phrase_next(&phrases, i)) {
        if (!phrase_is(&phrases, i, "typealias") || !token_is_identifier(&tokens, i + 1))
            continue;
        TypeAlias alias = {.scope = scope, .is_private = phrase_is(&phrases, i - 1, "private")};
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
        table_add(out, arena, token_name(&scratch, &tokens, i + 1).hash,
                  arena_copy(arena, &alias, sizeof alias));
    }
    arena_release(&scratch);
}

static const TypeAlias *alias_named(Resolver *self, const SourceFile *from, const char *qualified)
{
    const char *name = last_name(qualified);
    g_autofree char *package = g_strndup(qualified, (size_t)(name - qualified) - (name > qualified));
    const PointerList files = jvm_package_files(self, from, package);
    const Table *aliases = resolver_recall(self, __func__, pointer_key(files.items));
    if (!aliases) {
        Table found = {0};
        FOR_EACH (file, files)
            add_aliases(&found, &self->arena, *file);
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
