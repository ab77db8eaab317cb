/* Whether the names in two versions of a piece of code stand for the same declarations. */
#include "check/strict.h"

#include <glib.h>
#include <string.h>

uint64_t strict_members_identity(const StrictCheck *self, MemberList members)
{
    uint64_t sum = 0;
    FOR_EACH (member, members)
        sum += hash_combine(1, member_identity(&self->checker->project, *member));
    return sum;
}

/* 0 if it is not known. */
static uint64_t meaning_identity(const StrictCheck *self, const Meaning *meaning)
{
    if (meaning->type)
        return type_identity(&self->checker->project, meaning->type);
    return meaning->provenance ? meaning->qualified.hash : 0;
}

/* The dotted name that ends with the token. */
static const char *dotted_name(const StrictCheck *self, Scope scope, const Token *last)
{
    const char *text = scope.member->owner->file->text + scope.member->offset;
    const Token *first = last;
    while (first - scope.node->tokens >= 2 && text[first[-1].start] == '.')
        first -= 2;
    return arena_text(self->checker->arena, text + first->start, last->start + last->length - first->start);
}

/* What the token stands for, in terms that are equal on both sides. 0 if that is not known. */
static uint64_t referent_of(StrictCheck *self, const TokenUse *use, Side side)
{
    const Scope scope = use->scope[side];
    const Token *token = use->token[side];
    const NodeKind kind = scope.node->kind;
    const bool is_use = token->hash == scope.node->name.hash && kind >= NODE_NAME && kind < NODE_TYPE;
    const Resolved *resolved = is_use ? resolve_node(strict_resolver(self, side), scope) : NULL;
    if (resolved && (resolved->is_type || resolved->constructs))
        return meaning_identity(self, resolved->is_type ? &resolved->value.element : &resolved->holder);
    if (resolved && strict_is_guess(self, use, side))
        return 0;
    if (resolved && resolved->members.count) {
        const Member *found = resolved->members.items[0];
        const bool is_hidden = (is_mangled(scope.member, found->name) || is_mangled(found, found->name)) &&
                               type_identity(&self->checker->project, found->owner) !=
                                   type_identity(&self->checker->project, scope.member->owner);
        return strict_members_identity(self, resolved->members) + is_hidden;
    }
    if (resolved && resolved->holder.provenance > FROM_PROJECT)
        return hash_combine(resolved->holder.qualified.hash, token->hash);
    if (resolved && (kind != NODE_FIELD_ACCESS || !resolved->own_receiver))
        return 0;
    /* A type, or an object that is nested in one. */
    const Meaning meaning = resolve_name(strict_resolver(self, side), scope, dotted_name(self, scope, token));
    return meaning_identity(self, &meaning);
}

/* As in `getattr(cart, "total")` or `patch("shop.total")`: a literal that is nothing but a path to an old
 * name. */
static bool names_in_text(const StrictCheck *self, const TokenUse *use)
{
    const Member *member = use->scope[AFTER].member;
    const char *text = member->owner->file->text + member->offset + use->token[AFTER]->start;
    const size_t length = use->token[AFTER]->length;
    const bool is_code = use->scope[AFTER].node->kind == NODE_TYPE || !memchr(text, ' ', length) ||
                         memchr(text, '$', length) || memchr(text, '{', length);
    const Node *holder = use->scope[AFTER].node->parent;
    const bool is_looked_up = holder && holder->kind == NODE_CALL && holder->name.text &&
                              g_str_has_suffix(holder->name.text, "attr");
    return is_code && text_mentions(text, length, is_looked_up ? &self->renamed : &self->old_names).text;
}

static bool may_have_renamed_keywords(const StrictCheck *self, const Node *call)
{
    const char *name = call->name.text ? call->name.text : "";
    return text_mentions(name, strlen(name), &self->callees).text || name_is(call->name, "__call__") ||
           name_is(call->name, "partial");
}

/* From 1, the place of the parameter that a named argument goes to. 0 if the callee is not known. */
static uint64_t parameter_place(const StrictCheck *self, Scope argument, Side side)
{
    const Node *call = argument.node->parent;
    if (call->kind != NODE_CALL && call->kind != NODE_NEW)
        return 0;
    const MemberList callees =
        resolve_node(strict_resolver(self, side), (Scope){argument.member, call})->members;
    uint64_t place = 0;
    FOR_EACH (callee, callees) {
        const VariableList parameters = member_syntax(*callee)->parameters;
        for (uint32_t i = 0; i < parameters.count; i++)
            place += name_equal(parameters.items[i]->name, argument.node->name) ? i + 1 : 0;
    }
    return place;
}

/* In `case Cart(total=0)`, and for a constructor that takes any keyword, it names an attribute. */
static bool may_name_attribute(const Node *argument, uint64_t place)
{
    return strict_is_in_pattern(argument) || (!place && argument->parent->kind == NODE_NEW);
}

/* Whether the call may reach an override, or a namesake, in which the parameter was not renamed. */
static bool may_reach_kept_parameter(const StrictCheck *self, const TokenUse *use)
{
    const Node *call = use->scope[AFTER].node->parent;
    const PointerList renamed = table_all(&self->old_keywords, call->name.hash);
    FOR_EACH (keyword, renamed)
        if (name_of(*keyword).hash == use->token[BEFORE]->hash)
            return node_child(call, ROLE_RECEIVER) &&
                   table_first(&self->kept, hash_combine(call->name.hash, use->token[BEFORE]->hash));
    return false;
}

static NameDoubt keyword_doubt(const StrictCheck *self, const TokenUse *use)
{
    const Scope argument = use->scope[AFTER];
    const uint64_t old = use->token[BEFORE]->hash;
    const bool is_kept = old == use->token[AFTER]->hash;
    const bool is_old_name =
        member_language(argument.member)->is_dynamic && table_first(&self->old_names, old);
    if (is_kept && !table_first(&self->keywords, old) && !is_old_name)
        return (NameDoubt){0};
    const uint64_t place = parameter_place(self, use->scope[BEFORE], BEFORE);
    if (place != parameter_place(self, argument, AFTER))
        return (NameDoubt){"the argument goes to another parameter", NO_REFACTORING};
    if (is_old_name && may_name_attribute(argument.node, place))
        return (NameDoubt){"the keyword may stand for a renamed attribute", NO_REFACTORING};
    if (may_reach_kept_parameter(self, use))
        return (NameDoubt){"the parameter was renamed in only some of the methods that it may call",
                           RENAME_PARAMETER};
    if (place ||
        (is_kept && !table_first(&self->loose_keywords, old) &&
         !(table_first(&self->keywords, old) && may_have_renamed_keywords(self, argument.node->parent))))
        return (NameDoubt){0};
    const bool may_follow =
        table_first(&self->keywords, old) && table_first(&self->keywords, use->token[AFTER]->hash);
    return (NameDoubt){"which parameter the argument goes to is not known",
                       may_follow && !is_kept ? RENAME_PARAMETER : NO_REFACTORING};
}

static bool spreads_keywords(const StrictCheck *self, const Node *call)
{
    FOR_EACH_CHILD (argument, call)
        if (argument->kind == NODE_SPREAD && name_is(argument->name, "**"))
            return !name_is(call->name, "__call__") && may_have_renamed_keywords(self, call);
    return false;
}

/* As `total` does in `@total.setter`. */
static bool names_own_property(const TokenUse *use, Side side)
{
    const Scope scope = use->scope[side];
    return scope.node->kind == NODE_ANNOTATION && scope.node->parent->role == ROLE_ROOT &&
           member_syntax(scope.member)->traits & TRAIT_PROPERTY &&
           use->token[side]->hash == scope.member->name.hash;
}

/* For a new name that stood here already, and whose meaning is not known. */
static bool may_now_be_captured(StrictCheck *self, const TokenUse *use)
{
    const Scope scope = use->scope[AFTER];
    const bool is_local_method =
        scope.node->kind == NODE_DECLARATION && scope.node->parent && scope.node->parent->parent->name.text;
    if (member_language(scope.member)->is_dynamic && (is_local_method || strict_sets_attribute(scope.node)))
        return true;
    const NodeKind kind = scope.node->kind;
    return kind >= NODE_NAME && kind < NODE_TYPE &&
           resolve_node(strict_resolver(self, AFTER), scope)->members.count;
}

NameDoubt strict_use_doubt(StrictCheck *self, const TokenUse *use)
{
    const Token *const *token = use->token;
    const Node *node = use->scope[AFTER].node;
    const bool is_kept = token[BEFORE]->hash == token[AFTER]->hash;
    if (token[AFTER]->kind == TOKEN_LITERAL)
        return (NameDoubt){names_in_text(self, use) ? "a text in it may stand for a name that changed" : NULL,
                           NO_REFACTORING};
    if (node->kind == NODE_NAMED_ARGUMENT)
        return keyword_doubt(self, use);
    if (names_own_property(use, BEFORE) && names_own_property(use, AFTER))
        return (NameDoubt){0};
    if (self->callees.used && spreads_keywords(self, node->kind == NODE_TYPE ? node->parent : node))
        return (NameDoubt){"it may pass a renamed parameter by its old name", RENAME_PARAMETER};
    if (is_kept && !table_first(&self->renamed, token[BEFORE]->hash))
        return (NameDoubt){0};
    const uint64_t referent = referent_of(self, use, BEFORE);
    if (referent != referent_of(self, use, AFTER))
        return (NameDoubt){"a name in it stands for other code", NO_REFACTORING};
    if (referent)
        return (NameDoubt){0};
    if (is_kept && !table_first(&self->old_names, token[BEFORE]->hash))
        return (NameDoubt){may_now_be_captured(self, use) ? "a name in it may now stand for renamed code"
                                                          : NULL,
                           NO_REFACTORING};
    if (is_kept)
        return (NameDoubt){arena_format(self->checker->arena,
                                        "code named %s has changed, and may be what is meant here",
                                        (const char *)table_first(&self->old_names, token[BEFORE]->hash)),
                           NO_REFACTORING};
    const Comparison *comparison = self->checker->project.comparison;
    const PointerList named = table_all(&comparison->units_by_name[BEFORE], token[BEFORE]->hash);
    const Unit *unit = named.count ? named.items[0] : NULL;
    if (!unit || !unit->pairs.count || unit_partner(unit)->name.hash != token[AFTER]->hash)
        return (NameDoubt){"a name in it stands for other code", NO_REFACTORING};
    /* A name that is private by custom is no library's. */
    if (node_child(node, ROLE_RECEIVER) && unit->name.text[0] == '_' && named.count == 1 &&
        !g_str_has_prefix(node->name.text, "__") && !table_first(&self->kept, token[BEFORE]->hash) &&
        !table_first(&self->kept, token[AFTER]->hash))
        return (NameDoubt){0};
    return (NameDoubt){"it follows a rename, but its receiver's type is not known",
                       unit_is_callable(unit) ? RENAME_METHOD : RENAME_ATTRIBUTE};
}

/* Of the functions and properties at the top of a changed file that the path names. */
static uint64_t top_level_identity(const StrictCheck *self, Side side, Name path, Name last)
{
    const PointerList named = table_all(&self->checker->project.comparison->units_by_name[side], last.hash);
    Arena *arena = self->checker->arena;
    MemberList members = {0};
    FOR_EACH (each, named) {
        const Member *member = ((const Unit *)*each)->member;
        const char *package = member->owner->file->package.text;
        if (member->owner->kind == TYPE_MODULE &&
            name_is(path, arena_format(arena, "%s%s%s", package, *package ? "." : "", last.text)))
            LIST_PUSH(arena, &members, member);
    }
    return strict_members_identity(self, members);
}

/* Whether its last part names a class or a member of the project. */
static uint64_t imported_identity(const StrictCheck *self, Side side, const SourceFile *file,
                                  const Import *import)
{
    const Type *type = resolve_import(strict_resolver(self, side), file, import).type;
    const Name last = name_of(last_name(import->path.text));
    if (!type)
        return file->language->is_dynamic ? 0 : top_level_identity(self, side, import->path, last);
    const uint64_t members =
        strict_members_identity(self, resolve_members(strict_resolver(self, side), type, last));
    return members ? members : type_identity(&self->checker->project, type);
}

bool strict_same_import(StrictCheck *self, const SourceFile *const file[2], const Import *const import[2])
{
    const Name *path[2] = {&import[BEFORE]->path, &import[AFTER]->path};
    const bool is_kept = name_equal(*path[BEFORE], *path[AFTER]);
    const bool keeps_name = name_equal(import[BEFORE]->last, import[AFTER]->last);
    if (is_kept && !text_mentions(path[BEFORE]->text, strlen(path[BEFORE]->text), &self->old_names).text)
        return keeps_name;
    const uint64_t identity = imported_identity(self, BEFORE, file[BEFORE], import[BEFORE]);
    if (identity != imported_identity(self, AFTER, file[AFTER], import[AFTER]))
        return false;
    /* Another way to the same declaration would run other modules first. */
    const char *dot = strrchr(path[BEFORE]->text, '.');
    const bool same_source =
        !file[AFTER]->language->is_dynamic ||
        (dot && strncmp(path[BEFORE]->text, path[AFTER]->text, (size_t)(dot + 1 - path[BEFORE]->text)) == 0);
    return is_kept ? keeps_name
                   : identity && same_source &&
                         (keeps_name || table_first(&self->old_names, import[BEFORE]->last.hash));
}
