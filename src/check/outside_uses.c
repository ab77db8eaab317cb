/* Any text may name code, whatever its format, but to reach the code it has to say where that lives. So a
 * file counts if it has the old name as a word, and also an anchor for it: the full name of its class, as in
 * `shop.Cart`, `shop/Cart` or `shop.cli:main`, or an import from its package. Only prose is passed over. */
#include "check/unread.h"

#include <glib.h>
#include <string.h>

enum {
    LONGEST_CHAIN = 16, /* words */
    /* What the hash of an anchor starts from. */
    FULL_NAME = 1,
    IMPORTED,
    IMPORTED_WHOLE, /* the package itself or all of it, and not just another of its classes */
    RELATIVE,       /* as Android's manifest has ".ui.MainActivity" */
};

typedef struct LostName {
    Name name;
    Name callee;    /* for a parameter, what the file must name as well; else `name` */
    bool was_named; /* by the old version of a file that changed */
} LostName;

typedef struct Search {
    Checker *checker;
    Verdict *out;
    Arena *arena;   /* the verdict's */
    Table words;    /* of the lost names and their callees; each value is the text */
    NameList names; /* the same */
    Table anchored; /* by anchor: the lost names. A class's new name is there too, with NULL. */
} Search;

/* The names that are lost. */

static uint64_t chain_hash(uint64_t hash, const char *dotted)
{
    const char *end = dotted + strlen(dotted);
    for (uint64_t word = 0; next_word(&word, &dotted, end);)
        hash = hash_combine(hash, word);
    return hash;
}

static void add_anchor(Search *self, uint64_t kind, const char *dotted, const LostName *lost)
{
    table_add(&self->anchored, self->checker->arena, chain_hash(kind, dotted), lost);
}

/* Where a file's place gives its package, any folder may be the root, and may export what lies below it. */
static void anchor_by_path(Search *self, const SourceFile *file, Name top, const LostName *lost)
{
    g_auto(GStrv) parts = g_strsplit(file->path, "/", 0);
    for (char **part = parts; *part; part++) {
        (*part)[strcspn(*part, ".")] = '\0';
        add_anchor(self, IMPORTED, *part, lost);
        add_anchor(self, chain_hash(FULL_NAME, *part), top.text, lost);
    }
}

static void add_word(Search *self, Name word)
{
    if (table_first(&self->words, word.hash))
        return;
    table_add(&self->words, self->checker->arena, word.hash, word.text);
    LIST_PUSH(self->checker->arena, &self->names, word);
}

/* `name` is that of `type`, of a member of it, or of a parameter of its member `callee`. */
static void add_lost(Search *self, const Type *type, Name name, Name callee)
{
    Arena *arena = self->checker->arena;
    const LostName *lost = arena_copy(arena, &(LostName){name, callee, false}, sizeof *lost);
    add_word(self, name);
    add_word(self, callee);
    while (type->outer)
        type = type->outer;
    const Name top = type->kind == TYPE_MODULE ? callee : type->name;
    if (type->file->language->package_of_path) {
        anchor_by_path(self, type->file, top, lost);
        return;
    }
    add_anchor(self, chain_hash(FULL_NAME, type->file->package.text), top.text, lost);
    add_anchor(self, name_equal(top, name) ? IMPORTED_WHOLE : IMPORTED, type->file->package.text, lost);
    if (name_equal(top, name))
        add_anchor(self, RELATIVE, top.text, lost);
}

static void add_lost_parameters(Search *self, Unit *unit)
{
    const UnitPair *pair = unit->pairs.items[0];
    if (pair->unchanged || has_known_semantics(unit->owner->type->file))
        return;
    const VariableList old = unit_syntax(unit)->parameters;
    const VariableList new = unit_syntax(pair->code.unit[AFTER])->parameters;
    for (uint32_t i = 0; i < MIN(old.count, new.count); i++)
        if (!name_equal(old.items[i]->name, new.items[i]->name))
            add_lost(self, unit->owner->type, old.items[i]->name,
                     unit->kind == MEMBER_CONSTRUCTOR ? unit->owner->type->name : unit->name);
}

/* A file that has followed the class's rename may still have the member's old name. */
static void add_lost_member(Search *self, const Unit *unit)
{
    const Type *old = unit->owner->type, *new = unit->owner->partner ? unit->owner->partner->type : NULL;
    Resolver *resolver = self->checker->project.comparison->resolver[AFTER];
    if ((unit->kind != MEMBER_METHOD && unit->kind != MEMBER_FIELD && unit->kind != MEMBER_ENUM_CONSTANT) ||
        (new &&resolve_members(resolver, new, unit->name).count))
        return;
    const Name property = property_name(self->checker->arena, unit->name);
    const bool loses_property = has_known_semantics(old->file) && g_str_has_prefix(unit->name.text, "set");
    for (const Type *const *type = (const Type *[]){old, new, NULL}; *type; type++) {
        add_lost(self, *type, unit->name, unit->name);
        if (loses_property)
            add_lost(self, *type, property, property);
    }
}

static void find_lost_names(Search *self, const Table *far)
{
    FOR_EACH (each, self->checker->project.comparison->classes[BEFORE]) {
        const Type *old = (*each)->type, *new = (*each)->partner ? (*each)->partner->type : NULL;
        /* To reach it, a file must name the class around it, which is lost too. */
        const bool follows_outer = new && old->outer &&new->outer &&name_equal(old->name, new->name) &&
                                   !is_renested(self->checker, old, new);
        if (old->kind != TYPE_MODULE && !follows_outer &&
            (new ? !name_equal(old->qualified, new->qualified) : table_first(far, old->name.hash) != NULL)) {
            add_lost(self, old, old->name, old->name);
            if (new && !new->outer)
                add_anchor(self, FULL_NAME, new->qualified.text, NULL);
        }
        FOR_EACH (unit, (*each)->units) {
            const bool is_paired = (*unit)->pairs.count;
            if (is_paired)
                add_lost_parameters(self, *unit);
            if (is_paired ? unit_is_renamed(*unit) || has_moved_pair((*unit)->pairs)
                          : table_first(far, (*unit)->name.hash) != NULL)
                add_lost_member(self, *unit);
        }
    }
}

/* What a file spells. */

typedef struct Spellings {
    const Search *search;
    Arena *arena;
    Table places;           /* by word of the search: where it first stands */
    Table seen;             /* the anchors in `anchors` */
    LIST(uint64_t) anchors; /* in the order of the text */
} Spellings;

static bool note_anchor(Spellings *self, uint64_t anchor)
{
    if (!table_all(&self->search->anchored, anchor).count)
        return false;
    if (!table_first(&self->seen, anchor)) {
        table_add(&self->seen, self->arena, anchor, self);
        LIST_PUSH(self->arena, &self->anchors, anchor);
    }
    return true;
}

/* Of the full names that end with the chain's last word, the longest is meant. */
static void note_full_name(Spellings *self, const uint64_t *chain, uint32_t count)
{
    for (uint32_t first = 0; first < count; first++) {
        uint64_t anchor = FULL_NAME;
        for (uint32_t i = first; i < count; i++)
            anchor = hash_combine(anchor, chain[i]);
        if (note_anchor(self, anchor))
            return;
    }
}

/* Reads words that single marks join, and returns where they end. */
static const char *read_chain(Spellings *self, const char *at, const char *end, bool is_imported)
{
    const bool is_relative = at[-1] == '.' && at[-2] == '"';
    uint64_t chain[LONGEST_CHAIN], package = IMPORTED, whole = IMPORTED_WHOLE, word = 0;
    uint32_t count = 0;
    do {
        next_word(&word, &at, end);
        if (table_first(&self->search->words, word) && !table_first(&self->places, word))
            table_add(&self->places, self->arena, word, at);
        if (count == LONGEST_CHAIN)
            memmove(chain, chain + 1, --count * sizeof *chain);
        chain[count++] = word;
        note_full_name(self, chain, count);
        package = hash_combine(package, word);
        whole = word == name_of("_").hash ? whole : hash_combine(whole, word);
        if (is_imported)
            note_anchor(self, package);
    } while (*at && strchr("./:", *at) && is_name_byte(at[1]));
    if (is_imported)
        note_anchor(self, whole);
    if (is_relative)
        note_anchor(self, hash_combine(RELATIVE, word));
    return at;
}

/* `text` starts with two spaces, so that each word has two bytes before it. */
static void read_text(Spellings *self, const char *text, const char *end)
{
    bool is_imported = false;
    for (const char *at = text; at < end; at++) {
        if (!is_name_byte(*at))
            continue;
        const bool imports = strncmp(at, "import ", 7) == 0 || strncmp(at, "from ", 5) == 0;
        at = read_chain(self, at, end, is_imported);
        is_imported = imports;
    }
}

/* A file's own name may be a class's, as in META-INF/services, so that comes first. An escape such as `\n`
 * and the `$` before a nested class would join two words. Empty for a binary file, and one that cannot be
 * read. */
static Bytes searchable_text(const Search *self, Arena *scratch, Snapshot *snapshot, const Entry *file)
{
    Bytes raw;
    Error unreadable;
    if (!snapshot_read(&raw, scratch, snapshot, file, self->checker->options->limits.file_size,
                       &unreadable) ||
        !raw.data || memchr(raw.data, '\0', raw.length))
        return (Bytes){0};
    const char *slash = strrchr(file->path, '/'), *name = slash ? slash + 1 : file->path;
    char *text = arena_reserve(scratch, strlen(name) + raw.length + sizeof "   ");
    char *body = g_stpcpy(text, arena_format(scratch, "  %s ", name));
    memcpy(body, raw.data, raw.length);
    body[raw.length] = '\0';
    for (char *at = text; (at = strpbrk(at, "$\\")); at++) {
        if (*at == '\\' && at[1] && strchr("nrt\\", at[1]))
            *at++ = ' ';
        if (*at != '\\')
            *at = *at == '$' ? '.' : ' ';
    }
    return (Bytes){text, strlen(text)};
}

static uint32_t line_at(const char *text, const char *place)
{
    uint32_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

typedef enum FileAge {
    UNTOUCHED,
    OLD_VERSION, /* it only marks the names */
    NEW_VERSION, /* only marked names count: a note of the rename, or a saved verdict, is no use of it */
} FileAge;

static void list_first_use(Search *self, Arena *scratch, const char *path, Bytes text, FileAge version)
{
    Spellings spellings = {.search = self, .arena = scratch};
    read_text(&spellings, text.data, text.data + text.length);
    FOR_EACH (anchor, spellings.anchors) {
        const PointerList anchored = table_all(&self->anchored, *anchor);
        if (!budget_spend(&self->checker->budget, anchored.count))
            break;
        FOR_EACH (each, anchored) {
            LostName *lost = *each;
            const char *place = lost ? table_first(&spellings.places, lost->name.hash) : NULL;
            if (!place || !table_first(&spellings.places, lost->callee.hash))
                continue;
            lost->was_named |= version == OLD_VERSION;
            if (version == UNTOUCHED || (version == NEW_VERSION && lost->was_named)) {
                verdict_add_use(self->out, self->arena, path, line_at(text.data, place), lost->name);
                return;
            }
        }
    }
}

/* Prose, and formats that are always binary, which are not worth unpacking to find that out. */
static bool is_passed_over(const char *path)
{
    static GRegex *paths;
    if (g_once_init_enter(&paths))
        g_once_init_leave(
            &paths,
            g_regex_new("\\.(md|mdx|markdown|rst|adoc|asciidoc|txt|tex|po|svg|log|patch|diff|iws)$|"
                        "\\.(png|jpe?g|gif|ico|woff2?|ttf|pdf|jar|zip|gz|class|so|dll|dylib|jnilib|exe)$|"
                        "(^|/)(readme[^/]*|changes\\.xml)$|"
                        "(^|/)(changes|changelog|history|news|release[-_]?notes)([-_.]v?\\d[^/]*|\\.html?)?$|"
                        "(^|/)(\\.idea/|(overview|package)\\.html$)|"
                        "^(?!(.*/)?src/(main|test)/)(.*/)?((api|java|x)?docs?|(web)?site)/"
                        ".*\\.(html?|xml|js|json|vm|apt)$",
                        G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
    return g_regex_match(paths, path, 0, NULL);
}

static void search_file(Search *self, const Entry *file, FileAge version)
{
    const Change *change = self->checker->project.change;
    WordFilters *filters = version == UNTOUCHED ? self->checker->options->word_filters : NULL;
    /* The text holds the file's name, which its id does not cover. */
    ContentId key = file->id;
    const uint64_t path = name_of(file->path).hash;
    memcpy(&key, &path, sizeof path);
    if ((filters && word_filters_rule_out(filters, key, self->names)) || is_passed_over(file->path))
        return;
    Arena scratch = {0};
    const Bytes text =
        searchable_text(self, &scratch, version == OLD_VERSION ? change->before : change->after, file);
    if (filters)
        word_filters_add(filters, key, text.data ? text : (Bytes){"", 0});
    if (text.data && file_mentions(text, self->names, &self->words))
        list_first_use(self, &scratch, file->path, text, version);
    arena_release(&scratch);
}

static FileChangeList files_without_code(Arena *arena, const Change *change)
{
    FileChangeList files = {0};
    FOR_EACH (file, change->build_files)
        LIST_PUSH(arena, &files, *file);
    FOR_EACH (file, change->other_files)
        LIST_PUSH(arena, &files, *file);
    return files;
}

void check_outside_uses(Verdict *out, Arena *arena, Checker *checker, const Table *far)
{
    Project *project = &checker->project;
    Search search = {.checker = checker, .out = out, .arena = arena};
    find_lost_names(&search, far);
    const Change *all = search.names.count ? project_all_files(project) : NULL;
    if (!all)
        return;
    Table changed = {0};
    const FileChangeList changes = files_without_code(checker->arena, project->change);
    FOR_EACH (file, changes) {
        table_add(&changed, checker->arena, name_of(file_change_path(file)).hash, file);
        if (file->before.path)
            search_file(&search, &file->before, OLD_VERSION);
    }
    const FileChangeList files = files_without_code(checker->arena, all);
    FOR_EACH (file, files) {
        const bool is_changed = table_first(&changed, name_of(file->after.path).hash);
        search_file(&search, &file->after, is_changed ? NEW_VERSION : UNTOUCHED);
    }
}
