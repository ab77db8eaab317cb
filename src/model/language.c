#include "model/language.h"

#include <string.h>

static bool builds_with(const Language *language, const char *path)
{
    return language->is_build_path && language->is_build_path(path);
}

const Language *language_of_path(const LanguageList *self, const char *path)
{
    const char *ending = strrchr(path, '.');
    if (ending)
        FOR_EACH (language, *self)
            for (const char *const *extension = (*language)->extensions; *extension; extension++)
                if (strcmp(ending, *extension) == 0)
                    return builds_with(*language, path) ? NULL : *language;
    return NULL;
}

const Language *language_to_read(const LanguageList *self, const char *path)
{
    const Language *language = language_of_path(self, path);
    return language ? language : self->items[0];
}

const Language *language_of_build_path(const LanguageList *self, const char *path)
{
    FOR_EACH (language, *self)
        if (builds_with(*language, path))
            return *language;
    return NULL;
}

bool share_platform(const SourceFile *a, const SourceFile *b)
{
    return a->language == b->language || strcmp(a->language->platform, b->language->platform) == 0;
}

size_t raw_type_length(const Language *self, const char *type)
{
    const char *arguments = strchr(type, self->type_arguments_start);
    return arguments ? (size_t)(arguments - type) : strlen(type);
}

const char *node_text(Arena *arena, const Member *member, const Node *node)
{
    return member_language(member)->node_text(arena, member, node);
}

const char *node_summary(Arena *arena, const Member *member, const Node *node, TextSpan *spans)
{
    return member_language(member)->node_summary(arena, member, node, spans);
}

const char *node_element_type(const Member *member, const Node *node)
{
    return member_language(member)->node_element_type(node);
}
