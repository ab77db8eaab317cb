#include "mine/across/across.h"

#include "detect/findings/detector.h"
#include "lang/languages.h"
#include "mine/across/timeline.h"
#include "mine/pipeline.h"

#include <glib.h>
#include <string.h>

enum {
    LEAST_LIKENESS = 70,  /* of the two bodies' statements, from 0 to 100 */
    LEAST_STATEMENTS = 3, /* fewer are alike by chance, unless all names agree as well */
    MOST_COMMITS_APART = 100,
    PAIR_WORK = 20000000,
    PARSE_CACHE_BYTES = 16 << 20,
    MATCH_STACK_BYTES = 64 << 20
};

/* A birth whose origin the matcher has accepted. */
typedef struct Descent {
    const Event *birth;
    Forerunner origin;
    const char *old_signature, *new_signature;
    bool dropped;
} Descent;

typedef struct DescentResult {
    Arena arena;
    Descent descent; /* with no birth if no origin was accepted */
} DescentResult;

typedef struct Across {
    Arena *arena;
    const Ledger *ledger;
    BirthList births;
    SourceReader **readers; /* one for each thread */
    LIST(Descent) descents;
} Across;

/* NULL if the text does not read as one method. */
static const Member *parse_method(FileSet *files, Arena *arena, const MethodVersion *version)
{
    const TypeKind owner = g_str_has_suffix(version->owner->name, ".__module__") ? TYPE_MODULE
                           : version->owner->is_interface                        ? TYPE_INTERFACE
                                                                                 : TYPE_CLASS;
    const char *text = version_language(version)->source_of_method(arena, version->text, owner);
    const SourceFile *file = NULL;
    Error error;

    if (file_set_read_text(&file, files, version->owner->path, (Bytes){text, strlen(text)}, &error) !=
        READ_OK)
        return NULL;
    FOR_EACH (type, file->types)
        if (type->members.count == 1 || (type->members.count > 1 && type->members.items[1].is_implied))
            return type->members.items;
    return NULL;
}

static const char *signature_of(Arena *arena, const Member *member)
{
    Class owner = {.type = member->owner};
    Unit unit = {.kind = member->kind, .name = member->name, .member = member, .owner = &owner};

    return unit_text(arena, &unit);
}

static bool matcher_accepts(Arena *arena, const Member *old, const Member *new, bool names_agree)
{
    Budget budget = {.left = PAIR_WORK};
    Coverage coverage = members_coverage(arena, &budget, old, new);

    return coverage.likeness >= LEAST_LIKENESS && coverage.pairs >= (names_agree ? 1 : LEAST_STATEMENTS);
}

/* The file's name counts too: nested classes such as Builder are everywhere. */
static bool have_same_names(const MethodVersion *a, const MethodVersion *b)
{
    return a->name == b->name && strcmp(last_in_path(a->owner->path), last_in_path(b->owner->path)) == 0 &&
           strcmp(last_name(a->owner->name), last_name(b->owner->name)) == 0;
}

/* A copy and a removal make a move only if something ties them together: the class keeps its name, or they
 * are close in the history and the method is not one that many classes have. */
static bool is_one_move(const Birth *birth, const Forerunner *origin, const Member *copy)
{
    const uint32_t commits[2] = {birth->event->commit, origin->death->commit};
    return strcmp(last_name(event_version(origin->seen)->owner->name),
                  last_name(event_version(birth->event)->owner->name)) == 0 ||
           (MAX(commits[0], commits[1]) - MIN(commits[0], commits[1]) <= MOST_COMMITS_APART &&
            !birth->is_common && !(member_syntax(copy)->traits & (TRAIT_FIXTURE | TRAIT_BOILERPLATE)));
}

static void *judge_birth(void *context, unsigned thread, uint32_t index, size_t *bytes)
{
    const Across *self = context;
    const Birth *birth = &self->births.items[index];
    const MethodVersion *copy = birth->event->change->after;
    FileSet *files = file_set_new(self->readers[thread]);
    DescentResult *verdict = g_new0(DescentResult, 1);
    Arena scratch = {0};
    const Member *after = parse_method(files, &scratch, copy);

    for (uint32_t i = 0; after && i < birth->origin_count && !verdict->descent.birth; i++) {
        Forerunner origin = birth->origins[i];
        if (origin.death && !origin.is_revival && !is_one_move(birth, &origin, after)) {
            if (origin.death == origin.seen)
                continue;
            origin.death = NULL;
        }
        const MethodVersion *original = event_version(origin.seen);
        const Member *before = parse_method(files, &scratch, original);
        if (!before || !matcher_accepts(&scratch, before, after, have_same_names(original, copy)))
            continue;
        verdict->descent = (Descent){birth->event, origin, signature_of(&verdict->arena, before),
                                     signature_of(&verdict->arena, after), false};
    }
    file_set_free(files);
    arena_release(&scratch);
    *bytes = sizeof(DescentResult) + verdict->arena.reserved;
    return verdict;
}

static bool take_verdict(void *context, void *result, Error *error G_GNUC_UNUSED)
{
    Across *self = context;
    Descent descent = ((const DescentResult *)result)->descent;

    if (descent.birth) {
        descent.old_signature = text_copy(self->arena, descent.old_signature);
        descent.new_signature = text_copy(self->arena, descent.new_signature);
        LIST_PUSH(self->arena, &self->descents, descent);
    }
    return true;
}

static void release_verdict(void *result)
{
    arena_release(&((DescentResult *)result)->arena);
    g_free(result);
}

static bool judge_births(Across *self, unsigned jobs, Error *error)
{
    unsigned threads = pipeline_threads(jobs, self->births.count);

    self->readers = ARENA_ARRAY(self->arena, SourceReader *, threads);
    for (unsigned i = 0; i < threads; i++)
        self->readers[i] = reader_new(
            &all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS, .cache_bytes = PARSE_CACHE_BYTES});
    bool ok = pipeline_run(&(Pipeline){.count = self->births.count,
                                       .threads = threads,
                                       .stack_bytes = MATCH_STACK_BYTES,
                                       .context = self,
                                       .work = judge_birth,
                                       .deliver = take_verdict,
                                       .release = release_verdict},
                           error);
    for (unsigned i = 0; i < threads; i++)
        reader_free(self->readers[i]);
    return ok;
}

/* A removed method has gone to one place: the most similar, then the first. The rest are copies of it, if
 * it was still there to be copied. */
static void share_out_deaths(Across *self)
{
    Table heirs = {0};

    FOR_EACH (descent, self->descents) {
        if (!descent->origin.death)
            continue;
        Descent **heir = table_first(&heirs, pointer_key(descent->origin.death));
        if (!heir) {
            table_add(&heirs, self->arena, pointer_key(descent->origin.death),
                      arena_copy(self->arena, &descent, sizeof(Descent *)));
            continue;
        }
        Descent *loser = descent;
        if (descent->origin.similarity > (*heir)->origin.similarity) {
            loser = *heir;
            *heir = descent;
        }
        loser->dropped = loser->origin.death == loser->origin.seen;
        loser->origin.death = NULL;
    }
}

static AcrossSide side_of(const ClassSite *owner, Extent extent, const char *signature, const char *name,
                          const char *role, ContentId commit)
{
    return (AcrossSide){.location = {.path = owner->path,
                                     .start_line = extent.start_line,
                                     .end_line = extent.end_line,
                                     .start_column = extent.start_column,
                                     .end_column = extent.end_column,
                                     .element_type = signature ? "METHOD_DECLARATION" : "TYPE_DECLARATION",
                                     .description = role,
                                     .code_element = signature ? signature : owner->name},
                        .subject = {.class_name = owner->name, .member = signature, .name = name},
                        .commit = commit};
}

static ContentId commit_of(const Across *self, const Event *event)
{
    return self->ledger->commits.items[event->commit].id;
}

/* The commit whose files hold event_version(event). */
static ContentId holder_of(const Across *self, const Event *event)
{
    const LedgerCommit *commit = &self->ledger->commits.items[event->commit];

    return event->change->after ? commit->id : commit->parents.items[0];
}

static int64_t time_of(const Across *self, const Event *event)
{
    return self->ledger->commits.items[event->commit].time;
}

static IdList commits_of(Across *self, const Descent *descent)
{
    const Event *birth = descent->birth, *death = descent->origin.death;
    IdList commits = {0};

    if (death && death->commit < birth->commit)
        LIST_PUSH(self->arena, &commits, commit_of(self, death));
    LIST_PUSH(self->arena, &commits, commit_of(self, birth));
    if (death && death->commit > birth->commit)
        LIST_PUSH(self->arena, &commits, commit_of(self, death));
    return commits;
}

static AcrossFinding method_finding(Across *self, const Descent *descent)
{
    const MethodVersion *old = event_version(descent->origin.seen), *new = event_version(descent->birth);
    AcrossFinding finding = {.similarity = descent->origin.similarity,
                             .commits = commits_of(self, descent),
                             .time = time_of(self, descent->birth)};
    const char *role = "moved method declaration", *preposition = "from";

    if (!descent->origin.death) {
        finding.type = "Copy Method";
        role = "copied method declaration";
        preposition = "in";
    } else if (descent->origin.is_revival) {
        finding.type = "Revive Method";
        role = "revived method declaration";
        preposition = "in";
    } else {
        finding.type = old->name == new->name ? "Move Method" : "Move And Rename Method";
    }
    finding.description = arena_format(self->arena, "%s %s from class %s to %s %s class %s", finding.type,
                                       descent->old_signature, old->owner->name, descent->new_signature,
                                       preposition, new->owner->name);
    finding.left = side_of(old->owner, old->extent, descent->old_signature, old->name,
                           "original method declaration", holder_of(self, descent->origin.seen));
    finding.right = side_of(new->owner, new->extent, descent->new_signature, new->name, role,
                            holder_of(self, descent->birth));
    return finding;
}

static uint64_t class_key(const Event *event)
{
    const ClassSite *owner = event_version(event)->owner;

    return hash_combine(hash_combine(event->commit, pointer_key(owner->path)), pointer_key(owner->name));
}

/* Zero unless the descent goes from a class that is removed whole to one that is added whole. */
static uint64_t class_move_key(const Descent *descent)
{
    const Event *death = descent->origin.death;

    if (descent->dropped || !death || descent->origin.is_revival || !event_version(death)->owner->whole ||
        !event_version(descent->birth)->owner->whole)
        return 0;
    return hash_combine(class_key(death), class_key(descent->birth));
}

static uint32_t methods_in_class(const Across *self, const Event *event)
{
    const ClassSite *owner = event_version(event)->owner;
    uint32_t count = 0;

    FOR_EACH (change, self->ledger->commits.items[event->commit].methods)
        count += (change->after ? change->after : change->before)->owner == owner;
    return count;
}

/* A class has moved if most methods of both have. Its one finding stands for all the new class's descents. */
static bool find_class_move(AcrossFinding *out, Across *self, PointerList moves)
{
    const Descent *descent = moves.items[0];
    const ClassSite *old = event_version(descent->origin.death)->owner,
                    *new = event_version(descent->birth)->owner;
    uint64_t similarities = 0;

    if (2 * moves.count <=
            MAX(methods_in_class(self, descent->origin.death), methods_in_class(self, descent->birth)) ||
        (moves.count == 1 && strcmp(last_name(old->name), last_name(new->name)) != 0))
        return false;
    FOR_EACH (move, moves)
        similarities += ((const Descent *)*move)->origin.similarity;
    *out = (AcrossFinding){
        .type = "Move Class",
        .description = arena_format(self->arena, "Move Class %s moved to %s", old->name, new->name),
        .left = side_of(old, old->extent, NULL, last_name(old->name), "original type declaration",
                        holder_of(self, descent->origin.death)),
        .right = side_of(new, new->extent, NULL, last_name(new->name), "moved type declaration",
                         holder_of(self, descent->birth)),
        .similarity = (uint32_t)(similarities / moves.count),
        .commits = commits_of(self, descent),
        .time = time_of(self, descent->birth)};
    return true;
}

static void list_findings(AcrossFindingList *out, Across *self)
{
    Table moves = {0}, moved_classes = {0};

    FOR_EACH (descent, self->descents)
        if (class_move_key(descent))
            table_add(&moves, self->arena, class_move_key(descent), descent);
    FOR_EACH (descent, self->descents) {
        AcrossFinding finding;
        if (class_move_key(descent) && table_first(&moves, class_move_key(descent)) == descent &&
            find_class_move(&finding, self, table_all(&moves, class_move_key(descent))))
            table_add(&moved_classes, self->arena, class_key(descent->birth),
                      arena_copy(self->arena, &finding, sizeof finding));
    }
    FOR_EACH (descent, self->descents) {
        PointerList class_move = table_all(&moved_classes, class_key(descent->birth));
        if (class_move.count == 1) {
            LIST_PUSH(self->arena, out, *(AcrossFinding *)class_move.items[0]);
            table_add(&moved_classes, self->arena, class_key(descent->birth), descent); /* listed */
        } else if (class_move.count == 0 && !descent->dropped) {
            LIST_PUSH(self->arena, out, method_finding(self, descent));
        }
    }
}

bool across_find(AcrossFindingList *out, Arena *arena, const Ledger *ledger, const AcrossMeans *means,
                 Error *error)
{
    Across self = {.arena = arena, .ledger = ledger};

    *out = (AcrossFindingList){0};
    if (!timeline_births(&self.births, arena, ledger, means, error) ||
        !judge_births(&self, means->threads, error))
        return false;
    share_out_deaths(&self);
    list_findings(out, &self);
    return true;
}

const char *across_type_named(const char *name)
{
    static const char *const types[] = {"Copy Method", "Revive Method", "Move Method",
                                        "Move And Rename Method", "Move Class"};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (g_ascii_strcasecmp(name, types[i]) == 0)
            return types[i];
    return NULL;
}
