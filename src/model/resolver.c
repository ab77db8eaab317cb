/* Takes the lock, hands each question to a language's rules, and keeps what they have read and found. */
#include "model/language.h"
#include "model/name_rules.h"

#include <string.h>

Resolver *resolver_new(FileSet *files, Snapshot *snapshot, const SourceFile *const *known, uint32_t count)
{
    Resolver *self = g_new(Resolver, 1);
    *self = (Resolver){.files = files, .snapshot = snapshot, .known = {known, count, count}};
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&self->lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
    return self;
}

void resolver_free(Resolver *self)
{
    if (!self)
        return;
    pthread_mutex_destroy(&self->lock);
    arena_release(&self->arena);
    g_free(self);
}

const void *resolver_recall(const Resolver *self, const char *question, uint64_t key)
{
    return table_first(&self->memory, hash_combine(pointer_key(question), key));
}

static void keep_answer(Resolver *self, const char *question, uint64_t key, const void *answer)
{
    table_add(&self->memory, &self->arena, hash_combine(pointer_key(question), key), answer);
}

const void *resolver_remember(Resolver *self, const char *question, uint64_t key, const void *answer,
                              size_t size)
{
    const void *copy = arena_copy(&self->arena, answer, size);
    keep_answer(self, question, key, copy);
    return copy;
}

static void index_known_files(Resolver *self)
{
    if (self->has_indexed_known)
        return;
    FOR_EACH (file, self->known) {
        table_add(&self->sources, &self->arena, name_of((*file)->path).hash, *file);
        FOR_EACH (type, (*file)->types)
            table_add(&self->known_types, &self->arena, type->qualified.hash, type);
    }
    self->has_indexed_known = true;
}

PointerList resolver_known_types(Resolver *self, Name qualified)
{
    index_known_files(self);
    return table_all(&self->known_types, qualified.hash);
}

static const IndexedFolder *root_of(Resolver *self)
{
    if (!self->root)
        self->root = file_set_folders(self->files, self->snapshot);
    return self->root;
}

EntryList resolver_sources_named(Resolver *self, Name stem)
{
    const EntryList *known = resolver_recall(self, __func__, stem.hash);
    if (known || !self->snapshot)
        return known ? *known : (EntryList){0};
    const EntryList found = indexed_sources(&self->arena, root_of(self), stem);
    resolver_remember(self, __func__, stem.hash, &found, sizeof found);
    return found;
}

EntryList resolver_folders_named(Resolver *self, Name name)
{
    const EntryList *known = resolver_recall(self, __func__, name.hash);
    if (known || !self->snapshot)
        return known ? *known : (EntryList){0};
    const EntryList found = indexed_packages(&self->arena, root_of(self), name);
    resolver_remember(self, __func__, name.hash, &found, sizeof found);
    return found;
}

EntryList resolver_sources_in(Resolver *self, const char *folder)
{
    return self->snapshot ? indexed_sources_in(&self->arena, root_of(self), folder) : (EntryList){0};
}

const SourceFile *resolver_read(Resolver *self, const Entry *file)
{
    index_known_files(self);
    const uint64_t key = name_of(file->path).hash;
    const PointerList known = table_all(&self->sources, key);
    if (known.count)
        return known.items[0];
    const SourceFile *source = NULL;
    Error noted;
    file_set_read(&source, self->files, self->snapshot, file, &noted);
    table_add(&self->sources, &self->arena, key, source);
    return source;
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
    RESOLVER_LOCKED(self);
    return rules_of(scope.member)->name(self, scope, name);
}

Meaning resolve_qualified(Resolver *self, const SourceFile *from, const char *qualified)
{
    RESOLVER_LOCKED(self);
    return from->language->names->qualified(self, from, qualified);
}

Meaning resolve_import(Resolver *self, const SourceFile *file, const Import *import)
{
    RESOLVER_LOCKED(self);
    return file->language->names->import(self, file, import);
}

bool resolver_has_package(Resolver *self, const SourceFile *from, const char *package)
{
    RESOLVER_LOCKED(self);
    return from->language->names->has_package(self, package);
}

const ResolvedType *resolve_type(Resolver *self, Scope scope, const char *text)
{
    RESOLVER_LOCKED(self);
    const uint64_t key = hash_combine(scope_key(scope), name_of(text).hash + self->searches);
    const ResolvedType *known = resolver_recall(self, __func__, key);
    if (known)
        return known;
    const ResolvedType *found = rules_of(scope.member)->type(self, scope, text);
    keep_answer(self, __func__, key, found);
    return found;
}

const Supertypes *resolve_supertypes(Resolver *self, const SourceFile *from, Meaning type)
{
    RESOLVER_LOCKED(self);
    return (type.type ? type.type->file : from)->language->names->supertypes(self, type);
}

MemberList resolve_members(Resolver *self, const Type *type, Name name)
{
    RESOLVER_LOCKED(self);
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
    RESOLVER_LOCKED(self);
    return rules_of(method)->overridden(self, method);
}

const Member *resolve_field(Resolver *self, const Type *type, Name name)
{
    RESOLVER_LOCKED(self);
    const uint64_t key = hash_combine(pointer_key(type), name.hash);
    const Member *const *known = resolver_recall(self, __func__, key);
    if (known)
        return *known;
    const Member *found = type->file->language->names->field(self, type, name);
    resolver_remember(self, __func__, key, &found, sizeof(const Member *));
    return found;
}

const Resolved *resolve_node(Resolver *self, Scope scope)
{
    RESOLVER_LOCKED(self);
    const uint64_t key = scope_key(scope);
    const Resolved *known = resolver_recall(self, __func__, key);
    if (known)
        return known;
    Resolved found = {0};
    rules_of(scope.member)->node(&found, self, scope);
    return resolver_remember(self, __func__, key, &found, sizeof found);
}

ValueTypeList resolve_signature(Resolver *self, const Member *member)
{
    RESOLVER_LOCKED(self);
    const ValueTypeList *known = resolver_recall(self, __func__, pointer_key(member));
    if (known)
        return *known;
    ValueTypeList found = {0};
    FOR_EACH (parameter, member_syntax(member)->parameters)
        LIST_PUSH(&self->arena, &found, resolve_node(self, (Scope){member, (*parameter)->node})->value);
    resolver_remember(self, __func__, pointer_key(member), &found, sizeof found);
    return found;
}

bool use_may_mean(Scope use, const Member *member)
{
    return rules_of(use.member)->may_mean(use.node, member);
}
