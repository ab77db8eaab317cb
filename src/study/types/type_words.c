#include "study/types/type_totals.h"

const char *type_code_words(const char *code)
{
    static const struct {
        const char *code, *words;
    } known[] = {
        {"R_SUPER_T", "to a supertype"},
        {"T_SUPER_R", "to a subtype"},
        {"SIBLING", "to a sibling type"},
        {"Composition", "one has a field of the other"},
        {"Boxing", "boxing"},
        {"Unboxing", "unboxing"},
        {"Widening", "widening"},
        {"Narrowing", "narrowing"},
        {"Widening and Narrowing", "widening and narrowing"},
        {"Internal", "the project"},
        {"Jdk", "the standard library"},
        {"External", "a library"},
        {"TypeVariable", "a type variable"},
        {"DontKnow", "unknown"},
        {"Update Simple", "another type"},
        {"Update Primitive", "another primitive type"},
        {"Update Type Parameters", "other type arguments"},
        {"Update Container", "another generic class"},
        {"Add Type Parameters", "type arguments added"},
        {"Remove Type Parameters", "type arguments removed"},
        {"Reorder Type Parameters", "type arguments reordered"},
        {"Wrap With Parameterized Type", "wrapped in a generic type"},
        {"UnWrap Parameterized Type", "taken out of a generic type"},
        {"Update Array", "another array type"},
        {"Update WildCard", "another wildcard"},
        {"Update Union", "another union"},
    };
    for (size_t i = 0; code && i < COUNT_OF(known); i++)
        if (g_str_equal(known[i].code, code))
            return known[i].words;
    return !code ? "unknown" : g_str_has_prefix(code, "Replace ") ? "another kind of type" : code;
}
