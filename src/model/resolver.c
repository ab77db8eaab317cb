/* Hands each question to a language's rules, and keeps what they have read and found. Two threads may work
 * out the same answer, and then both take the one that is kept first. */
#include "base/parallel.h"
#include "model/language.h"
#include "model/name_rules.h"

#include <stdatomic.h>
#include <string.h>

/* What the resolvers of all threads share. */
typedef struct Knowledge {
    FileSet *files;
    Snapshot *snapshot;
    Resolver *_Atomic newest;
    const IndexedFolder *_Atomic root;
    pthread_mutex_t lock; /* held to index the known files */
    atomic_bool has_indexed_known;
    Table known_types;   /* by qualified name */
    Table known_sources; /* by path */
    SharedTable memory;
} Knowledge;

static Resolver *add_resolver(Resolver like)
{
    Resolver *self = g_memdup2(&like, sizeof like);
    self->thread = pthread_self();
    while (!atomic_compare_exchange_weak(&self->shared->newest, &self->next, self))
        continue;
    return self;
}

Resolver *resolver_new(FileSet *files, Snapshot *snapshot, const SourceFile *const *known, uint32_t count)
{
    Knowledge *shared = g_new(Knowledge, 1);
    *shared = (Knowledge){files, snapshot, .lock = PTHREAD_MUTEX_INITIALIZER, .memory = SHARED_TABLE_EMPTY};
    return add_resolver((Resolver){.known = {known, count, count}, .shared = shared});
}

Resolver *resolver_own(Resolver *self)
{
    const pthread_t thread = pthread_self();
    if (pthread_equal(self->thread, thread))
        return self;
    for (Resolver *other = self->shared->newest; other; other = other->next)
        if (pthread_equal(other->thread, thread))
            return other;
    return add_resolver((Resolver){.known = self->known, .shared = self->shared});
}

void resolver_free(Resolver *self)
{
    if (!self)
        return;
    Knowledge *shared = self->shared;
    for (Resolver *each = shared->newest, *next = NULL; each; each = next) {
        next = each->next;
        arena_release(&each->arena);
        g_free(each);
    }
    g_free(shared);
}

const void *resolver_recall(const Resolver *self, const char *question, uint64_t key)
{
    return shared_table_find(&self->shared->memory, hash_combine(pointer_key(question), key));
}

static const void *keep_answer(Resolver *self, const char *question, uint64_t key, const void *answer)
{
    return shared_table_add(&self->shared->memory, &self->arena, hash_combine(pointer_key(question), key),
                            answer);
}

const void *resolver_remember(Resolver *self, const char *question, uint64_t key, const void *answer,
                              size_t size)
{
    return keep_answer(self, question, key, arena_copy(&self->arena, answer, size));
}

static const Knowledge *with_known_files(Resolver *self)
{
    Knowledge *shared = self->shared;
    if (shared->has_indexed_known)
        return shared;
    lock_eagerly(&shared->lock);
    for (uint32_t i = 0; i < self->known.count && !shared->has_indexed_known; i++) {
        const SourceFile *file = self->known.items[i];
        table_add(&shared->known_sources, &self->arena, name_of(file->path).hash, file);
        FOR_EACH (type, file->types)
            table_add(&shared->known_types, &self->arena, type->qualified.hash, type);
    }
    shared->has_indexed_known = true;
    pthread_mutex_unlock(&shared->lock);
    return shared;
}

PointerList resolver_known_types(Resolver *self, Name qualified)
{
    return table_all(&with_known_files(self)->known_types, qualified.hash);
}

static const IndexedFolder *root_of(Resolver *self)
{
    Knowledge *shared = self->shared;
    if (!shared->root)
        shared->root = file_set_folders(shared->files, shared->snapshot);
    return shared->root;
}

EntryList resolver_sources_named(Resolver *self, Name stem)
{
    const EntryList *known = resolver_recall(self, __func__, stem.hash);
    if (known || !self->shared->snapshot)
        return known ? *known : (EntryList){0};
    const EntryList found = indexed_sources(&self->arena, root_of(self), stem);
    resolver_remember(self, __func__, stem.hash, &found, sizeof found);
    return found;
}

EntryList resolver_folders_named(Resolver *self, Name name)
{
    const EntryList *known = resolver_recall(self, __func__, name.hash);
    if (known || !self->shared->snapshot)
        return known ? *known : (EntryList){0};
    const EntryList found = indexed_packages(&self->arena, root_of(self), name);
    resolver_remember(self, __func__, name.hash, &found, sizeof found);
    return found;
}

EntryList resolver_sources_in(Resolver *self, const char *folder)
{
    return self->shared->snapshot ? indexed_sources_in(&self->arena, root_of(self), folder) : (EntryList){0};
}

const SourceFile *resolver_read(Resolver *self, const Entry *file)
{
    const uint64_t key = name_of(file->path).hash;
    const SourceFile *source = table_first(&with_known_files(self)->known_sources, key);
    if (source)
        return source;
    const SourceFile *const *kept = resolver_recall(self, __func__, key);
    if (!kept) {
        Error noted;
        file_set_read(&source, self->shared->files, self->shared->snapshot, file, &noted);
        kept = resolver_remember(self, __func__, key, &source, sizeof(const SourceFile *));
    }
    return *kept;
}

Meaning meaning_of_type(const Type *type)
{
    return (Meaning){.provenance = FROM_PROJECT, .qualified = type->qualified, .type = type};
}

const char *meaning_simple_name(const Meaning *self)
{
    return last_name(self->qualified.text);
}

static const NameRules *rules_of(const Member *member)
{
    return member->owner->file->language->names;
}

/* Members with the same bytes share their nodes. */
static uint64_t scope_key(Scope scope)
{
    return hash_combine(pointer_key(scope.member), pointer_key(scope.node));
}

Meaning resolve_name(Resolver *self, Scope scope, const char *name)
{
    self = resolver_own(self);
    return rules_of(scope.member)->name(self, scope, name);
}

Meaning resolve_qualified(Resolver *self, const SourceFile *from, const char *qualified)
{
    self = resolver_own(self);
    return from->language->names->qualified(self, from, qualified);
}

Meaning resolve_import(Resolver *self, const SourceFile *file, const Import *import)
{
    self = resolver_own(self);
    return file->language->names->import(self, file, import);
}

bool resolver_has_package(Resolver *self, const SourceFile *from, const char *package)
{
    self = resolver_own(self);
    return from->language->names->has_package(self, package);
}

const ResolvedType *resolve_type(Resolver *self, Scope scope, const char *text)
{
    self = resolver_own(self);
    const NameRules *rules = rules_of(scope.member);
    scope = rules->type_scope ? rules->type_scope(scope) : scope;
    const uint64_t key = hash_combine(scope_key(scope), name_of(text).hash + self->searches);
    const ResolvedType *known = resolver_recall(self, __func__, key);
    if (known)
        return known;
    return keep_answer(self, __func__, key, rules->type(self, scope, text));
}

const Supertypes *resolve_supertypes(Resolver *self, const SourceFile *from, Meaning type)
{
    self = resolver_own(self);
    return (type.type ? type.type->file : from)->language->names->supertypes(self, type);
}

MemberList resolve_members(Resolver *self, const Type *type, Name name)
{
    self = resolver_own(self);
    const uint64_t key = hash_combine(pointer_key(type), name.hash);
    const MemberList *known = resolver_recall(self, __func__, key);
    if (known)
        return *known;
    const MemberList found = type->file->language->names->members(self, type, name);
    resolver_remember(self, __func__, key, &found, sizeof found);
    return found;
}

MemberList resolve_overridden(Resolver *self, const Member *method)
{
    self = resolver_own(self);
    return rules_of(method)->overridden(self, method);
}

const Member *resolve_field(Resolver *self, const Type *type, Name name)
{
    self = resolver_own(self);
    const uint64_t key = hash_combine(pointer_key(type), name.hash);
    const Member *const *known = resolver_recall(self, __func__, key);
    if (known)
        return *known;
    const Member *found = type->file->language->names->field(self, type, name);
    resolver_remember(self, __func__, key, &found, sizeof(const Member *));
    return found;
}

/* A fuller answer serves too, so it is sought first. */
static const Resolved *answer_for_node(Resolver *self, Scope scope, Omitted omits)
{
    self = resolver_own(self);
    const uint64_t key = scope_key(scope);
    for (Omitted less = OMITS_NOTHING; less <= omits; less++) {
        const Resolved *known = resolver_recall(self, __func__, key + less);
        if (known)
            return known;
    }
    Resolved *found = ARENA_NEW(&self->arena, Resolved);
    found->omits = omits;
    rules_of(scope.member)->node(found, self, scope);
    return keep_answer(self, __func__, key + found->omits, found);
}

const Resolved *resolve_node(Resolver *self, Scope scope)
{
    return answer_for_node(self, scope, OMITS_NOTHING);
}

const Resolved *resolve_target(Resolver *self, Scope scope)
{
    return answer_for_node(self, scope, OMITS_VALUE);
}

Meaning resolve_holder(Resolver *self, Scope scope)
{
    return answer_for_node(self, scope, OMITS_MEMBERS)->holder;
}

ValueTypeList resolve_signature(Resolver *self, const Member *member)
{
    self = resolver_own(self);
    const ValueTypeList *known = resolver_recall(self, __func__, pointer_key(member));
    if (known)
        return *known;
    const uint32_t count = member_syntax(member)->parameters.count;
    ValueTypeList found = {arena_reserve(&self->arena, count * sizeof(ValueType)), .capacity = count};
    FOR_EACH (parameter, member_syntax(member)->parameters) {
        Resolved own = {0};
        rules_of(member)->node(&own, self, (Scope){member, (*parameter)->node});
        LIST_PUSH(&self->arena, &found, own.value);
    }
    resolver_remember(self, __func__, pointer_key(member), &found, sizeof found);
    return found;
}

bool use_may_mean(Scope use, const Member *member)
{
    return rules_of(use.member)->may_mean(use.node, member);
}
