#include "lang/java/wording/wording.h"

const char *java_access_word(const Member *member, const Declaration *syntax)
{
    const TypeKind owner = member->owner->kind;
    if (owner == TYPE_RECORD && syntax->kind == MEMBER_FIELD && !(syntax->modifiers & MOD_STATIC))
        return "private";
    if (syntax->modifiers & MOD_PUBLIC)
        return "public";
    if (syntax->modifiers & MOD_ACCESS)
        return syntax->modifiers & MOD_PROTECTED ? "protected" : "private";
    const bool in_interface = (owner == TYPE_INTERFACE || owner == TYPE_ANNOTATION) &&
                              syntax->kind != MEMBER_TYPE_HEADER && !syntax->node->parent;
    return in_interface || syntax->kind == MEMBER_ENUM_CONSTANT ? "public" : "package";
}
