#include "lang/jvm/lombok.h"

#include "model/name_rules.h"

#include <glib.h>
#include <string.h>

static bool is_lomboks(const char *path)
{
    return g_str_equal(path, "lombok") || g_str_has_prefix(path, "lombok.");
}

bool lombok_is_imported(const SourceFile *file)
{
    FOR_EACH (import, file->imports)
        if (is_lomboks(import->path.text))
            return true;
    return false;
}

/* Spring has a `@Value` too, so the name alone is not enough. */
static const Node *annotation_of(const Member *member, const char *name)
{
    FOR_EACH (annotation, member_syntax(member)->annotations) {
        const char *written = (*annotation)->name.text;
        if (!g_str_equal(last_name(written), name))
            continue;
        if (is_lomboks(written))
            return *annotation;
        bool is_starred = false;
        FOR_EACH (import, member->owner->file->imports) {
            if (import->last.text && name_is(import->last, written))
                return is_lomboks(import->path.text) ? *annotation : NULL;
            is_starred |= !import->last.text && is_lomboks(import->path.text);
        }
        return is_starred ? *annotation : NULL;
    }
    return NULL;
}

static const Token *token_in(const Node *annotation, const char *word)
{
    const uint64_t hash = name_of(word).hash;
    for (uint32_t i = 0; annotation && i < annotation->token_count; i++)
        if (annotation->tokens[i].hash == hash)
            return &annotation->tokens[i];
    return NULL;
}

/* The first token of the value in `setting = value`. */
static const Token *value_of(const Node *annotation, const char *setting)
{
    const Token *name = token_in(annotation, setting);
    return name && name + 2 < annotation->tokens + annotation->token_count ? name + 2 : NULL;
}

static bool is_on(const Node *annotation, const char *setting)
{
    const Token *value = value_of(annotation, setting);
    return value && value->hash == name_of("true").hash;
}

static unsigned access_given_by(const Node *annotation)
{
    static const char *const hidden[] = {"PRIVATE", "PACKAGE", "MODULE", "NONE"};
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        if (token_in(annotation, hidden[i]))
            return 0;
    return token_in(annotation, "PROTECTED") ? MOD_PROTECTED : MOD_PUBLIC;
}

/* The field's own annotation overrules those of its class. `bundle` may be NULL. */
static const Node *request_for(const Member *field, const char *name, const Node *bundle)
{
    const Node *own = annotation_of(field, name);
    if (own || member_is_static(field))
        return own;
    const Node *shared = annotation_of(&field->owner->header, name);
    return shared ? shared : bundle;
}

/* The annotation that makes Lombok write the field's getter or setter; or NULL. */
static const Node *accessor_request(const Member *field, bool sets)
{
    const Member *header = &field->owner->header;
    const Node *bundle = annotation_of(header, "Data");
    const Node *request = request_for(field, sets ? "Setter" : "Getter",
                                      bundle || sets ? bundle : annotation_of(header, "Value"));
    return token_in(request, "NONE") || (sets && member_is_final(field)) ? NULL : request;
}

/* The member whose `@Accessors` decides a setting: the field, or the nearest class around it that gives one.
 */
static const Member *giver_of(const Member *field, const char *setting)
{
    if (value_of(annotation_of(field, "Accessors"), setting))
        return field;
    for (const Type *type = field->owner; type; type = type->outer)
        if (value_of(annotation_of(&type->header, "Accessors"), setting))
            return &type->header;
    return NULL;
}

static bool has_style(const Member *field, const char *setting, bool by_default)
{
    const Member *giver = giver_of(field, setting);
    return giver ? is_on(annotation_of(giver, "Accessors"), setting) : by_default;
}

/* With `prefix = "m"` it is `Size` for `mSize`, and NULL for `mode`, which then has no accessors. */
static const char *stem_of(const Member *field)
{
    const char *name = field->name.text;
    const Member *giver = giver_of(field, "prefix");
    if (!giver)
        return name;
    const Node *style = annotation_of(giver, "Accessors");
    bool has_prefixes = false;
    for (const Token *token = style->tokens; token < style->tokens + style->token_count; token++) {
        const char *text = giver->owner->file->text + giver->offset + token->start;
        if (*text != '"')
            continue;
        has_prefixes = true;
        const size_t length = token->length - 2U;
        if (strncmp(name, text + 1, length) == 0 && name[length] &&
            !(length && g_ascii_isalpha(name[length - 1]) && g_ascii_islower(name[length])))
            return name + length;
    }
    return has_prefixes ? NULL : name;
}

static bool is_flag(const Member *field)
{
    return name_is(member_syntax(field)->type, "boolean");
}

/* As a flag, `isOpen` has `isOpen()` and `setOpen()`. NULL if there is none. */
static const char *accessor_name(Arena *arena, const Member *field, bool sets, bool as_flag)
{
    const char *stem = stem_of(field);
    if (!stem)
        return NULL;
    if (has_style(field, "fluent", false))
        return arena_format(arena, "%c%s", stem == field->name.text ? *stem : g_ascii_tolower(*stem),
                            stem + 1);
    if (as_flag && g_ascii_tolower(*stem) == 'i' && stem[1] == 's' && stem[2] && !g_ascii_islower(stem[2]))
        stem += 2;
    return arena_format(arena, "%s%c%s",
                        sets      ? "set"
                        : as_flag ? "is"
                                  : "get",
                        g_ascii_toupper(*stem), stem + 1);
}

static void add_accessor(LombokMemberList *out, Arena *arena, const Member *field, bool sets)
{
    const Node *request = accessor_request(field, sets);
    const char *name = request ? accessor_name(arena, field, sets, is_flag(field)) : NULL;
    if (!name)
        return;
    LombokMember accessor = {MEMBER_METHOD, name,
                             access_given_by(request) | (member_is_static(field) ? MOD_STATIC : 0),
                             .origin = field};
    if (sets) {
        const bool chains = has_style(field, "chain", has_style(field, "fluent", false));
        accessor.result = chains && !member_is_static(field) ? field->owner->name.text : "void";
        LIST_PUSH(arena, &accessor.fields, field);
    }
    LIST_PUSH(arena, out, accessor);
}

typedef enum FieldChoice {
    NO_FIELDS,
    REQUIRED_FIELDS,
    ALL_FIELDS,
} FieldChoice;

static bool is_instance_field(const Member *member)
{
    return member->kind == MEMBER_FIELD && !member_is_static(member) && member_syntax(member)->type.text;
}

static bool is_taken(const Member *field, FieldChoice choice)
{
    const bool is_final = member_is_final(field) || annotation_of(&field->owner->header, "Value");
    if (member_syntax(field)->body && !annotation_of(field, "Default"))
        return choice == ALL_FIELDS && !is_final;
    return choice == ALL_FIELDS ||
           (choice == REQUIRED_FIELDS && (is_final || annotation_of(field, "NonNull")));
}

/* With a `staticName` the constructor is private, and outsiders call a method of that name. */
static void add_constructor(LombokMemberList *out, Arena *arena, const Type *type, const Node *request,
                            FieldChoice choice)
{
    LombokMember made = {MEMBER_CONSTRUCTOR, type->name.text, access_given_by(request),
                         .origin = &type->header};
    FOR_EACH (field, type->members)
        if (is_instance_field(field) && is_taken(field, choice))
            LIST_PUSH(arena, &made.fields, field);
    const Token *factory = value_of(request, "staticName");
    factory = factory ? factory : value_of(request, "staticConstructor");
    if (factory && factory->kind == TOKEN_LITERAL && factory->length > 2) {
        const char *name = type->file->text + type->header.offset + factory->start + 1;
        LIST_PUSH(arena, out,
                  (LombokMember){MEMBER_METHOD, arena_text(arena, name, factory->length - 2U),
                                 made.modifiers | MOD_STATIC, made.origin, type->name.text, made.fields});
        made.modifiers = 0;
    }
    LIST_PUSH(arena, out, made);
}

static void add_constructors(LombokMemberList *out, Arena *arena, const Type *type)
{
    static const char *const names[] = {"NoArgsConstructor", "RequiredArgsConstructor", "AllArgsConstructor"};
    bool has_one = false;
    for (FieldChoice each = NO_FIELDS; each <= ALL_FIELDS; each++) {
        const Node *request = annotation_of(&type->header, names[each]);
        if (request)
            add_constructor(out, arena, type, request, each);
        has_one |= request != NULL;
    }
    FOR_EACH (member, type->members)
        has_one |= member->kind == MEMBER_CONSTRUCTOR;
    const Node *data = annotation_of(&type->header, "Data"), *value = annotation_of(&type->header, "Value");
    if (has_one)
        return;
    if (annotation_of(&type->header, "Builder") || annotation_of(&type->header, "SuperBuilder") ||
        annotation_of(&type->header, "UtilityClass"))
        LIST_PUSH(arena, out, (LombokMember){MEMBER_CONSTRUCTOR, type->name.text, .origin = &type->header});
    else if (value || data)
        add_constructor(out, arena, type, value ? value : data, value ? ALL_FIELDS : REQUIRED_FIELDS);
}

/* Needs no parse. A search of the whole text would be repeated for each of a generated file's thousand types.
 */
static bool may_ask_lombok(const Member *member)
{
    return lombok_is_imported(member->owner->file) || member_may_mention(member, name_of("lombok"));
}

static bool names_lombok(const Type *type)
{
    if (may_ask_lombok(&type->header))
        return true;
    FOR_EACH (field, type->members)
        if (field->kind == MEMBER_FIELD && member_may_mention(field, name_of("lombok")))
            return true;
    return false;
}

TextList lombok_accessor_names(Arena *arena, const Member *field, bool sets)
{
    TextList names = {0};
    if (field->kind != MEMBER_FIELD || !(may_ask_lombok(field) || may_ask_lombok(&field->owner->header)) ||
        !accessor_request(field, sets))
        return names;
    /* `lombok.config` may turn off the rule for flags. */
    for (int as_flag = is_flag(field); as_flag >= 0; as_flag--) {
        const char *name = accessor_name(arena, field, sets, as_flag);
        if (name && !(names.count && g_str_equal(name, names.items[0])))
            LIST_PUSH(arena, &names, name);
    }
    return names;
}

bool lombok_writes_from_fields(const Type *type)
{
    static const char *const writers[] = {
        "AllArgsConstructor", "Builder",           "Data",
        "EqualsAndHashCode",  "NoArgsConstructor", "RequiredArgsConstructor",
        "SuperBuilder",       "ToString",          "Value"};
    if (!may_ask_lombok(&type->header))
        return false;
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        if (annotation_of(&type->header, writers[i]))
            return true;
    return false;
}

typedef struct LombokClass {
    LombokMemberList members; /* the accessors come first */
    uint32_t accessor_count;
    Table accessors; /* by name */
} LombokClass;

static LombokClass read_class(Arena *arena, const Type *type)
{
    LombokClass self = {0};
    if (!names_lombok(type))
        return self;
    FOR_EACH (field, type->members) {
        if (field->kind == MEMBER_FIELD && member_syntax(field)->type.text) {
            add_accessor(&self.members, arena, field, false);
            add_accessor(&self.members, arena, field, true);
        }
    }
    self.accessor_count = self.members.count;
    if (type->kind == TYPE_CLASS)
        add_constructors(&self.members, arena, type);
    for (uint32_t i = 0; i < self.accessor_count; i++)
        table_add(&self.accessors, arena, name_of(self.members.items[i].name).hash, &self.members.items[i]);
    return self;
}

static const LombokClass *remembered_class(Resolver *resolver, const Type *type)
{
    resolver = resolver_own(resolver);
    const LombokClass *known = resolver_recall(resolver, __func__, pointer_key(type));
    if (known)
        return known;
    const LombokClass found = read_class(&resolver->arena, type);
    return resolver_remember(resolver, __func__, pointer_key(type), &found, sizeof found);
}

LombokMemberList lombok_members(Arena *arena, Resolver *resolver, const Type *type, const char *only)
{
    const LombokClass *class = remembered_class(resolver, type);
    if (!only)
        return class->members;
    LombokMemberList found = {0};
    const PointerList named = table_all(&class->accessors, name_of(only).hash);
    FOR_EACH (accessor, named)
        LIST_PUSH(arena, &found, *(const LombokMember *)*accessor);
    for (uint32_t i = class->accessor_count; i < class->members.count; i++)
        LIST_PUSH(arena, &found, class->members.items[i]);
    return found;
}
