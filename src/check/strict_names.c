/* Whether the names in two versions of a piece of code stand for the same declarations. */
#include "check/strict.h"

#include "check/unread.h"

#include <glib.h>
#include <string.h>

static Resolver *resolver_on(const StrictCheck *self, Side side)
{
    return self->checker->project.comparison->resolver[side];
}

static void add_name(StrictCheck *self, Table *table, Name name)
{
    if (table_first(table, name.hash))
        return;
    table_add(table, self->checker->arena, name.hash, name.text);
    LIST_PUSH(self->checker->arena, &self->sought, name);
}

static void add_rename(StrictCheck *self, Name before, Name after)
{
    if (name_equal(before, after))
        return;
    add_name(self, &self->renamed, before);
    add_name(self, &self->renamed, after);
    add_name(self, &self->old_names, before);
}

static void add_renamed_parameters(StrictCheck *self, Unit *const unit[2])
{
    const VariableList before = unit_syntax(unit[BEFORE])->parameters;
    const VariableList after = unit_syntax(unit[AFTER])->parameters;
    for (uint32_t i = 0; i < MIN(before.count, after.count); i++) {
        if (name_equal(before.items[i]->name, after.items[i]->name))
            continue;
        add_name(self, &self->keywords, before.items[i]->name);
        add_name(self, &self->keywords, after.items[i]->name);
        add_name(self, &self->callees, unit[AFTER]->name);
        if (unit[AFTER]->kind == MEMBER_CONSTRUCTOR)
            add_name(self, &self->callees, unit[AFTER]->owner->type->name);
    }
}

void strict_find_names(StrictCheck *self, const Table *disturbed)
{
    const Comparison *comparison = self->checker->project.comparison;
    FOR_EACH (class, comparison->classes[BEFORE])
        if ((*class)->partner && (*class)->type->kind != TYPE_MODULE)
            add_rename(self, (*class)->type->name, (*class)->partner->type->name);
    FOR_EACH (pair, comparison->pairs) {
        Unit *const *unit = (*pair)->code.unit;
        if (unit[BEFORE]->host || unit[AFTER]->host || (*pair)->unchanged)
            continue;
        add_rename(self, unit[BEFORE]->name, unit[AFTER]->name);
        if (!has_known_semantics(unit[AFTER]->owner->type->file))
            add_renamed_parameters(self, unit);
    }
    FOR_EACH (name, self->checker->disturbed_names) {
        if (!table_first(disturbed, name->hash))
            continue;
        const Name spellings[] = {*name, property_name(self->checker->arena, *name)};
        const bool is_new =
            table_first(&self->renamed, name->hash) && !table_first(&self->old_names, name->hash);
        for (size_t i = 0; i < COUNT_OF(spellings); i++) {
            add_name(self, &self->renamed, spellings[i]);
            if (!is_new)
                add_name(self, &self->old_names, spellings[i]);
        }
    }
}

static uint64_t members_identity(const StrictCheck *self, MemberList members)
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
static uint64_t referent_of(const StrictCheck *self, const TokenUse *use, Side side)
{
    const Scope scope = use->scope[side];
    const Token *token = use->token[side];
    const NodeKind kind = scope.node->kind;
    if (token->hash != scope.node->name.hash || kind >= NODE_TYPE || kind < NODE_NAME) {
        const char *name = dotted_name(self, scope, token);
        const Meaning meaning = resolve_name(resolver_on(self, side), scope, name);
        return meaning_identity(self, &meaning);
    }
    const Resolved *resolved = resolve_node(resolver_on(self, side), scope);
    if (resolved->is_type || resolved->constructs)
        return meaning_identity(self, resolved->is_type ? &resolved->value.element : &resolved->holder);
    if (resolved->members.count)
        return members_identity(self, resolved->members);
    const bool is_foreign = resolved->holder.provenance > FROM_PROJECT;
    return is_foreign ? hash_combine(resolved->holder.qualified.hash, token->hash) : 0;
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
    return is_code && text_mentions(text, length, &self->old_names).text;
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
    const MemberList callees = resolve_node(resolver_on(self, side), (Scope){argument.member, call})->members;
    uint64_t place = 0;
    FOR_EACH (callee, callees) {
        const VariableList parameters = member_syntax(*callee)->parameters;
        for (uint32_t i = 0; i < parameters.count; i++)
            place += name_equal(parameters.items[i]->name, argument.node->name) ? i + 1 : 0;
    }
    return place;
}

static NameDoubt keyword_doubt(const StrictCheck *self, const TokenUse *use)
{
    const uint64_t old = use->token[BEFORE]->hash;
    const bool is_kept = old == use->token[AFTER]->hash;
    if (is_kept && !table_first(&self->keywords, old))
        return (NameDoubt){0};
    const uint64_t place = parameter_place(self, use->scope[BEFORE], BEFORE);
    if (place != parameter_place(self, use->scope[AFTER], AFTER))
        return (NameDoubt){"the argument goes to another parameter", NO_REFACTORING};
    if (place || (is_kept && !may_have_renamed_keywords(self, use->scope[AFTER].node->parent)))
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
    if (self->callees.used && spreads_keywords(self, node->kind == NODE_TYPE ? node->parent : node))
        return (NameDoubt){"it may pass a renamed parameter by its old name", RENAME_PARAMETER};
    if (is_kept && !table_first(&self->renamed, token[BEFORE]->hash))
        return (NameDoubt){0};
    const uint64_t referent = referent_of(self, use, BEFORE);
    if (referent != referent_of(self, use, AFTER))
        return (NameDoubt){"a name in it stands for other code", NO_REFACTORING};
    if (referent || (is_kept && !table_first(&self->old_names, token[BEFORE]->hash)))
        return (NameDoubt){0};
    if (is_kept)
        return (NameDoubt){"it may still use an old name, but what that stands for is not known",
                           NO_REFACTORING};
    const Comparison *comparison = self->checker->project.comparison;
    const PointerList named = table_all(&comparison->units_by_name[BEFORE], token[BEFORE]->hash);
    const Unit *unit = named.count ? named.items[0] : NULL;
    if (!unit || !unit->pairs.count || unit_partner(unit)->name.hash != token[AFTER]->hash)
        return (NameDoubt){"a name in it stands for other code", NO_REFACTORING};
    /* A name that is private by custom is no library's. */
    if (node->kind != NODE_NAME && node_child(node, ROLE_RECEIVER) && unit->name.text[0] == '_' &&
        named.count == 1)
        return (NameDoubt){0};
    return (NameDoubt){"it follows a rename, but its receiver's type is not known",
                       unit_is_callable(unit) ? RENAME_METHOD : RENAME_ATTRIBUTE};
}

static MeaningList supertypes_on(const StrictCheck *self, Side side, const Type *type)
{
    return resolve_supertypes(resolver_on(self, side), type->file, meaning_of_type(type))->all;
}

const char *strict_hidden_users(StrictCheck *self, Side side, const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    const bool is_class = member->kind == MEMBER_TYPE_HEADER;
    const bool is_plain =
        syntax->annotations.count == (syntax->traits & TRAIT_PROPERTY || syntax->modifiers & MOD_STATIC);
    if (!is_plain && syntax->annotations.count)
        return "what its annotation stands for may know it by name";
    if (syntax->traits & (TRAIT_TEST | TRAIT_PARAMETERIZED_TEST | TRAIT_FIXTURE) ||
        g_str_has_prefix(member->name.text, "Test"))
        return "a test runner finds it by name";
    if (member->kind == MEMBER_FIELD && member_syntax(&member->owner->header)->annotations.count)
        return "what its class's annotation stands for may know it by name";
    const MeaningList supertypes =
        is_class || member->kind == MEMBER_CONSTRUCTOR || syntax->modifiers & MOD_PRIVATE
            ? (MeaningList){0}
            : supertypes_on(self, side, member->owner);
    FOR_EACH (supertype, supertypes)
        if (!supertype->type)
            return "a supertype outside the project may know it by name";
    return NULL;
}

/* Of the members that have its name, in its own type and in those above. */
static uint64_t namesakes_identity(const StrictCheck *self, Side side, const Member *member)
{
    Resolver *resolver = resolver_on(self, side);
    if (member->kind == MEMBER_TYPE_HEADER) {
        uint64_t count = 0;
        FOR_EACH (type, member->owner->file->types)
            count += name_equal(type->qualified, member->owner->qualified);
        return count;
    }
    uint64_t sum = members_identity(self, resolve_members(resolver, member->owner, member->name));
    const MeaningList supertypes = supertypes_on(self, side, member->owner);
    FOR_EACH (supertype, supertypes)
        if (supertype->type)
            sum += members_identity(self, resolve_members(resolver, supertype->type, member->name));
    return sum;
}

NameDoubt strict_declaration_doubt(StrictCheck *self, const Member *const member[2])
{
    const MemberKind kind = member[AFTER]->kind == MEMBER_METHOD ? MEMBER_METHOD : member[BEFORE]->kind;
    const RefactoringType type = kind == MEMBER_TYPE_HEADER ? RENAME_CLASS
                                 : kind == MEMBER_METHOD    ? RENAME_METHOD
                                                            : RENAME_ATTRIBUTE;
    if (!table_first(&self->renamed, member[BEFORE]->name.hash) || kind == MEMBER_CONSTRUCTOR ||
        kind == MEMBER_INITIALIZER)
        return (NameDoubt){0};
    if (namesakes_identity(self, BEFORE, member[BEFORE]) != namesakes_identity(self, AFTER, member[AFTER]))
        return (NameDoubt){"it overrides or hides other code than it did", NO_REFACTORING};
    for (Side side = BEFORE; side <= AFTER && !name_equal(member[BEFORE]->name, member[AFTER]->name);
         side++) {
        const char *reason = strict_hidden_users(self, side, member[side]);
        if (!reason && g_str_has_suffix(member[side]->name.text, "__"))
            reason = "the language itself knows it by name";
        if (reason)
            return (NameDoubt){reason, type};
    }
    return (NameDoubt){0};
}

/* Whether its last part names a class or a member of the project. */
static uint64_t imported_identity(const StrictCheck *self, Side side, const SourceFile *file,
                                  const Import *import)
{
    const Type *type = resolve_import(resolver_on(self, side), file, import).type;
    const char *dot = strrchr(import->path.text, '.');
    const Name last = name_of(dot ? dot + 1 : import->path.text);
    if (!type)
        return 0;
    const uint64_t members = members_identity(self, resolve_members(resolver_on(self, side), type, last));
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
