#include "report/json/commit_json.h"

#include "lang/languages.h"
#include "report/formats/formats.h"
#include "report/json/api_json.h"
#include "report/json/explanation_json.h"
#include "report/json/type_changes_json.h"
#include "source/address.h"

static void emit_location(Emitter *out, const Location *location, bool as_peer)
{
    emit_object(out, NULL);
    emit_span(out, location);
    emit_text(out, "codeElementType", location->element_type);
    emit_text(out, "description", location->description);
    emit_text(out, "codeElement", location->code_element);
    if (!as_peer && location->name_line > 0)
        emit_integer(out, "nameLine", location->name_line);
    emit_object_end(out);
}

json_t *location_json(const Location *location)
{
    Emitter out = {0};
    emit_location(&out, location, false);
    return out.tree;
}

static void emit_locations(Emitter *out, const char *key, LocationList locations, bool as_peer)
{
    emit_list(out, key);
    FOR_EACH (location, locations)
        emit_location(out, location, as_peer);
    emit_list_end(out);
}

void emit_subject_fields(Emitter *out, const Subject *subject)
{
    emit_text_if_given(out, "class", subject->class_name);
    emit_text_if_given(out, "member", subject->member);
    emit_text_if_given(out, "name", subject->name);
    emit_text_if_given(out, "type", subject->type);
}

static void emit_subject(Emitter *out, const char *key, const Subject *subject)
{
    emit_object(out, key);
    emit_subject_fields(out, subject);
    emit_object_end(out);
}

json_t *subject_json(const Subject *subject)
{
    Emitter out = {0};
    emit_subject(&out, NULL, subject);
    return out.tree;
}

static void begin_finding(Emitter *out, const Finding *finding)
{
    emit_object(out, NULL);
    emit_text(out, "type", refactoring_name(finding->type));
    emit_text(out, "description", finding->description);
}

static void end_finding(Emitter *out, const Finding *finding, bool as_peer)
{
    emit_locations(out, "leftSideLocations", finding->left, as_peer);
    emit_locations(out, "rightSideLocations", finding->right, as_peer);
    emit_object_end(out);
}

static const char *first_path(LocationList locations)
{
    return locations.count > 0 ? locations.items[0].path : NULL;
}

static void emit_finding(Emitter *out, const Finding *finding, const Analysis *analysis)
{
    begin_finding(out, finding);
    emit_share(out, "confidence", finding->confidence);
    const char *old_path = first_path(finding->left), *new_path = first_path(finding->right);
    emit_text(out, "language", language_name_at(old_path, new_path));
    emit_text(out, "scope", scope_name(footprint_scope(&analysis->footprint, old_path, new_path)));
    emit_subject(out, "before", &finding->before);
    emit_subject(out, "after", &finding->after);
    emit_flag(out, "spellingOnly", finding->spelling_only);
    if (analysis->explanation)
        emit_grounds(out, finding);
    end_finding(out, finding, false);
}

static void begin_commit(Emitter *out, const CommitResult *result, const Origin *origin)
{
    Arena arena = {0};
    IdText sha = result->commit ? id_text(result->commit->id) : (IdText){""};
    emit_object(out, NULL);
    emit_text(out, "repository", origin->address);
    emit_text(out, "sha1", sha.text);
    emit_text(out, "url", origin_commit_url(&arena, origin, sha.text));
    arena_release(&arena);
}

static void emit_notes(Emitter *out, NoteList notes)
{
    emit_list(out, "notes");
    FOR_EACH (note, notes) {
        emit_object(out, NULL);
        Arena scratch = {0};
        emit_text(out, "reason", reason_public(&scratch, note->reason));
        arena_release(&scratch);
        emit_text_if_given(out, "path", note->path);
        emit_object_end(out);
    }
    emit_list_end(out);
}

static void emit_files(Emitter *out, const FileCounts *files)
{
    emit_text_if_given(out, "language", files->language);
    emit_object(out, "files");
    emit_integer(out, "added", files->added);
    emit_integer(out, "removed", files->removed);
    emit_integer(out, "renamed", files->renamed);
    emit_integer(out, "modified", files->modified);
    emit_object_end(out);
}

static void emit_footprint(Emitter *out, const Footprint *footprint)
{
    emit_object(out, "lines");
    for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
        emit_integer(out, scope_name(scope), (int64_t)footprint->lines[scope]);
    emit_object_end(out);
    if (!patch_id_is_empty(footprint->patch))
        emit_text(out, "patch", patch_id_text(footprint->patch).text);
}

void emit_commit(Emitter *out, const CommitResult *result, const Origin *origin)
{
    const Commit *commit = result->commit;
    begin_commit(out, result, origin);
    emit_text(out, "parent", result->parent ? id_text(*result->parent).text : NULL);
    emit_time(out, "time", commit ? commit->time : 0);
    emit_text(out, "message", commit ? commit->subject : "");
    emit_text(out, "body", commit ? commit->message : "");
    if (commit && commit->author) {
        emit_object(out, "author");
        emit_text(out, "name", commit->author->name);
        emit_text(out, "email", commit->author->email);
        emit_object_end(out);
    }
    emit_text(out, "status", commit_status_name(result->status));
    emit_notes(out, result->analysis.notes);
    emit_files(out, &result->analysis.files);
    emit_footprint(out, &result->analysis.footprint);
    if (result->revert_of)
        emit_text(out, "revertOf", id_text(*result->revert_of).text);
    emit_list(out, "refactorings");
    FOR_EACH (finding, result->analysis.refactorings)
        emit_finding(out, finding, &result->analysis);
    emit_list_end(out);
    emit_type_analysis(out, &result->analysis);
    emit_api_changes(out, result->analysis.api_changes);
    if (result->analysis.explanation)
        emit_explanation(out, result->analysis.explanation);
    emit_object_end(out);
}

void emit_peer_commit(Emitter *out, const CommitResult *result, const Origin *origin)
{
    begin_commit(out, result, origin);
    emit_list(out, "refactorings");
    FOR_EACH (finding, result->analysis.refactorings) {
        begin_finding(out, finding);
        if (origin->home) {
            g_autoptr(GString) markup = g_string_new(NULL);
            append_markup(markup, finding, origin, id_text(*result->parent).text,
                          id_text(result->commit->id).text);
            emit_text(out, "markup", markup->str);
        }
        end_finding(out, finding, true);
    }
    emit_list_end(out);
    emit_object_end(out);
}
