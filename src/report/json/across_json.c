#include "report/json/across_json.h"

#include "lang/languages.h"
#include "report/json/commit_json.h"
#include "report/json/emitter.h"
#include "report/json/json_text.h"

#include <inttypes.h>

static json_t *ids_json(IdList ids)
{
    json_t *array = json_array();

    FOR_EACH (id, ids)
        json_array_append_new(array, json_text(id_text(*id).text));
    return array;
}

static json_t *side_json(const AcrossSide *side)
{
    json_t *location = location_json(&side->location);

    json_object_set_new(location, "sha1", json_text(id_text(side->commit).text));
    return json_pack("[o]", location);
}

json_t *across_json(AcrossFindingList findings)
{
    Emitter out = {0};

    emit_list(&out, NULL);
    FOR_EACH (finding, findings) {
        const char *path = finding->right.location.path;
        emit_object(&out, NULL);
        emit_text(&out, "type", finding->type);
        emit_text(&out, "description", finding->description);
        emit_text(&out, "language", language_name_at(NULL, path));
        emit_text(&out, "scope", scope_name(scope_of_path(path)));
        emit_tree(&out, "commits", ids_json(finding->commits));
        emit_time(&out, "time", finding->time);
        emit_tree(&out, "similarity", json_real((double)finding->similarity / SIMILARITY_ONE));
        emit_tree(&out, "before", subject_json(&finding->left.subject));
        emit_tree(&out, "after", subject_json(&finding->right.subject));
        emit_tree(&out, "leftSideLocations", side_json(&finding->left));
        emit_tree(&out, "rightSideLocations", side_json(&finding->right));
        emit_object_end(&out);
    }
    emit_list_end(&out);
    return out.tree;
}

/* A ledger is {"texts": [TEXT...], "classes": [CLASS...], "commits": [COMMIT...]}, where
 *   CLASS   = [path, name, EXTENT, is interface, whole]
 *   COMMIT  = [sha1, [parent...], [[VERSION or null, VERSION or null, doubtful, counterpart]...], time]
 *   VERSION = [class, name, EXTENT, place, code, token count, text or -1]
 * Classes and texts are given by their places in those lists, and hashes in hexadecimal. */
#define CLASS_FORM "[ii[iiii]bb]"
#define VERSION_FORM "[ii[iiii]ssii]"

typedef struct Packer {
    Arena arena;
    json_t *texts, *classes;
    Table numbers; /* by the address of a text or a class */
} Packer;

static int remember(Packer *self, const void *item, json_t *list, json_t *json)
{
    int number = (int)json_array_size(list);

    json_array_append_new(list, json);
    table_add(&self->numbers, &self->arena, pointer_key(item),
              arena_copy(&self->arena, &number, sizeof number));
    return number;
}

static int text_number(Packer *self, const char *text)
{
    const int *known = table_first(&self->numbers, pointer_key(text));

    return known ? *known : remember(self, text, self->texts, json_text(text));
}

static int class_number(Packer *self, const ClassSite *site)
{
    const int *known = table_first(&self->numbers, pointer_key(site));
    Extent at = site->extent;

    if (known)
        return *known;
    int path = text_number(self, site->path), name = text_number(self, site->name);
    return remember(self, site, self->classes,
                    json_pack(CLASS_FORM, path, name, at.start_line, at.end_line, at.start_column,
                              at.end_column, site->is_interface, site->whole));
}

static json_t *version_json(Packer *self, const MethodVersion *version)
{
    if (!version)
        return json_null();

    Extent at = version->extent;
    int owner = class_number(self, version->owner), name = text_number(self, version->name);
    int text = version->text ? text_number(self, version->text) : -1;
    char place[17], code[17];
    g_snprintf(place, sizeof place, "%" PRIx64, version->place);
    g_snprintf(code, sizeof code, "%" PRIx64, version->code);
    return json_pack(VERSION_FORM, owner, name, at.start_line, at.end_line, at.start_column, at.end_column,
                     place, code, version->token_count, text);
}

json_t *ledger_json(const Ledger *ledger)
{
    Packer self = {.texts = json_array(), .classes = json_array()};
    json_t *commits = json_array();

    FOR_EACH (commit, ledger->commits) {
        json_t *changes = json_array();
        FOR_EACH (change, commit->methods) {
            json_t *before = version_json(&self, change->before), *after = version_json(&self, change->after);
            char counterpart[17];
            g_snprintf(counterpart, sizeof counterpart, "%" PRIx64, change->counterpart);
            json_array_append_new(changes, json_pack("[oobs]", before, after, change->doubtful, counterpart));
        }
        json_array_append_new(commits,
                              json_pack("[sooI]", id_text(commit->id).text, ids_json(commit->parents),
                                        changes, (json_int_t)commit->time));
    }
    arena_release(&self.arena);
    return json_pack("{so so so}", "texts", self.texts, "classes", self.classes, "commits", commits);
}

typedef struct Unpacker {
    Arena arena;
    const json_t *texts;
    LIST(ClassSite) classes;
} Unpacker;

/* NULL if there is none. */
static const char *text_at(const Unpacker *self, int number)
{
    return json_string_value(json_array_get(self->texts, (size_t)number));
}

static bool read_class(Unpacker *self, json_t *json)
{
    Extent at;
    int path, name, is_interface, whole;

    if (json_unpack(json, CLASS_FORM, &path, &name, &at.start_line, &at.end_line, &at.start_column,
                    &at.end_column, &is_interface, &whole) != 0)
        return false;
    LIST_PUSH(&self->arena, &self->classes,
              (ClassSite){text_at(self, path), text_at(self, name), at, is_interface, whole});
    return text_at(self, path) && text_at(self, name);
}

static bool read_version(const MethodVersion **out, Unpacker *self, json_t *json)
{
    if (json_is_null(json))
        return true;

    MethodVersion *version = ARENA_NEW(&self->arena, MethodVersion);
    Extent *at = &version->extent;
    int owner, name, text;
    const char *place, *code;
    if (json_unpack(json, VERSION_FORM, &owner, &name, &at->start_line, &at->end_line, &at->start_column,
                    &at->end_column, &place, &code, &version->token_count, &text) != 0 ||
        (uint32_t)owner >= self->classes.count)
        return false;
    version->owner = &self->classes.items[owner];
    version->name = text_at(self, name);
    version->text = text_at(self, text);
    version->place = g_ascii_strtoull(place, NULL, 16);
    version->code = g_ascii_strtoull(code, NULL, 16);
    *out = version;
    return version->name && (version->text || version->token_count < LEDGER_MIN_TOKENS);
}

static bool read_id(ContentId *out, const json_t *json)
{
    return json_string_length(json) == ID_TEXT_SIZE - 1 && id_parse(out, json_string_value(json));
}

static bool read_commit(Ledger *ledger, Unpacker *self, json_t *json)
{
    LedgerCommit commit = {.time = json_integer_value(json_array_get(json, 3))}; /* 0.1.0 wrote none */
    json_t *id, *parents, *changes, *item;
    size_t i;

    if (json_unpack(json, "[ooo]", &id, &parents, &changes) != 0 || !read_id(&commit.id, id))
        return false;
    json_array_foreach (parents, i, item) {
        ContentId parent;
        if (!read_id(&parent, item))
            return false;
        LIST_PUSH(&self->arena, &commit.parents, parent);
    }
    json_array_foreach (changes, i, item) {
        MethodChange change = {0};
        json_t *before, *after;
        int doubtful;
        if (json_unpack(item, "[oob]", &before, &after, &doubtful) != 0 ||
            !read_version(&change.before, self, before) || !read_version(&change.after, self, after) ||
            (change.before && commit.parents.count == 0))
            return false;
        change.doubtful = doubtful;
        const char *counterpart = json_string_value(json_array_get(item, 3)); /* 0.1.0 wrote none */
        change.counterpart = counterpart ? g_ascii_strtoull(counterpart, NULL, 16) : 0;
        LIST_PUSH(&self->arena, &commit.methods, change);
    }
    ledger_add(ledger, &commit);
    return true;
}

bool ledger_read_json(Ledger *ledger, json_t *json)
{
    Unpacker self = {.texts = json_object_get(json, "texts")};
    const json_t *classes = json_object_get(json, "classes"), *commits = json_object_get(json, "commits");
    bool ok = json_is_array(commits);

    for (size_t i = 0; ok && i < json_array_size(classes); i++)
        ok = read_class(&self, json_array_get(classes, i));
    for (size_t i = 0; ok && i < json_array_size(commits); i++)
        ok = read_commit(ledger, &self, json_array_get(commits, i));
    arena_release(&self.arena);
    return ok;
}
