#include "lang/kotlin/jvm_names.h"

#include "lang/kotlin/scan/phrases.h"

#include <glib.h>
#include <string.h>

/* The argument of the first `JvmName` in the text, without its quotes; or NULL. */
static const char *jvm_name_in(Arena *arena, const char *text, uint32_t length)
{
    if (!g_strstr_len(text, length, "JvmName"))
        return NULL;
    const Tokens tokens = kotlin_tokens(arena, text, length);
    for (uint32_t i = 0; i < tokens.count; i++) {
        const uint32_t value = i + (token_is(&tokens, i + 2, "name") ? 4 : 2);
        if (!token_is(&tokens, i, "JvmName") || !token_is(&tokens, i + 1, "(") || value >= tokens.count)
            continue;
        const Token *token = &tokens.items[value];
        const uint32_t quote = text[token->start] == '"' && token->length > 1;
        return arena_text(arena, text + token->start + quote, token->length - 2 * quote);
    }
    return NULL;
}

/* `target` is as in "get:", or "" for an annotation that has none. */
static const char *annotated_name(Arena *arena, const Member *member, const Declaration *syntax,
                                  const char *target)
{
    FOR_EACH (each, syntax->annotations) {
        const char *written = (*each)->name.text;
        const char *name =
            (*target ? g_str_has_prefix(written, target) : !strchr(written, ':'))
                ? jvm_name_in(arena, member->owner->file->text + member->offset + node_start(*each),
                              node_end(*each) - node_start(*each))
                : NULL;
        if (name)
            return name;
    }
    return NULL;
}

const char *given_jvm_name(Arena *arena, const Member *function)
{
    return function->kind == MEMBER_METHOD ? annotated_name(arena, function, member_syntax(function), "")
                                           : NULL;
}

static const char *function_name(Arena *arena, const Member *function)
{
    const char *given = given_jvm_name(arena, function);
    return given ? given : function->name.text;
}

/* `verb` is "get" or "set". `isEmpty` has `isEmpty` and `setEmpty`. */
static const char *accessor_name(Arena *arena, const Member *property, const char *verb)
{
    const Declaration *syntax = member_syntax(property);
    const char *given = annotated_name(arena, property, syntax, arena_format(arena, "%s:", verb));
    if (syntax->body)
        FOR_EACH_CHILD (child, syntax->body)
            if (!given && node_is_accessor(child) && name_is(child->name, verb))
                given = annotated_name(arena, property, child->declaration, "");
    const char *name = property->name.text;
    const bool is_flag = g_str_has_prefix(name, "is") && name[2] && !g_ascii_islower(name[2]);
    if (given || (is_flag && *verb == 'g'))
        return given ? given : name;
    name += is_flag ? strlen("is") : 0;
    return arena_format(arena, "%s%c%s", verb, g_ascii_toupper(*name), name + 1);
}

/* Only the file's own annotations stand before its first declaration. */
static const char *given_facade(Arena *arena, const SourceFile *file)
{
    uint32_t end = file->length;
    FOR_EACH (type, file->types)
        end = MIN(end, type->kind == TYPE_MODULE && type->members.count ? type->members.items->offset
                                                                        : type->header.offset);
    return jvm_name_in(arena, file->text, end);
}

static const char *facade_of(Arena *arena, const Type *module)
{
    const char *given = given_facade(arena, module->file), *stem = module->name.text;
    return given ? given
                 : arena_format(arena, "%c%.*sKt", g_ascii_toupper(*stem), (int)strcspn(stem + 1, "."),
                                stem + 1);
}

const char *kotlin_linked_class(Arena *arena, const SourceFile *file, const char *qualified)
{
    FOR_EACH (type, file->types)
        if (type->kind == TYPE_MODULE && g_str_equal(type->qualified.text, qualified))
            return arena_format(arena, "%s%s%s", file->package.text, *file->package.text ? "." : "",
                                facade_of(arena, type));
    return qualified;
}

static void compare_name(ApiNoteList *out, Arena *arena, const char *old, const char *new)
{
    if (!g_str_equal(old, new))
        LIST_PUSH(arena, out, (ApiNote){arena_format(arena, "is %s on the JVM, not %s", new, old), true});
}

/* What was renamed in the source too is told as that. */
void compare_jvm_names(ApiNoteList *out, Arena *arena, const Member *old, const Member *new)
{
    if (old->kind != new->kind || !name_equal(old->name, new->name))
        return;
    if (old->kind == MEMBER_METHOD) {
        compare_name(out, arena, function_name(arena, old), function_name(arena, new));
    } else if (old->kind == MEMBER_FIELD) {
        compare_name(out, arena, accessor_name(arena, old, "get"), accessor_name(arena, new, "get"));
        if (member_syntax(old)->modifiers & member_syntax(new)->modifiers & MOD_VAR)
            compare_name(out, arena, accessor_name(arena, old, "set"), accessor_name(arena, new, "set"));
    } else if (old->kind == MEMBER_TYPE_HEADER && old->owner->kind == TYPE_MODULE &&
               new->owner->kind == TYPE_MODULE) {
        compare_name(out, arena, facade_of(arena, old->owner), facade_of(arena, new->owner));
    }
}
