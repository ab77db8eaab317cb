/* Both versions of the whole project: the changed files as the matcher paired them, and the untouched ones,
 * which belong to both sides and are read only if they may use a name that changed. */
#pragma once

#include "check/words.h"
#include "match/comparison.h"
#include "model/reader.h"

typedef LIST(const Type *) TypeList;

typedef enum IndexKind {
    INDEX_METHODS,  /* the methods and record components of that name */
    INDEX_ACCESSED, /* the fields for which a record or Lombok may write an accessor of that name */
    INDEX_MENTIONS, /* the members and headers whose text has that word */
    INDEX_HEIRS,    /* the types below the one of that qualified name */
    INDEX_KINDS
} IndexKind;

typedef struct Index {
    Table table;
    uint32_t types; /* how many of the known ones it holds */
} Index;

typedef struct UntouchedFile UntouchedFile;

/* What the searches of one change share. It starts zeroed, and its owner releases `texts`. */
typedef struct Untouched {
    Arena texts;
    LIST(UntouchedFile) files;
    Change all; /* zeroed until project_all_files is asked */
    bool is_listed, has_strict_language;
} Untouched;

typedef struct Project {
    Arena *arena;
    FileSet *set;
    const Change *change;
    const Comparison *comparison;
    Untouched *untouched;
    WordFilters *word_filters; /* or NULL */
    Error *error;

    bool failed; /* a file could not be read, and `error` says why */

    TypeList known_types[2]; /* of the changed files, and of those that project_files_mentioning gave */
    Table found;             /* by Entry: the latter */
    Index indexes[2][INDEX_KINDS];
    Table classes;    /* by Type */
    Table units;      /* by Member */
    Table altered[2]; /* by name: the units that were renamed, extracted or inlined */
    Table assigned;   /* what field_is_steady has found out, by field, and by field and reader */
    Table setups;     /* see early_reads.c */
    Table settings;   /* by Member: the fields that dispatch.c found to hold a constant for each class */
} Project;

/* Only check/strict.h deals with a file of which this is false. */
static inline bool has_known_semantics(const SourceFile *file)
{
    return file->language->has_known_semantics;
}

static inline bool pair_has_known_semantics(const UnitPair *pair)
{
    return has_known_semantics(pair->code.unit[BEFORE]->owner->type->file) &&
           has_known_semantics(pair->code.unit[AFTER]->owner->type->file);
}

static inline bool is_read_by_serialization(Name name)
{
    return is_among_words(name.text, "readObject readObjectNoData readResolve serialPersistentFields "
                                     "serialVersionUID writeObject writeReplace");
}

/* From 0 for private to 3 for public. */
static inline int access_rank(unsigned modifiers)
{
    if (modifiers & MOD_PRIVATE)
        return 0;
    return modifiers & MOD_PUBLIC ? 3 : 1 + ((modifiers & MOD_PROTECTED) != 0);
}

static inline bool is_component(const Member *member)
{
    return member->kind == MEMBER_FIELD && member->owner->kind == TYPE_RECORD && !member_is_static(member);
}

static inline bool needs_no_outer_object(const Type *type)
{
    return !type->outer || type->kind != TYPE_CLASS || type->outer->kind == TYPE_INTERFACE ||
           (member_syntax(&type->header)->modifiers & MOD_STATIC);
}

/* Set the fields up to `error` first. */
void project_index(Project *self);
void project_add_types(Project *self, Side side, const SourceFile *file);

/* untouched.c */

/* Every file of the new side, as if it were added. NULL if the project has failed. */
const Change *project_all_files(Project *self);
/* The untouched files that hold one of the names, on a platform whose code changed. */
SourceFileList project_files_mentioning(Project *self, NameList names);
/* Whether any file on those platforms, changed or not, is in a language without known semantics. */
bool project_has_strict_language(Project *self);

/* index.c. Among `known_types`. */
PointerList project_look_up(Project *self, Side side, IndexKind kind, Name name);

/* NULL for what lies in an untouched file. */
Class *project_class(const Project *self, const Type *type);
Unit *project_unit(const Project *self, const Member *member);
/* Equal on both sides for what the matcher paired, and for nothing else. Never 0. */
uint64_t type_identity(const Project *self, const Type *type);
uint64_t member_identity(const Project *self, const Member *member);
/* The same in every run too, as it must be if it goes into a form's hashes, and so into an entry's id. */
uint64_t method_lasting_identity(const Project *self, const Member *method);
/* On either side. False unless `type` is of a changed file. */
bool type_inherits(const Project *self, const Type *type, const Type *ancestor);
bool unit_is_renamed(const Unit *self);

/* steady.c */

/* Whether the field is final, or private and assigned only by code that sets up, which `reader` does not. */
bool field_is_steady(Project *self, const Member *field, const Member *reader);
/* Whether the same holds of a field that other files can assign, provided that none does. */
bool may_prove_steady(const Member *field, const Member *reader);
/* Among `known_types`. */
bool is_assigned_after_setup(Project *self, Side side, const Member *field);
