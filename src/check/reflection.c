/* What a rename or a move changes for code that finds members by reflection: the JDK's serialization and
 * resources, test runners, and frameworks that map fields or wrap methods. */
#include "check/checker.h"
#include "check/form.h"

#include <glib.h>
#include <string.h>

static bool is_serializable(NameSite field)
{
    const Type *type = field.member->owner;
    const MeaningList all = site_supertypes(field, type)->all;
    FOR_EACH (each, all)
        if (each->provenance && name_is(each->qualified, "java.io.Serializable"))
            return true;
    return false;
}

static bool is_mapped(NameSite field)
{
    return has_annotation(&field.member->owner->header, "Embeddable Entity MappedSuperclass");
}

bool is_stored_otherwise(Project *project, const Member *before, const Member *after)
{
    const NameSite old = {project, BEFORE, before};
    const NameSite new = {project, AFTER, after};
    if (member_is_static(before) || member_syntax(before)->modifiers & MOD_TRANSIENT)
        return is_read_by_serialization(before->name);
    return is_serializable(old) != is_serializable(new) || is_mapped(old) != is_mapped(new);
}

/* Which of Maven's runners takes the class by default: 1 for unit tests, 2 for integration tests, or 0. */
static int runner_of(const Type *type)
{
    bool has_tests = false;
    FOR_EACH (member, type->members)
        has_tests |= member_syntax(member)->traits & (TRAIT_TEST | TRAIT_PARAMETERIZED_TEST);
    if (!has_tests || type->outer || type->kind != TYPE_CLASS ||
        member_syntax(&type->header)->modifiers & MOD_ABSTRACT)
        return 0;
    return g_regex_match_simple("^Test|Test(s|Case)?$", type->name.text, 0, 0) +
           2 * g_regex_match_simple("^IT|IT(Case)?$", type->name.text, 0, 0);
}

/* Whether a string in one of its annotations holds the name, between what the two patterns match. */
static bool annotation_quotes(const Member *member, const char *lead, Name name, const char *tail)
{
    FOR_EACH (annotation, member_syntax(member)->annotations) {
        FOR_EACH_NODE (node, *annotation) {
            if (node->kind != NODE_STRING || !strstr(node->name.text, name.text))
                continue;
            g_autofree char *word = g_regex_escape_string(name.text, -1);
            g_autofree char *pattern = g_strconcat(lead, word, tail, NULL);
            if (g_regex_match_simple(pattern, node->name.text, G_REGEX_RAW, 0))
                return true;
        }
    }
    return false;
}

bool is_quoted_by_other_method(Name name, NameSite method)
{
    const PointerList users = project_look_up(method.project, method.side, INDEX_MENTIONS, name);
    FOR_EACH (each, users) {
        const Member *other = *each;
        if (other != method.member && other->owner == method.member->owner && other->kind == MEMBER_METHOD &&
            annotation_quotes(other, "^\"", name, "\"$"))
            return true;
    }
    return false;
}

/* As `@Cacheable(key = "#id")` or a query's `:id` does, unless the parameter's annotation gives it a name. */
static bool quotes_lone_parameter(const Member *owner, const Member *other)
{
    FOR_EACH (own, member_syntax(owner)->parameters) {
        bool is_kept = (*own)->annotations.count > 0;
        FOR_EACH (each, member_syntax(other)->parameters)
            is_kept |= name_equal((*own)->name, (*each)->name);
        if (!is_kept && annotation_quotes(other, "[#:]", (*own)->name, "\\b"))
            return true;
    }
    return false;
}

static const char *use_of_name(Project *project, const Member *before, const Member *after)
{
    if (before->kind == MEMBER_TYPE_HEADER && has_annotation(after, "Entity") &&
        !has_annotation(after, "Table"))
        return "its table goes by its name";
    if (before->kind == MEMBER_TYPE_HEADER)
        return runner_of(before->owner) != runner_of(after->owner) ? "a test runner chooses it by its name"
                                                                   : NULL;
    if (before->kind == MEMBER_METHOD)
        return is_quoted_by_other_method(before->name, (NameSite){project, AFTER, after}) ||
                       is_quoted_by_other_method(after->name, (NameSite){project, BEFORE, before})
                   ? "another method's annotation has one of its two names"
                   : NULL;
    if (before->kind == MEMBER_ENUM_CONSTANT)
        return "its name is also its text, as in name() and valueOf()";
    return is_read_by_serialization(before->name) || is_read_by_serialization(after->name)
               ? "serialization reads it"
               : NULL;
}

/* The class in whose package the call looks for a resource; or NULL. */
static const Type *base_of_resource(NameSite site, const Node *call)
{
    const Node *receiver = call->kind == NODE_CALL ? node_child(call, ROLE_RECEIVER) : NULL;
    const Node *path = receiver ? node_child(call, ROLE_ARGUMENT) : NULL;
    if (!path || !is_among_words(call->name.text, "getResource getResourceAsStream"))
        return NULL;
    while (path->kind == NODE_BINARY)
        path++;
    if (path->kind == NODE_STRING && g_str_has_prefix(path->name.text, "\"/"))
        return NULL;
    if (receiver->kind == NODE_CLASS_LITERAL)
        return site_resolve(site, receiver + 1)->value.element.type;
    return name_is(receiver->name, "getClass") ? site.member->owner : NULL;
}

/* The first such call in the member, from `node` on. */
static const Node *next_resource(NameSite site, const Node *node)
{
    const Node *root = member_syntax(site.member)->node;
    for (; node < root + root->size; node++)
        if (base_of_resource(site, node))
            return node;
    return NULL;
}

/* Whether the change puts a file that the call names into the class's package. */
static bool brings_resource(const Change *change, const Type *base, const Node *call)
{
    const Node *path = node_child(call, ROLE_ARGUMENT);
    if (path->kind != NODE_STRING || !base->file->package.text)
        return false;
    g_autofree char *folder = g_strdelimit(g_strdup(base->file->package.text), ".", '/');
    g_autofree char *end =
        g_strdup_printf("%s/%.*s", folder, (int)strlen(path->name.text) - 2, path->name.text + 1);
    FOR_EACH (file, change->other_files)
        if (file->after.path && g_str_has_suffix(file->after.path, end))
            return true;
    return false;
}

static void check_resources(Checker *self, NameSite old, NameSite new)
{
    const Node *before = next_resource(old, member_syntax(old.member)->node);
    const Node *after = next_resource(new, member_syntax(new.member)->node);
    for (; before && after; before = next_resource(old, before + 1), after = next_resource(new, after + 1)) {
        const Type *base = base_of_resource(new, after);
        if (!name_equal(base_of_resource(old, before)->file->package, base->file->package) &&
            !brings_resource(self->project.change, base, after))
            checker_add(self, KIND_MOVE, NO_REFACTORING, place_of_node(old.member, before, false),
                        place_of_node(new.member, after, false),
                        "it now looks for the resource in another package");
    }
}

void check_reflection(Checker *self, const Member *before, const Member *after)
{
    const bool is_class = before->kind == MEMBER_TYPE_HEADER;
    const bool is_renamed = is_class ? !name_equal(before->owner->name, after->owner->name)
                                     : !name_equal(before->name, after->name);
    const char *use = is_renamed ? use_of_name(&self->project, before, after) : NULL;
    const RefactoringType type = before->kind == MEMBER_METHOD ? RENAME_METHOD : RENAME_ATTRIBUTE;
    if (quotes_lone_parameter(before, after) || quotes_lone_parameter(after, before))
        checker_add(self, KIND_DECLARATION, NO_REFACTORING, place_of_member(before, false),
                    place_of_member(after, false), "its annotation names a parameter that only one side has");
    if (use)
        checker_add(self, KIND_DECLARATION, is_class ? RENAME_CLASS : type, place_of_member(before, false),
                    place_of_member(after, false), use);
    check_resources(self, (NameSite){&self->project, BEFORE, before},
                    (NameSite){&self->project, AFTER, after});
}
