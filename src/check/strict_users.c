/* What may know a declaration by its name, though no use that resolves to it says so. */
#include "check/strict.h"

#include "base/word_list.h"

#include <glib.h>

/* What operators, `for` and destructuring call in Kotlin, on a Java object too. */
static const char operators[] =
    "plus minus times div rem rangeTo rangeUntil plusAssign minusAssign timesAssign divAssign remAssign "
    "unaryPlus unaryMinus not inc dec contains get set invoke compareTo iterator next hasNext getValue "
    "setValue provideDelegate";

/* What Python's built-in functions and standard library look for on any object that they are given. */
static const char protocols[] =
    "read readable readinto readline readlines write writable writelines flush close closed fileno isatty "
    "seek seekable tell truncate keys items values get next send throw acquire release filter format "
    "find_spec find_module load_module create_module exec_module";

static MeaningList supertypes_on(const StrictCheck *self, Side side, const Type *type)
{
    return type_supertypes(strict_resolver(self, side), type)->all;
}

bool strict_has_library_supertype(const StrictCheck *self, Side side, const Type *type)
{
    const MeaningList supertypes = supertypes_on(self, side, type);
    FOR_EACH (supertype, supertypes)
        if (!supertype->type)
            return true;
    return false;
}

const char *strict_hidden_users(StrictCheck *self, Side side, const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    const bool is_plain =
        syntax->annotations.count == (syntax->traits & TRAIT_PROPERTY || syntax->modifiers & MOD_STATIC);
    if (!is_plain && syntax->annotations.count)
        return "what its annotation stands for may know it by name";
    if (syntax->traits & (TRAIT_TEST | TRAIT_PARAMETERIZED_TEST | TRAIT_FIXTURE) ||
        g_str_has_prefix(member->name.text, "Test"))
        return "a test runner finds it by name";
    if (member->kind == MEMBER_FIELD && member_syntax(&member->owner->header)->annotations.count)
        return "what its class's annotation stands for may know it by name";
    if (member->kind == MEMBER_TYPE_HEADER || member->kind == MEMBER_CONSTRUCTOR ||
        syntax->modifiers & MOD_PRIVATE)
        return NULL;
    bool is_exposed = strict_has_library_supertype(self, side, member->owner);
    const PointerList heirs = strict_heirs(self, member->owner);
    FOR_EACH (heir, heirs)
        is_exposed |= strict_has_library_supertype(self, AFTER, *heir);
    return is_exposed ? "a supertype outside the project may know it by name" : NULL;
}

static bool token_spells(const Member *member, const Token *token, const char *word)
{
    return token->length == strlen(word) &&
           memcmp(member->owner->file->text + member->offset + token->start, word, token->length) == 0;
}

bool strict_is_delegated(const Member *member, const Variable *variable)
{
    const Node *value = node_child(variable->node, ROLE_INITIALIZER);
    return value && token_spells(member, value->tokens - 1, "by") &&
           !token_spells(member, value->tokens, "lazy");
}

static bool is_marked_operator(const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    for (const Token *token = syntax->node->tokens; token < syntax->name_token; token++)
        if (token_spells(member, token, "operator"))
            return true;
    return false;
}

static bool is_known_to_language(const Member *member)
{
    const char *name = member->name.text;
    if (member_language(member)->is_dynamic)
        return g_str_has_suffix(name, "__") ||
               (member->kind == MEMBER_METHOD && member->owner->kind != TYPE_MODULE &&
                is_among_words(name, protocols));
    if (member->kind == MEMBER_METHOD)
        return name_is(member->name, "main") || is_marked_operator(member) ||
               is_among_words(name, "let also apply takeIf takeUnless to");
    return member->kind == MEMBER_FIELD && is_among_words(name, "it field");
}

static const char *users_of_name(StrictCheck *self, Side side, const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    if (is_known_to_language(member))
        return "the language or its library knows it by name";
    if (syntax->field && strict_is_delegated(member, syntax->field))
        return "its delegate is given its name";
    if (member->kind != MEMBER_TYPE_HEADER &&
        table_first(&self->reflected, type_identity(&self->checker->project, member->owner)))
        return "code that lists attributes, or computes their names, may reach it";
    if (syntax->receiver.text &&
        strict_library_may_have(self, side, (Scope){member, NULL}, syntax->receiver, member->name))
        return "a member of its receiver may have the name, and would be used instead";
    return strict_hidden_users(self, side, member);
}

/* Of the members that have its name, in its own type and in those above. */
static uint64_t namesakes_identity(const StrictCheck *self, Side side, const Member *member)
{
    Resolver *resolver = strict_resolver(self, side);
    if (member->kind == MEMBER_TYPE_HEADER) {
        uint64_t count = 0;
        FOR_EACH (type, member->owner->file->types)
            count += name_equal(type->qualified, member->owner->qualified);
        return count;
    }
    uint64_t sum = strict_members_identity(self, resolve_members(resolver, member->owner, member->name));
    const MeaningList supertypes = supertypes_on(self, side, member->owner);
    FOR_EACH (supertype, supertypes)
        if (supertype->type && !is_mangled(member, member->name))
            sum += strict_members_identity(self, resolve_members(resolver, supertype->type, member->name));
    return sum;
}

/* Whether a class that inherits the member also inherits another that keeps the name. */
static bool meets_kept_namesake(const StrictCheck *self, const Member *member, Name name)
{
    const PointerList heirs = strict_heirs(self, member->owner);
    FOR_EACH (heir, heirs) {
        const MeaningList bases = supertypes_on(self, AFTER, *heir);
        FOR_EACH (base, bases) {
            const MemberList namesakes = base->type
                                             ? resolve_members(strict_resolver(self, AFTER), base->type, name)
                                             : (MemberList){0};
            FOR_EACH (namesake, namesakes)
                if (name_equal(strict_old_version(self, *namesake)->name, name))
                    return true;
        }
    }
    return false;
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
        const char *reason = users_of_name(self, side, member[side]);
        if (!reason && kind != MEMBER_TYPE_HEADER &&
            meets_kept_namesake(self, member[AFTER], member[side]->name))
            reason = "a subclass also inherits another member of its old or new name";
        if (reason)
            return (NameDoubt){reason, type};
    }
    return (NameDoubt){0};
}

/* Calls between Java and Kotlin that the resolver does not follow. */

static bool has_kotlin(const StrictCheck *self)
{
    const Project *project = &self->checker->project;
    const LanguageList *languages = reader_languages(file_set_reader(project->set));
    const EntryList all =
        indexed_all_sources(project->arena, file_set_folders(project->set, project->change->after));
    FOR_EACH (entry, all) {
        const Language *language = language_to_read(languages, entry->path);
        if (!language->has_known_semantics && !language->is_dynamic)
            return true;
    }
    return false;
}

static bool may_be_operator(const Member *member)
{
    return member->kind == MEMBER_METHOD &&
           !(member_syntax(member)->modifiers & (MOD_PRIVATE | MOD_STATIC)) &&
           (is_among_words(member->name.text, operators) || g_str_has_prefix(member->name.text, "component"));
}

void strict_check_java_operators(StrictCheck *self)
{
    FOR_EACH (pair, self->checker->project.comparison->pairs) {
        const Member *old = (*pair)->code.unit[BEFORE]->member, *new = (*pair)->code.unit[AFTER]->member;
        if (!pair_has_known_semantics(*pair) || name_equal(old->name, new->name) ||
            !(may_be_operator(old) || may_be_operator(new)))
            continue;
        if (!has_kotlin(self))
            return;
        checker_add(self->checker, KIND_DECLARATION, RENAME_METHOD, place_of_member(old, false),
                    place_of_member(new, false), "Kotlin code may call it as an operator");
    }
}

static bool may_mean_kotlin(const StrictCheck *self, Scope use)
{
    const Node *node = use.node;
    if (!table_first(&self->java_spellings, node->name.hash))
        return false;
    if (node->kind == NODE_DECLARATION) /* it may override an accessor */
        return member_syntax(use.member)->traits & TRAIT_OVERRIDE;
    if (node->kind != NODE_CALL && node->kind != NODE_FIELD_ACCESS && node->kind != NODE_METHOD_REFERENCE &&
        (node->kind != NODE_NAME || node->variable))
        return false;
    const Resolved *resolved = resolve_node(strict_resolver(self, AFTER), use);
    return !resolved->members.count && !resolved->is_type && resolved->holder.provenance != FROM_PLATFORM;
}

void strict_check_java_uses(StrictCheck *self, const Member *member)
{
    if (!strict_member_mentions(member, &self->java_spellings))
        return;
    FOR_EACH_NODE (node, member_syntax(member)->node)
        if (may_mean_kotlin(self, (Scope){member, node}))
            checker_add(self->checker, KIND_MEANING, NO_REFACTORING, (Place){0},
                        place_of_node(member, node, false),
                        "it may still use the old name of a Kotlin function or property");
}
