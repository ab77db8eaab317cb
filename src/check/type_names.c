/* Java's rules for the names of types. What lies outside the project is known only by where it may come
 * from. */
#include "check/referent.h"

#include "lang/jvm/jdk.h"

#include <glib.h>
#include <string.h>

static NameList split_dotted(Arena *arena, const char *text, size_t length)
{
    NameList parts = {0};
    for (const char *at = text, *end = text + length; at < end;) {
        const char *dot = memchr(at, '.', (size_t)(end - at));
        const char *stop = dot ? dot : end;
        if (stop > at)
            LIST_PUSH(arena, &parts, name_new(arena, at, (size_t)(stop - at)));
        at = stop + 1;
    }
    return parts;
}

static Referent declared(const Project *project, const Type *type)
{
    return (Referent){.name = type->name, .target = type_identity(project, type), .type = type};
}

static Referent outside(const Project *project, Name name, uint64_t origin)
{
    Referent referent = {.name = name};
    LIST_PUSH(project->arena, &referent.origins, origin);
    return referent;
}

HashList origins_within(const Project *project, const Referent *type)
{
    HashList origins = {0};
    if (type->target)
        LIST_PUSH(project->arena, &origins, type->target);
    FOR_EACH (origin, type->origins)
        LIST_PUSH(project->arena, &origins, path_extend(*origin, type->name.hash));
    return origins;
}

static const Type *own_nested_type(const Project *project, Side side, const Type *type, Name name)
{
    const PointerList types =
        table_all(&project->types[side], path_extend(path_key(type->qualified.text), name.hash));
    FOR_EACH (each, types)
        if (((const Type *)*each)->outer == type)
            return *each;
    return NULL;
}

static const Type *nested_type(Project *project, Side side, const Type *type, Name name)
{
    const Type *found = own_nested_type(project, side, type, name);
    const TypeList supertypes = found ? (TypeList){0} : type_supertypes(project, side, type)->types;
    for (uint32_t i = 0; !found && i < supertypes.count; i++)
        found = own_nested_type(project, side, supertypes.items[i], name);
    return found;
}

static Referent descend(Project *project, Side side, Referent referent, NameList parts, uint32_t from)
{
    for (uint32_t i = from; i < parts.count; i++) {
        const Type *inner = referent.type ? nested_type(project, side, referent.type, parts.items[i]) : NULL;
        referent = inner ? declared(project, inner)
                         : (Referent){.name = parts.items[i], .origins = origins_within(project, &referent)};
    }
    return referent;
}

static Referent qualified_type(Project *project, Side side, const SourceFile *file, NameList parts)
{
    uint64_t container = 0;
    for (uint32_t i = 0; i < parts.count; i++) {
        const Type *type = i > 0 || !*file->package.text
                               ? project_type(project, side, container, parts.items[i], file)
                               : NULL;
        if (type)
            return descend(project, side, declared(project, type), parts, i + 1);
        if (i + 1 == parts.count)
            return outside(project, parts.items[i], container);
        container = path_extend(container, parts.items[i].hash);
    }
    return (Referent){0};
}

Referent imported_type(Project *project, Side side, const SourceFile *file, const Import *import,
                       uint32_t dropped)
{
    NameList parts = split_dotted(project->arena, import->path.text, strlen(import->path.text));
    parts.count -= MIN(parts.count, dropped);
    return qualified_type(project, side, file, parts);
}

static bool jdk_declares(const char *package, Name name)
{
    g_autofree char *qualified = g_strconcat(package, ".", name.text, NULL);
    return jdk_type(qualified);
}

static Referent type_on_demand(Project *project, Side side, const SourceFile *file, Name name)
{
    Referent referent = {.name = name};
    FOR_EACH (import, file->imports) {
        if (import->last.text)
            continue;
        const uint64_t container = path_key(import->path.text);
        const Type *holder = imported_type(project, side, file, import, 0).type;
        const Type *type = holder ? nested_type(project, side, holder, name)
                                  : project_type(project, side, container, name, file);
        if (type)
            return declared(project, type);
        if (jdk_declares(import->path.text, name))
            return outside(project, name, container);
        if (!holder)
            LIST_PUSH(project->arena, &referent.origins, container);
    }
    if (jdk_declares("java.lang", name))
        return outside(project, name, path_key("java.lang"));
    return referent.origins.count ? referent : outside(project, name, path_key(file->package.text));
}

static Referent type_in_file(Project *project, Side side, const SourceFile *file, Name name)
{
    FOR_EACH (import, file->imports)
        if (import->last.text && name_equal(import->last, name))
            return imported_type(project, side, file, import, 0);
    const Type *type = project_type(project, side, path_key(file->package.text), name, file);
    return type ? declared(project, type) : type_on_demand(project, side, file, name);
}

/* A type variable is known by its place, so that renaming one changes nothing. */
static uint64_t type_variable(const Declaration *syntax, Name name, uint64_t level)
{
    FOR_EACH (each, syntax->type_parameters)
        if (name_equal(*each, name))
            return hash_combine(hash_combine(0, level), (uint64_t)(each - syntax->type_parameters.items));
    return 0;
}

static uint64_t local_type(const Node *node, Name name)
{
    for (; node; node = node->parent) {
        if (node->kind == NODE_BLOCK || node->kind == NODE_CLASS_BODY)
            FOR_EACH_CHILD (child, node)
                if (child->kind == NODE_LOCAL_TYPE && name_equal(child->name, name))
                    return name.hash;
        const uint64_t variable = node->kind == NODE_DECLARATION && node->parent && node->declaration
                                      ? type_variable(node->declaration, name, name.hash)
                                      : 0;
        if (variable)
            return variable;
    }
    return 0;
}

static Referent simple_type(NameSite site, const Node *node, Name name)
{
    const SourceFile *file = site.member->owner->file;
    const bool in_header = site.member->kind == MEMBER_TYPE_HEADER;
    uint64_t target = local_type(node, name);
    if (!target && !in_header)
        target = type_variable(member_syntax(site.member), name, 1);
    uint64_t level = 2;
    for (const Type *type = site.member->owner; type && !target; type = type->outer) {
        target = type_variable(member_syntax(&type->header), name, level++);
        const bool sees_members = !target && !(in_header && type == site.member->owner);
        const Type *found = sees_members ? nested_type(site.project, site.side, type, name) : NULL;
        if (found)
            return declared(site.project, found);
    }
    return target ? (Referent){.name = name, .target = target}
                  : type_in_file(site.project, site.side, file, name);
}

Referent type_referent(NameSite site, const Node *node, NameList parts)
{
    const Referent first = simple_type(site, node, parts.items[0]);
    if (first.target || !g_ascii_islower(*first.name.text))
        return descend(site.project, site.side, first, parts, 1);
    return qualified_type(site.project, site.side, site.member->owner->file, parts);
}

ValueType written_type(NameSite site, const Node *node, const char *text)
{
    if (!text || strpbrk(text, "|&@") || g_str_equal(text, "var"))
        return (ValueType){0};
    Arena *arena = site.project->arena;
    const size_t stem = strcspn(text, "<[") - (g_str_has_suffix(text, "...") && !strpbrk(text, "<[") ? 3 : 0);
    const char *arguments_end = strrchr(text, '>');
    const char *brackets = arguments_end ? arguments_end + 1 : text + stem;
    const NameList parts = split_dotted(arena, text, stem);
    if (!parts.count)
        return (ValueType){0};
    const Referent referent = type_is_primitive(parts.items[0].text) ? (Referent){.name = parts.items[0]}
                                                                     : type_referent(site, node, parts);
    if (referent.target && !referent.type)
        return (ValueType){0};
    const bool varargs = g_str_has_suffix(brackets, "...");
    const int kept = (int)strlen(brackets) - (varargs ? 3 : 0);
    return (ValueType){
        arena_format(arena, "%s%.*s%s", referent.name.text, kept, brackets, varargs ? "[]" : ""),
        referent.type};
}

static void add_supertype(Arena *arena, Supertypes *all, const Type *type)
{
    FOR_EACH (each, all->types)
        if (*each == type)
            return;
    LIST_PUSH(arena, &all->types, type);
}

static void add_outside(Arena *arena, Supertypes *all, Name name)
{
    FOR_EACH (each, all->outside)
        if (name_equal(*each, name))
            return;
    LIST_PUSH(arena, &all->outside, name);
}

static const Type *add_written_supertype(NameSite site, Supertypes *all, const Node *node)
{
    Arena *arena = site.project->arena;
    const ValueType written = written_type(site, node, node->name.text);
    if (!written.type) {
        add_outside(arena, all, written.name ? name_of(written.name) : node->name);
        return NULL;
    }
    const Supertypes further = *type_supertypes(site.project, site.side, written.type);
    add_supertype(arena, all, written.type);
    FOR_EACH (each, further.types)
        add_supertype(arena, all, *each);
    FOR_EACH (each, further.outside)
        add_outside(arena, all, *each);
    return written.type;
}

const Supertypes *type_supertypes(Project *project, Side side, const Type *type)
{
    Supertypes *all = table_first(&project->supertypes[side], pointer_key(type));
    if (all)
        return all;
    /* It is entered first, so that a cycle ends. */
    all = ARENA_NEW(project->arena, Supertypes);
    table_add(&project->supertypes[side], project->arena, pointer_key(type), all);
    const NameSite site = {project, side, &type->header};
    const Declaration *header = member_syntax(&type->header);
    if (header->superclass)
        all->superclass = add_written_supertype(site, all, header->superclass);
    FOR_EACH (interface, header->interfaces)
        add_written_supertype(site, all, *interface);
    return all;
}
