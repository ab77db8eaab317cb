#include "mine/api/guide.h"

#include "mine/api/successors.h"
#include "mine/api/type_aliases.h"
#include "mine/api/type_match.h"
#include "mine/api/unseen.h"
#include "model/type_wording.h"

#include <glib.h>
#include <string.h>

typedef struct GuideWork {
    Guide *guide;
    Arena *arena;
    ReleasePair pair;
    SuccessorSearch search;
    Table unread; /* by path */
    Table listed; /* by the text of an element, as modules and aliases may share it */
} GuideWork;

static const char *title_of(const Release *release, const char *class_name)
{
    const Export *class = table_first(&release->by_name, name_of(class_name).hash);
    return text_copy(release->arena, class ? class->title : class_name);
}

static const GuideElement *guide_element(const Release *release, const ApiDeclaration *declaration)
{
    Arena *arena = release->arena;
    GuideElement *self = ARENA_NEW(arena, GuideElement);
    self->element = api_element_copy(arena, &declaration->element);
    self->class_title = title_of(release, self->element.class_name);
    self->type = declaration->type ? type_text(arena, declaration->type) : NULL;
    const Member *member = declaration->member;
    if (member) {
        self->is_module = member->owner->kind == TYPE_MODULE && member == &member->owner->header;
        self->path = text_copy(arena, member->owner->file->path);
        self->line =
            file_position(member->owner->file, member->offset + member_syntax(member)->name_token->start)
                .line;
    }
    return self;
}

static void push_entry(GuideWork *self, GuideEntry entry)
{
    entry.serial = self->guide->entries.count;
    LIST_PUSH(self->arena, &self->guide->entries, entry);
    self->guide->counts[entry.kind]++;
    self->guide->breaking += entry.difference.is_breaking;
    self->guide->uncertain += entry.difference.may_break;
}

/* `subject` is the old element, or the added one. */
static void add_entry(GuideWork *self, GuideEntry entry, const Export *subject, const ApiDeclaration *after)
{
    const bool is_added = entry.kind == API_ADDED;
    ApiElement declared = subject->declaration.element;
    const Member *member = subject->declaration.member;
    declared.class_name =
        (member->owner->kind == TYPE_MODULE ? member->owner : export_type(subject))->qualified.text;
    const uint64_t key = hash_combine(name_of(api_element_text(self->arena, &declared)).hash,
                                      hash_combine(entry.kind, entry.difference.is_breaking));
    if (table_first(&self->listed, key))
        return;
    table_add(&self->listed, self->arena, key, subject);
    entry.side[BEFORE] = is_added ? NULL : guide_element(&self->pair.release[BEFORE], &subject->declaration);
    entry.side[AFTER] = after ? guide_element(&self->pair.release[AFTER], after) : NULL;
    const Export *old_class = is_added && subject->owner ? subject->owner->forerunner : NULL;
    const Export *named = old_class ? old_class : subject;
    entry.heading = text_copy(self->arena, (named->owner ? named->owner : named)->title);
    entry.class_now = text_copy(self->arena, name_now(&self->pair, named->declaration.element.class_name));
    entry.difference.is_breaking &= is_reachable(subject);
    entry.difference.may_break &= is_reachable(subject) && !entry.difference.is_breaking;
    push_entry(self, entry);
}

static bool is_unread(const GuideWork *self, const Export *element)
{
    return table_first(&self->unread, name_of(export_type(element)->file->path).hash) ||
           table_first(&self->unread, name_of(element->declaration.member->owner->file->path).hash);
}

/* What no longer declares an element breaks its users, unless it inherits or imports one like it. */
static void settle_loss(GuideWork *self, GuideEntry *entry, const Export *old)
{
    const char *source = release_binding(&self->pair.release[AFTER], old).unseen;
    const char *supplier = source ? source : possible_supplier(&self->pair, old);
    entry->difference.is_breaking = !supplier;
    entry->difference.may_break = supplier;
    if (supplier)
        LIST_PUSH(self->arena, &entry->difference.details,
                  arena_format(self->arena, "is no longer declared, but may %s from %s",
                               source ? "come" : "be inherited", supplier));
}

/* Users name a Kotlin file's functions and properties, and not the file. Of a module that has only classes,
 * those are listed. */
static bool is_facade(const Export *class)
{
    const Type *type = export_type(class);
    return type->kind == TYPE_MODULE && (!type->file->language->is_dynamic || !type_is_exposed(type));
}

/* What has the old class's name now, even if it is hidden; or NULL. */
static const Type *holder_now(const GuideWork *self, const Export *old)
{
    return old->successor
               ? export_type(old->successor)
               : type_named_like(self->arena, self->pair.release[AFTER].resolver, export_type(old));
}

static void list_removed(GuideWork *self, const Export *old, IdList commits, const Type *holder)
{
    GuideEntry entry = {.difference.is_breaking = true, .commits = commits};
    if (holder && !old->declaration.is_implied &&
        element_in_file(holder->file, element_id(old->declaration.member)))
        LIST_PUSH(self->arena, &entry.difference.details, "is no longer visible");
    else
        settle_loss(self, &entry, old);
    entry.kind = entry.difference.is_breaking ? API_REMOVED : API_CHANGED;
    add_entry(self, entry, old, NULL);
}

static void list_class(GuideWork *self, const Export *old)
{
    const Export *new = old->successor;
    const Type *before = export_type(old);
    const IdList commits =
        commits_of(&self->search, BEFORE, &old->declaration, new ? new->declaration.member : NULL);
    if (!new) {
        if (!is_facade(old))
            list_removed(self, old, commits, holder_now(self, old));
        return;
    }
    if (is_facade(old) && !old->members.count)
        return;
    const Type *after = export_type(new);
    const bool keeps_name =
        old->import_key == new->import_key ||
        g_str_equal(old->declaration.element.class_name, new->declaration.element.class_name);
    const bool stays =
        before->outer && after->outer && old->import_key != new->import_key
            ? name_is(after->outer->qualified, name_now(&self->pair, before->outer->qualified.text))
            : keeps_name;
    GuideEntry entry = {stays && keeps_name ? API_CHANGED
                                            : api_change_kind(&before->header, &after->header, !stays),
                        .difference = class_difference(&self->pair, old, new), .commits = commits};
    if (entry.kind != API_CHANGED && !entry.difference.is_breaking)
        settle_loss(self, &entry, old);
    if (entry.kind != API_CHANGED || entry.difference.details.count)
        add_entry(self, entry, old, &new->declaration);
}

/* The element with the names that its parameters' classes have now. */
static ApiElement renamed(GuideWork *self, const ApiElement *old)
{
    ApiElement now = *old;
    now.parameters = (TextList){0};
    FOR_EACH (parameter, old->parameters) {
        const size_t length = api_class_length(*parameter);
        LIST_PUSH(self->arena, &now.parameters,
                  arena_format(self->arena, "%s%s",
                               name_now(&self->pair, arena_text(self->arena, *parameter, length)),
                               *parameter + length));
    }
    return now;
}

/* Whether the class `there`, on the side that `element` is not on, offers it without having it as its own. */
static bool is_inherited(ApiDeclaration *out, GuideWork *self, Side side, const Export *element,
                         const ApiElement *wanted, const Export *there)
{
    const ApiUse use = {self->pair.release[side].resolver, export_type(element), &element->declaration};
    return api_find(out, self->arena, use, wanted, self->pair.release[other_side(side)].resolver,
                    export_type(there));
}

static void list_kept(GuideWork *self, const Export *old, const Export *new)
{
    GuideEntry entry = {API_CHANGED, .difference = member_difference(&self->pair, old, &new->declaration)};
    const bool is_retyped =
        api_member_key(&old->declaration.element) != api_member_key(&new->declaration.element) &&
        g_str_equal(old->declaration.element.class_name, new->declaration.element.class_name);
    if (!is_retyped && !entry.difference.details.count)
        return;
    entry.difference.is_breaking |= is_retyped;
    entry.commits = commits_of(&self->search, BEFORE, &old->declaration, new->declaration.member);
    add_entry(self, entry, old, &new->declaration);
}

/* It moved if it was pulled up, and only changed if it was an override or has gained optional parameters. */
static void list_inherited(GuideWork *self, const Export *old, const ApiDeclaration *new)
{
    const bool was_override =
        !new->member ||
        resolve_overridden(self->pair.release[BEFORE].resolver, old->declaration.member).count;
    GuideEntry entry = {was_override ? API_CHANGED : API_MOVED,
                        .difference = member_difference(&self->pair, old, new),
                        .commits = commits_of(&self->search, BEFORE, &old->declaration, new->member)};
    const Type *class = export_type(old->owner->successor);
    const bool is_own = new->member && (new->member->owner == class || class->kind == TYPE_MODULE);
    entry.kind = is_own ? API_CHANGED : entry.kind;
    const bool is_alike = new->element.kind == MEMBER_FIELD ||
                          (class->kind == TYPE_MODULE &&
                           api_member_key(&new->element) == api_member_key(&old->declaration.element));
    const char *kept = is_alike ? "can still be imported" : "accepts the same calls";
    LIST_PUSH(self->arena, &entry.difference.details, is_own ? kept : "is now inherited");
    add_entry(self, entry, old, new);
}

static bool adds_varargs(TextList had, TextList has)
{
    if (!has.count || had.count > has.count || had.count + 1 < has.count ||
        !g_str_has_suffix(has.items[has.count - 1], "..."))
        return false;
    for (uint32_t i = 0; i < had.count; i++)
        if (!g_str_has_prefix(has.items[i], had.items[i]) ||
            !g_str_equal(has.items[i] + strlen(had.items[i]), i + 1 == has.count ? "..." : ""))
            return false;
    return true;
}

/* The class's member that takes the same arguments, with varargs in place of the last parameter or after it.
 */
static Export *varargs_form(const Export *class, const ApiElement *wanted)
{
    FOR_EACH (member, class->members) {
        const ApiElement *offered = &(*member)->declaration.element;
        if (offered->kind == wanted->kind && adds_varargs(wanted->parameters, offered->parameters) &&
            (wanted->kind == MEMBER_CONSTRUCTOR || g_str_equal(offered->name, wanted->name)))
            return *member;
    }
    return NULL;
}

/* The members of a removed class are listed only if they live on. */
static void list_gone(GuideWork *self, Export *before, const ApiElement *wanted)
{
    const Export *class = before->owner->successor;
    IdList commits =
        before->declaration.is_implied ? first_constructors_commits(&self->search, before) : (IdList){0};
    Export *after = find_successor(&commits, &self->search, before);
    after = after && api_may_succeed(before->declaration.member, after->declaration.member) ? after : NULL;
    if (!after && class && before->declaration.is_implied && export_type(class)->file->language->is_dynamic)
        FOR_EACH (member, class->members)
            after = (*member)->declaration.element.kind == MEMBER_CONSTRUCTOR ? *member : after;
    Export *widened = class ? varargs_form(class, wanted) : NULL;
    after = widened ? widened : after;
    if (!after && (class || is_facade(before->owner)))
        list_removed(self, before, commits, holder_now(self, before->owner));
    if (!after)
        return;
    /* Its code may have gone into a longer overload, while callers need the one that they know. */
    Export *same =
        release_member(&self->pair.release[AFTER], after->owner, wanted, after->declaration.linked_name);
    after = same ? same : after;
    succeed(before, after);
    const bool is_constructor =
        before->declaration.is_implied && after->declaration.element.kind == MEMBER_CONSTRUCTOR;
    GuideEntry entry = {is_constructor ? API_CHANGED
                                       : api_change_kind(before->declaration.member,
                                                         after->declaration.member, after->owner != class),
                        .difference = member_difference(&self->pair, before, &after->declaration),
                        .commits = commits};
    if (widened && !entry.difference.is_breaking)
        LIST_PUSH(self->arena, &entry.difference.details, "calls only need compiling again");
    settle_loss(self, &entry, before);
    add_entry(self, entry, before, &after->declaration);
}

/* With `put(E)` abstract above it, a concrete class that lacks the old `put(Entry)` has bound E otherwise. */
static bool is_bound_otherwise(const Export *class, const ApiDeclaration *inherited)
{
    bool has_variable = false;
    FOR_EACH (type, inherited->parameter_types)
        has_variable |= is_type_variable(*type);
    if (!has_variable || !is_concrete(class) || !(inherited->element.modifiers & MOD_ABSTRACT))
        return false;
    FOR_EACH (own, class->members)
        if (g_str_equal((*own)->declaration.element.name, inherited->element.name) &&
            (*own)->declaration.element.parameters.count == inherited->element.parameters.count)
            return true;
    return false;
}

/* Several modules of a project may declare the class, and several Kotlin files may be compiled to it. */
static Export *kept_member(const Release *now, const Export *class, const ApiElement *wanted,
                           const char *linked_name)
{
    const PointerList alike[] = {
        table_all(&now->by_name, name_of(class->declaration.element.class_name).hash),
        table_all(&now->by_import, class->import_key)};
    Export *found = release_member(now, class, wanted, linked_name);
    for (size_t i = 0; i < COUNT_OF(alike); i++)
        FOR_EACH (each, alike[i])
            found = found ? found : release_member(now, *each, wanted, linked_name);
    return found;
}

static void list_member(GuideWork *self, Export *old)
{
    const Export *class = old->owner->successor;
    const ApiElement wanted = renamed(self, &old->declaration.element);
    Export *new =
        class ? kept_member(&self->pair.release[AFTER], class, &wanted, old->declaration.linked_name) : NULL;
    ApiDeclaration inherited;
    if (new) {
        succeed(old, new);
        list_kept(self, old, new);
    } else if (class && is_inherited(&inherited, self, BEFORE, old, &wanted, class) &&
               !is_bound_otherwise(class, &inherited)) {
        const PointerList exports =
            inherited.member ? table_all(&self->pair.release[AFTER].by_place, element_place(inherited.member))
                             : (PointerList){0};
        FOR_EACH (each, exports)
            succeed(old, *each);
        list_inherited(self, old, &inherited);
    } else {
        list_gone(self, old, &wanted);
    }
}

/* A new override is listed only if it breaks something. A new abstract method breaks those who implement the
 * class. */
static void list_added(GuideWork *self, const Export *after)
{
    const Export *class = after->owner ? after->owner->forerunner : NULL;
    ApiDeclaration earlier;
    GuideEntry entry = {.kind = API_ADDED};
    const bool had_one =
        class && is_inherited(&earlier, self, AFTER, after, &after->declaration.element, class);
    if (had_one && g_strcmp0(earlier.linked_name, after->declaration.linked_name) == 0) {
        entry.difference = override_difference(&self->pair, class, &earlier, &after->declaration);
        if (!entry.difference.is_breaking)
            return;
    } else if (class && (after->declaration.element.modifiers & MOD_ABSTRACT) && class->is_extensible) {
        LIST_PUSH(self->arena, &entry.difference.details, "must be implemented");
        entry.difference.is_breaking = true;
    } else if (class && !had_one && !after->declaration.is_implied &&
               element_in_file(export_type(class)->file,
                               element_id_in(export_type(class), after->declaration.member))) {
        LIST_PUSH(self->arena, &entry.difference.details, "is now visible");
    }
    entry.commits = commits_of(&self->search, AFTER, &after->declaration, NULL);
    add_entry(self, entry, after, &after->declaration);
}

static int compare_entries(const void *a, const void *b)
{
    const GuideEntry *left = a;
    const GuideEntry *right = b;
    const int order = strcmp(left->heading, right->heading);
    return order ? order : ORDER(left->serial, right->serial);
}

static void list_changes(GuideWork *self)
{
    release_keep_names(&self->pair.release[AFTER], &self->pair.release[BEFORE]);
    pair_classes(&self->search);
    FOR_EACH (class, self->pair.release[BEFORE].classes) {
        if (is_unread(self, *class) || ((*class)->successor && is_unread(self, (*class)->successor)))
            continue;
        list_class(self, *class);
        FOR_EACH (member, (*class)->members)
            if (!is_unread(self, *member))
                list_member(self, *member);
    }
    FOR_EACH (class, self->pair.release[AFTER].classes) {
        const Export *old = (*class)->forerunner;
        if (is_unread(self, *class) || (old && is_unread(self, old)) ||
            (!old && table_first(&self->pair.release[BEFORE].by_name,
                                 name_of((*class)->declaration.element.class_name).hash)))
            continue;
        if (!old && !is_facade(*class)) {
            list_added(self, *class);
            continue;
        }
        FOR_EACH (member, (*class)->members)
            if (!(*member)->forerunner && !is_unread(self, *member))
                list_added(self, *member);
    }
    const GuideEntryList aliases = type_alias_changes(&self->pair);
    FOR_EACH (entry, aliases)
        if (!table_first(&self->unread,
                         name_of(entry->side[entry->side[BEFORE] ? BEFORE : AFTER]->path).hash))
            push_entry(self, *entry);
    LIST_SORT(&self->guide->entries, compare_entries);
}

static void add_unread(GuideWork *self, const char *path, const char *reason)
{
    if (table_first(&self->unread, name_of(path).hash))
        return;
    table_add(&self->unread, self->arena, name_of(path).hash, self);
    LIST_PUSH(self->arena, &self->guide->unread, (Note){reason, text_copy(self->arena, path)});
}

/* A file that is the same in both releases hides no change, however badly it reads. */
static void find_unread(GuideWork *self, const Change *change)
{
    Table changed = {0};
    FOR_EACH (file, change->source_files)
        table_add(&changed, self->arena, name_of(file_change_path(file)).hash, file);
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (flaw, self->pair.release[side].flaws)
            if (table_first(&changed, name_of(flaw->path).hash))
                add_unread(self, flaw->path, flaw->reason);
    FOR_EACH (other, change->unread)
        if (other->is_file && other->file.before.path && path_may_have_api(other->file.before.path))
            add_unread(self, other->file.before.path, other->reason);
}

static bool read_releases(GuideWork *self, Miner *miner, const RouteRequest *request, Error *error)
{
    Snapshot *snapshots[2];
    const PathFilter *filter = &request->options->filter;
    for (Side side = BEFORE; side <= AFTER; side++) {
        snapshots[side] = snapshot_of_commit(self->arena, request->repo, request->ends[side], error);
        if (!snapshots[side] || !release_read(&self->pair.release[side], self->arena, miner->reader,
                                              snapshots[side], filter, error))
            return false;
    }
    Change change;
    if (!change_between(&change, self->arena, snapshots[BEFORE], snapshots[AFTER], filter, error))
        return false;
    find_unread(self, &change);
    if (self->pair.release[BEFORE].classes.count || self->pair.release[AFTER].classes.count ||
        self->guide->unread.count)
        return true;
    return error_set(error, "neither release has a public class outside its tests%s",
                     path_filter_selects(filter) ? " that --include and --exclude accept" : "");
}

bool guide_make(Guide *out, Arena *arena, const RouteRequest *request, Error *error)
{
    *out = (Guide){0};
    GuideWork self = {.guide = out, .arena = arena, .pair.arena = arena, .search.pair = &self.pair};
    Miner miner = miner_new(request->options, request->repo, 1);
    const bool ok = read_releases(&self, &miner, request, error) &&
                    route_find(&self.search.route, arena, request, error) &&
                    route_find_direct(&self.search.direct, arena, request, error);
    if (ok)
        list_changes(&self);
    out->warnings = self.search.route.warnings;
    release_free(&self.pair.release[BEFORE]);
    release_free(&self.pair.release[AFTER]);
    miner_release(&miner);
    return ok;
}
