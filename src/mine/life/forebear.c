#include "mine/life/forebear.h"

#include <glib.h>

enum {
    /* A missed pair loses all of an element's earlier commits, so the last search takes one unit of log-odds
     * less. */
    LAST_SEARCH_LENIENCY = 10
};

static bool find_by_bytes(Forebear *out, Arena *arena, const Inheritance *inheritance, Error *error)
{
    if (!inheritance->old_file.path)
        return true;
    FileSet *files = file_set_new(inheritance->miner->reader);
    const SourceFile *new, *old;
    const bool ok =
        read_version(&new, files, inheritance->snapshot[AFTER], &inheritance->element->file, NULL, error) &&
        read_version(&old, files, inheritance->snapshot[BEFORE], &inheritance->old_file, new, error);
    const LivingElement element = ok ? sighted_element(inheritance->element, new) : (LivingElement){0};
    const Member *same = ok ? element_in_file(old, element_id(element.member)) : NULL;
    if (same && (same->hash == element.member->hash || same->kind == MEMBER_TYPE_HEADER)) {
        const LivingElement earlier = sighted_in(inheritance->element, same);
        out->sighting = sighting_of(arena, earlier, inheritance->old_file.id);
        out->edits = edits_between(earlier, element, false);
    }
    file_set_free(files);
    return ok;
}

/* Also gives the element as the comparison has it. */
static Comparison *compare(LivingElement *element, Arena *scratch, const Inheritance *inheritance,
                           Reach reach, Error *error)
{
    const Miner *miner = inheritance->miner;
    const char *path = inheritance->element->file.path;
    Change *change = ARENA_NEW(scratch, Change);
    if (!change_between(change, scratch, inheritance->snapshot[BEFORE], inheritance->snapshot[AFTER],
                        &miner->options->filter, error))
        return NULL;
    uint32_t kept = 0;
    FOR_EACH (file, change->source_files)
        if (reach == REACH_ALL || g_str_equal(last_in_path(file_change_path(file)), last_in_path(path)))
            change->source_files.items[kept++] = *file;
    change->source_files.count = kept;
    const CompareOptions options = {.work = miner->options->analysis.limits.work,
                                    .threads = miner->match_threads,
                                    .leniency = reach == REACH_ALL ? LAST_SEARCH_LENIENCY : 0};
    Comparison *comparison = comparison_new(miner->reader, change, &options, error);
    if (!comparison)
        return NULL;
    FOR_EACH (file, comparison->files[AFTER]) {
        if (g_str_equal((*file)->path, path)) {
            *element = sighted_element(inheritance->element, *file);
            return comparison;
        }
    }
    error_set(error, "%s cannot be compared with its earlier version", path);
    comparison_free(comparison);
    return NULL;
}

/* Zeroed if the method is new. */
static LivingElement earlier_nested(const CodePair *code, LivingElement method)
{
    LivingElement found = {0};
    for (uint32_t i = 0; i < code->nested.count && !found.member; i++) {
        const CodePair *nested = &code->nested.items[i]->code;
        if (nested->unit[AFTER]->member == method.member && unit_syntax(nested->unit[AFTER]) == method.syntax)
            return (LivingElement){nested->unit[BEFORE]->member, unit_syntax(nested->unit[BEFORE])};
        found = earlier_nested(nested, method);
    }
    return found;
}

static unsigned edits_of_group(const Counterpart *old, const Comparison *comparison)
{
    if (old->kindred != KINDRED_GROUPED)
        return 0;
    const bool is_split = element_counterparts(comparison->arena, comparison, BEFORE, old->member).count > 1;
    if (old->pair)
        return 1U << (is_split ? EDIT_METHOD_SPLIT : EDIT_METHOD_MERGE);
    return 1U << (is_split ? EDIT_CLASS_SPLIT : EDIT_CLASS_MERGE);
}

/* The likeliest of what the comparison offers; or zeroed. */
static LivingElement earlier_element(unsigned *edits, const Comparison *comparison, const Sighting *sighting,
                                     LivingElement element)
{
    const CounterpartList found = element_counterparts(comparison->arena, comparison, AFTER, element.member);
    const Counterpart *old = found.count ? found.items : NULL;
    const bool moved = old && (old->kindred == KINDRED_RECAST
                                   ? !name_equal(old->member->owner->name, element.member->owner->name)
                                   : old->pair && old->pair->moved);
    LivingElement earlier = {0};
    if (old && (!element_is_nested(element) || (old->pair && old->pair->unchanged)))
        earlier = sighted_in(sighting, old->member);
    for (uint32_t i = 0; element_is_nested(element) && !earlier.member && i < comparison->code.count; i++)
        earlier = earlier_nested(comparison->code.items[i], element);
    if (!earlier.member)
        return earlier;
    if (!old || element_is_nested(element))
        *edits = edits_between(earlier, element, moved);
    else if (old->kindred == KINDRED_RELOCATED)
        *edits = 1U << EDIT_INTRODUCED;
    else
        *edits = edits_between(earlier, element, moved) | edits_of_group(old, comparison);
    return earlier;
}

static const char *doubt_about(Arena *arena, const Comparison *comparison, const char *path)
{
    if (comparison->budget.exhausted)
        return "matching stopped at the limit; raise --max-work";
    FOR_EACH (file, comparison->files[BEFORE])
        if (g_str_equal((*file)->path, path) && (file_is_damaged(*file) || (*file)->limit))
            return "its file had a syntax error before, or passed a limit";
    FOR_EACH (skipped, comparison->skipped)
        if (skipped->file->before.path)
            return arena_format(arena, "%s was not read: %s", skipped->path, skipped->reason);
    return NULL;
}

static ContentId old_id_of(const Change *change, const char *path)
{
    FOR_EACH (file, change->source_files)
        if (file->before.path && g_str_equal(file->before.path, path))
            return file->before.id;
    g_assert_not_reached();
}

bool forebear_find(Forebear *out, Arena *arena, const Inheritance *inheritance, Reach reach, Error *error)
{
    *out = (Forebear){0};
    if (reach == REACH_BYTES)
        return find_by_bytes(out, arena, inheritance, error);
    Arena scratch = {0};
    LivingElement element;
    Comparison *comparison = compare(&element, &scratch, inheritance, reach, error);
    const bool ok = comparison != NULL;
    if (ok) {
        unsigned edits = 0;
        const LivingElement old = earlier_element(&edits, comparison, inheritance->element, element);
        if (old.member && (reach == REACH_ALL || edits != 1U << EDIT_INTRODUCED)) {
            out->sighting =
                sighting_of(arena, old, old_id_of(comparison->change, old.member->owner->file->path));
            out->edits = edits;
        } else {
            out->doubt = doubt_about(arena, comparison, inheritance->element->file.path);
        }
    }
    comparison_free(comparison);
    arena_release(&scratch);
    return ok;
}

static void list_versions(MemberList out[2], Arena *arena, const Comparison *comparison, const Member *member)
{
    LIST_PUSH(arena, &out[AFTER], member);
    const CounterpartList earlier = element_counterparts(arena, comparison, AFTER, member);
    FOR_EACH (each, earlier)
        if (each->kindred != KINDRED_RELOCATED)
            LIST_PUSH(arena, &out[BEFORE], each->member);
}

bool inheritance_view(const void **out, Arena *arena, const Inheritance *inheritance,
                      const UnitViewer *viewer, Error *error)
{
    Arena scratch = {0};
    LivingElement element;
    Comparison *comparison = compare(&element, &scratch, inheritance,
                                     inheritance->snapshot[BEFORE] ? REACH_ALL : REACH_NAMESAKES, error);
    MemberList versions[2] = {{0}, {0}};
    if (comparison)
        list_versions(versions, &scratch, comparison, element.member);
    *out = comparison ? viewer->view(arena, comparison, versions, viewer->options, error) : NULL;
    comparison_free(comparison);
    arena_release(&scratch);
    return *out;
}
