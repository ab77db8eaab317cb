#include "detect/types/renaming.h"

#include "detect/types/differ.h"
#include "match/trees/words.h"

#include <glib.h>

Name declared_name(Binding binding)
{
    return binding.variable ? binding.variable->name : binding.unit->name;
}

static bool has_word(Name name, uint32_t word)
{
    for (uint32_t i = 0; i < word_count(name); i++)
        if (word_hash(name, i) == word)
            return true;
    return false;
}

/* Whether the name on that side has a word of its type that the other side's name and type both lack. */
static bool is_named_after_type(const Retyping *retyping, Side side)
{
    const Side other = other_side(side);
    const Name name = declared_name(retyping->binding[side]);
    for (uint32_t i = 0; i < word_count(name); i++) {
        const uint32_t word = word_hash(name, i);
        if (has_word(retyping_written(retyping, side), word) &&
            !has_word(retyping_written(retyping, other), word) &&
            !has_word(declared_name(retyping->binding[other]), word))
            return true;
    }
    return false;
}

bool names_agree(const Retyping *retyping)
{
    const Name before = declared_name(retyping->binding[BEFORE]),
               after = declared_name(retyping->binding[AFTER]);
    return name_equal(before, after) || names_share_word(before, after) ||
           (is_named_after_type(retyping, BEFORE) && is_named_after_type(retyping, AFTER));
}

bool rename_follows_type(const Retyping *retyping)
{
    const Name before = declared_name(retyping->binding[BEFORE]),
               after = declared_name(retyping->binding[AFTER]);
    if (!names_share_word(before, after))
        return is_named_after_type(retyping, AFTER);
    const bool is_plural = name_likeness(before, after) == 100 &&
                           g_str_has_suffix(before.text, "s") != g_str_has_suffix(after.text, "s");
    return is_plural || is_named_after_type(retyping, BEFORE) || is_named_after_type(retyping, AFTER);
}
