#include "lang/kotlin/names.h"

#include "lang/jvm/inheritance.h"
#include "lang/jvm/names/names.h"
#include "lang/jvm/packages.h"
#include "lang/kotlin/aliases.h"
#include "lang/kotlin/outline/outline.h"
#include "model/call.h"

#include <string.h>

/* The types that need no import. Those that compile to Java's go by Java's names, so that they are one type
 * in both languages. */
static const struct {
    const char *package;
    const char *types;
} default_types[] = {
    {"java.util",
     "List Set Map Collection Iterator ListIterator ArrayList HashMap HashSet LinkedHashMap "
     "LinkedHashSet Comparator NoSuchElementException ConcurrentModificationException RandomAccess"},
    {"kotlin",
     "Array ByteArray CharArray ShortArray IntArray LongArray FloatArray DoubleArray BooleanArray "
     "Nothing Pair Triple Lazy Result UByte UShort UInt ULong Function Annotation Deprecated Suppress"},
    {"kotlin.collections",
     "MutableList MutableSet MutableMap MutableCollection MutableIterable MutableIterator ArrayDeque"},
    {"kotlin.ranges", "IntRange LongRange CharRange ClosedRange"},
    {"kotlin.sequences", "Sequence"},
    {"kotlin.text", "Regex MatchResult"},
};

static const struct {
    const char *name, *in_java;
} primitives[] = {{"Int", "int"},     {"Long", "long"},   {"Boolean", "boolean"},
                  {"Unit", "void"},   {"Byte", "byte"},   {"Double", "double"},
                  {"Float", "float"}, {"Short", "short"}, {"Char", "char"}};

static bool lists_word(const char *words, const char *word, size_t length)
{
    for (const char *at = words; *at; at += strspn(at, " ")) {
        const size_t own = strcspn(at, " ");
        if (own == length && memcmp(at, word, length) == 0)
            return true;
        at += own;
    }
    return false;
}

/* Zeroed if the name is none of them. */
static Meaning default_type(Resolver *self, const SourceFile *file, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        if (strcmp(name, primitives[i].name) == 0)
            return (Meaning){.provenance = FROM_LANGUAGE, .qualified = name_of(primitives[i].in_java)};
    for (size_t i = 0; i < COUNT_OF(default_types); i++)
        if (lists_word(default_types[i].types, name, strcspn(name, ".")))
            return jvm_qualified(self, file, jvm_join(self, default_types[i].package, name).text);
    return strcmp(name, "Any") == 0 ? jvm_jdk_type("java.lang.Object") : (Meaning){0};
}

static Meaning type_name(Resolver *self, Scope scope, const char *name)
{
    if (strcmp(name, "Inferred") == 0)
        return (Meaning){.qualified = name_of("Inferred")};
    const Meaning found = jvm_type_name(self, scope, name);
    if (found.provenance && !g_str_has_prefix(found.qualified.text, "java.lang."))
        return found;
    const Meaning own = default_type(self, scope.member->owner->file, name);
    return own.provenance ? own : found;
}

/* The functions and properties at the top of a package's files, by name. */
static const Table *package_members(Resolver *self, const SourceFile *from, const char *package)
{
    const PointerList files = jvm_package_files(self, from, package);
    const uint64_t key = pointer_key(files.items);
    const Table *known = resolver_recall(self, __func__, key);
    if (known)
        return known;
    Table members = {0};
    FOR_EACH (file, files)
        FOR_EACH (type, ((const SourceFile *)*file)->types)
            if (type->kind == TYPE_MODULE)
                FOR_EACH (member, type->members)
                    table_add(&members, &self->arena, member->name.hash, member);
    return resolver_remember(self, __func__, key, &members, sizeof members);
}

/* A search for what a use means, where no class of its receiver declares it. */
typedef struct OuterSearch {
    Resolver *resolver;
    Scope use;
    Node named; /* the use under the name that its declaration has */
    MemberList found;
} OuterSearch;

static void consider(OuterSearch *self, const Member *member)
{
    const Node *use = self->use.node;
    if (!name_equal(member->name, self->named.name) ||
        (member->kind == MEMBER_METHOD) != jvm_names_method(use))
        return;
    const Declaration *syntax = member_syntax(member);
    const bool is_hidden =
        (syntax->modifiers & MOD_PRIVATE) && member->owner->file != self->use.member->owner->file;
    if (!is_hidden && (syntax->receiver.text || !node_child(use, ROLE_RECEIVER)) &&
        (member->kind != MEMBER_METHOD || call_fits(use, syntax)))
        LIST_PUSH(&self->resolver->arena, &self->found, member);
}

static void search_type(OuterSearch *self, const Type *type)
{
    const MemberList members =
        type ? resolve_members(self->resolver, type, self->named.name) : (MemberList){0};
    FOR_EACH (member, members)
        consider(self, *member);
}

/* `holder` is a package or an object. */
static void search_holder(OuterSearch *self, const char *holder)
{
    const SourceFile *file = self->use.member->owner->file;
    const char *dot = strrchr(holder, '.');
    if (g_ascii_isupper(dot ? dot[1] : *holder))
        search_type(self, jvm_qualified(self->resolver, file, holder).type);
    const PointerList members =
        table_all(package_members(self->resolver, file, holder), self->named.name.hash);
    FOR_EACH (member, members)
        consider(self, *member);
}

/* In Kotlin's order: the classes around the use, single imports, the package, and wildcard imports. */
static MemberList outer_members(Resolver *resolver, Scope use)
{
    OuterSearch self = {.resolver = resolver, .use = use, .named = *use.node};
    const SourceFile *file = use.member->owner->file;
    for (const Type *type = use.member->owner; type && !self.found.count; type = type->outer)
        search_type(&self, type);
    /* No package lists the declarations of a script. */
    if (!self.found.count && use.member->owner->kind != TYPE_MODULE && is_script_path(file->path))
        FOR_EACH (type, file->types)
            search_type(&self, type->kind == TYPE_MODULE ? type : NULL);
    if (self.found.count)
        return self.found;
    bool is_imported = false;
    FOR_EACH (import, file->imports) {
        const char *dot = name_equal(import->last, use.node->name) ? strrchr(import->path.text, '.') : NULL;
        if (!dot)
            continue;
        is_imported = true;
        self.named.name = name_of(dot + 1);
        search_holder(&self,
                      arena_text(&resolver->arena, import->path.text, (size_t)(dot - import->path.text)));
    }
    if (!is_imported)
        search_holder(&self, file->package.text);
    FOR_EACH (import, file->imports)
        if (!import->last.text && !is_imported && !self.found.count)
            search_holder(&self, import->path.text);
    return self.found;
}

/* The nearest extension function or property around the node gives `this` its type. No name if there is none.
 */
static Name extended_type(Scope scope)
{
    const Node *body = node_class_body(scope.node);
    for (const Node *node = scope.node; node != body; node = node->parent)
        if (node->kind == NODE_DECLARATION && node->declaration && node->declaration->receiver.text)
            return node->declaration->receiver;
    return body ? (Name){0} : member_syntax(scope.member)->receiver;
}

/* A lambda may have a receiver, as that of `apply` has, which then is `this`. */
static bool is_in_lambda(const Node *node)
{
    while (node && node->kind != NODE_LAMBDA)
        node = node->parent;
    return node;
}

static void resolve_use(Resolved *out, Resolver *self, Scope use)
{
    const Node *node = use.node;
    const bool is_bare = !node_child(node, ROLE_RECEIVER);
    out->omits = MIN(out->omits, OMITS_VALUE); /* an extension's holder is its file */
    if (is_bare) {
        const Type *extended = jvm_declared_type(self, use, extended_type(use)).element.type;
        if (jvm_settle(out, self, use, jvm_candidates(self, extended, node))) {
            out->holder = meaning_of_type(extended);
            return;
        }
    }
    jvm_node(out, self, use);
    if (out->members.count || out->in_local_class || out->is_type || out->constructs)
        return;
    Resolved outer = {.open = out->open};
    if (jvm_settle(&outer, self, use, outer_members(self, use))) {
        outer.holder = meaning_of_type(outer.members.items[0]->owner);
        *out = outer;
    } else if (is_bare && node->kind == NODE_CALL && g_ascii_isupper(*node->name.text)) {
        const Meaning created = type_name(self, use, node->name.text);
        if (created.provenance)
            *out =
                (Resolved){.value = jvm_value_type(self, created, 0), .holder = created, .constructs = true};
    }
}

static bool resolve_operator(Resolved *out, Resolver *self, Scope scope)
{
    const Name name = scope.node->name;
    if (name_is(name, "?:"))
        out->value = resolve_node(self, (Scope){scope.member, scope.node + 1})->value;
    else if (name_is(name, "in") || name_is(name, "!in") || name_is(name, "===") || name_is(name, "!=="))
        out->value = jvm_declared_type(self, scope, name_of("Boolean"));
    else
        return name_is(name, "..") || name_is(name, "..<");
    return true;
}

static void resolve(Resolved *out, Resolver *self, Scope scope)
{
    const Node *node = scope.node;
    if ((node->kind == NODE_NAME && !node->variable) || node->kind == NODE_FIELD_ACCESS ||
        jvm_names_method(node)) {
        resolve_use(out, self, scope);
        out->open |=
            !node_child(node, ROLE_RECEIVER) && !out->is_type && !out->members.count && is_in_lambda(node);
    } else if (node->kind == NODE_THIS && node->name.text[strlen("this")] == '@') {
        for (const Type *type = scope.member->owner; type; type = type->outer)
            if (name_is(type->name, node->name.text + strlen("this@")))
                out->value = jvm_value_type(self, meaning_of_type(type), 0);
    } else if (node->kind == NODE_THIS && extended_type(scope).text) {
        out->value = jvm_declared_type(self, scope, extended_type(scope));
    } else if (node->kind != NODE_BINARY || !resolve_operator(out, self, scope)) {
        jvm_node(out, self, scope);
    }
}

static const Member *field(Resolver *self, const Type *type, Name name)
{
    const Member *own = jvm_field(self, type, name);
    if (own)
        return own;
    const Node use = {.kind = NODE_NAME, .name = name, .size = 1};
    const MemberList outer = outer_members(self, (Scope){&type->header, &use});
    return outer.count ? outer.items[0] : NULL;
}

const NameRules kotlin_name_rules = {
    .name = type_name,
    .qualified = jvm_qualified,
    .import = jvm_import,
    .has_package = jvm_has_package,
    .type = kotlin_written_type,
    .type_scope = jvm_type_scope,
    .supertypes = jvm_supertypes,
    .members = jvm_members,
    .overridden = jvm_overridden,
    .field = field,
    .node = resolve,
    .may_mean = jvm_may_mean,
    .has_unnamed_files = true,
};
