/* The data of a comparison: what one change did to each class, member, statement and variable. Matching fills
 * it and names nothing; everything else only reads it. Every list is in an order that the input alone
 * decides. match/comparison.h says how to make one. */
#pragma once

#include "base/parallel.h"
#include "match/statements/body.h"
#include "model/reader.h"
#include "model/resolver.h"

#include <pthread.h>

typedef struct Class Class;
typedef struct MemberEdit MemberEdit;
typedef struct Ngrams Ngrams;
typedef struct Unit Unit;
typedef struct UnitPair UnitPair;
typedef struct Weighing Weighing;

typedef LIST(Class *) ClassList;
typedef LIST(Unit *) UnitList;
typedef LIST(UnitPair *) UnitPairList;
typedef LIST(const SourceFile *) SourceFileList;

/* Memory for what classes and units work out on first use, which any thread may be the first to ask for. */
typedef struct LazyStore {
    pthread_mutex_t lock;
    Arena arena;
    char apart[CACHE_LINE_BYTES];
} LazyStore;

typedef LIST(LazyStore) LazyStoreList;

/* A named type in a changed file. */
struct Class {
    const Type *type;
    Side side;
    uint32_t id; /* its place in Comparison.classes[side] */
    Class *outer;
    Class *partner; /* NULL if it was added or removed */
    bool grouped;   /* it is in a ClassGroup, and so has no partner */
    UnitList units;
    /* The same without those that pair_members_by_signature found with equal bytes in its partner. That
     * leaves few, so a search that has no use for the others reads these. */
    UnitList changed;
    const LazyStoreList *stores;
    const Supertypes *_Atomic supertypes;        /* filled on first use */
    const struct Vocabulary *_Atomic vocabulary; /* filled on first use, by the search for renamed classes */
};

/* One class that holds the members of several on the other side: a merge or a split. */
typedef struct ClassGroup {
    Class *one;
    ClassList many;
} ClassGroup;

/* A member of a Class, or a member of an anonymous or local class within one. */
struct Unit {
    MemberKind kind;
    Side side;
    UnitPairList pairs; /* several where it was pulled up from, or pushed down to, several classes */
    Name name;
    uint32_t id;          /* unique on its side, in source order for the members of named classes */
    uint32_t position;    /* in its owner's list */
    const Member *member; /* what holds its code */
    Class *owner;         /* the nearest named class */
    Unit *host;           /* the member that holds a method of an anonymous or local class; else NULL */
    bool relocated;       /* it was extracted or inlined; for a field, merged or split */
    /* Filled on first use: see unit_syntax and unit_body. */
    const Declaration *_Atomic syntax;
    const Body *_Atomic body;
    const HashList *_Atomic labels;
    const Ngrams *_Atomic ngrams;
};

/* A variable, with the unit that declares it: for a field, its own. */
typedef struct Binding {
    const Variable *variable;
    Unit *unit;
} Binding;

typedef LIST(const StatementPair *) StatementPairList;

/* The same variable on both sides. Either may be a local, a parameter or a field, but not both fields of
 * named classes, which make a UnitPair. */
typedef struct VariablePair {
    Binding binding[2];
    StatementPairList uses; /* where one took the other's place */
} VariablePair;

/* One variable on `side` that does the work of several on the other: a merge or a split. */
typedef struct VariableGroup {
    Side side;
    Binding one;
    LIST(Binding) many;
} VariableGroup;

/* A variable that only `side` has, and that names an expression which the other side spells out. */
typedef struct NamedValue {
    Side side;
    Binding binding;
    Unit *unit[2]; /* that hold the uses: the members, or helpers of theirs */
    StatementPairList uses;
} NamedValue;

/* Two pieces of code that correspond, and what became of their variables. */
typedef struct CodePair {
    Unit *unit[2];
    Mapping *mapping;
    UnitPairList nested; /* the methods of the anonymous and local classes in it */
    LIST(VariablePair) variables;
    LIST(VariableGroup) groups;
    LIST(NamedValue) values;
    struct NameChanges *name_changes; /* see evidence.c */
} CodePair;

/* Code of a pair of members that lies in a helper on one side: it was extracted if that side is AFTER,
 * and inlined if it is BEFORE. */
typedef struct Relocation {
    Side side;
    UnitPair *host;
    CodePair code;  /* unit[side] is the helper; the other is the host's */
    Unit *caller;   /* the host's unit on `side`, or another of its helpers */
    NodeList calls; /* in `caller` */
} Relocation;

typedef LIST(Relocation *) RelocationList;

/* A statement, or a part of one, with the unit whose member holds it. */
typedef struct CodeSite {
    Unit *unit;
    const Node *node;
    const Statement *statement; /* that is or holds the node; NULL for an annotation */
} CodeSite;

typedef LIST(CodeSite) CodeSiteList;

typedef enum RewriteKind {
    REWRITE_INVERTED_CONDITION,
    REWRITE_SPLIT_CONDITION,
    REWRITE_MERGED_CONDITIONS,
    REWRITE_IF_TO_TERNARY,
    REWRITE_MERGED_CATCHES,
    REWRITE_TRY_WITH_RESOURCES,
    REWRITE_ANONYMOUS_TO_LAMBDA,
    REWRITE_LOOP_TO_PIPELINE,
    REWRITE_PIPELINE_TO_LOOP,
    REWRITE_IF_TO_ASSUMPTION,
    REWRITE_ASSERTION_TO_ASSUMPTION,
    REWRITE_IGNORE_TO_ASSUMPTION,
    REWRITE_CALL, /* no refactoring, but an invocation mapping */
} RewriteKind;

/* Code that does the same in another shape, so that a mapping may not have paired it. Each side has one site,
 * except the parts of a split or a merge. */
typedef struct CodeRewrite {
    RewriteKind kind;
    CodeSiteList sites[2];
} CodeRewrite;

typedef LIST(CodeRewrite) CodeRewriteList;

/* Statements that one member gave to another which it does not call. */
typedef struct MovedCode {
    Unit *unit[2];
    StatementPairList pairs;
} MovedCode;

/* An anonymous class that a member lost, and the new class that has its methods. */
typedef struct ClassReplacement {
    Unit *unit;
    const Node *body; /* its NODE_CLASS_BODY */
    const Class *class;
    LIST(const MovedCode *) methods; /* from `unit` to each method that has code of the old class */
} ClassReplacement;

struct UnitPair {
    bool unchanged; /* the same bytes */
    bool moved;     /* the owners are not partners */
    /* One of its units was split into several, or merged from several. Their declarations are not compared.
     */
    bool grouped;
    bool sought_helpers; /* those of its own class have been weighed */
    /* Its mapping is NULL where `unchanged`. That of a method of an anonymous or local class is NULL too:
     * its statements and variables are in its host's. */
    CodePair code;
    RelocationList relocations;
    /* Those whose helper is a function within the member. Their statements stay paired in `code` too. */
    RelocationList local_relocations;
    CodeRewriteList rewrites; /* in its own code and its helpers' */
    const MemberEdit *edit;   /* NULL where its mapping is */
};

/* A method that does the work of several on the other side. It has a pair with each. */
typedef struct MethodGroup {
    Unit *whole;
    UnitList parts;
} MethodGroup;

/* A changed file that is left out on both sides, because one side is too large or is not text. */
typedef struct SkippedFile {
    const FileChange *file;
    const char *path; /* of that side */
    const char *reason;
} SkippedFile;

/* What the pairs so far say about names. It does not change within a round, and is then made anew from the
 * pairs that stand. Each table has an entry for each time that the thing happened. */
typedef struct Evidence {
    Arena arena;
    Table renames;       /* by rename_key: a class, a field, or a method within its class was renamed */
    Table rewordings;    /* by rewording_key: a class or a method was renamed */
    Table substitutions; /* by rename_key: one identifier took another's place in paired code */
    Table successors;    /* by the old identifier of a substitution: the hash of each new one, once */
    Table variable_substitutions; /* the same, for the declarations of locals and parameters */
    Habits habits;                /* the renames and substitutions, as alignments ask for them */
    bool outdated;                /* pairs were added or removed since it was made */
} Evidence;

/* The candidates that were weighed, in order: see match/clues/clues.h. */
typedef struct WeighingLog {
    Arena *arena;
    bool keeps_all; /* else only the convincing ones, without their clues */
    int leniency;   /* see CompareOptions */
    LIST(const Weighing *) weighings;
} WeighingLog;

/* Runs the tasks of a round, in any order: see parallel_for_deep. */
typedef void TaskLoop(unsigned threads, size_t stack_bytes, uint32_t count, ParallelTask *task,
                      void *context);

/* The threads that score. */
typedef struct Workers {
    unsigned count;
    Arena **arenas; /* one for each */
    TaskLoop *loop;
} Workers;

typedef struct Comparison {
    Arena *arena; /* what is put here lasts as long as the comparison */
    const Change *change;
    FileSet *file_set; /* keeps the code alive; other files of the snapshots may be read into it */
    Resolver *resolver[2];
    Budget budget; /* if it is exhausted, matching stopped and left the rest unpaired */

    SourceFileList files[2];      /* the changed ones, in path order */
    SourceFileList lone_files[2]; /* those whose path only that side has */
    LIST(SkippedFile) skipped;
    ClassList classes[2];
    UnitPairList pairs;
    UnitPairList changed_pairs; /* those that have moved or are not `unchanged` */
    RelocationList relocations;
    LIST(MethodGroup) method_groups;
    LIST(CodePair *) code; /* of every pair and relocation that has a mapping, all linked */
    LIST(ClassGroup) class_groups;
    LIST(VariableGroup) field_groups;
    LIST(VariablePair) replaced_fields; /* a removed field, and the older one that took over its uses */
    LIST(const MovedCode *) moved_code; /* between the methods of a class */
    LIST(ClassReplacement) replaced_classes;
    WeighingLog log;

    /* For matching and for the queries. */
    LazyStoreList stores;
    uint32_t unit_count[2];
    Table helper_relocations; /* by Unit: the Relocations in which it is the helper */
    Table unit_moves;         /* by Unit: the MovedCode that it gave or took, a replaced class's too */
    Table classes_by_name[2]; /* by simple name */
    Table units_by_name[2];
    Evidence evidence;
    struct CallIndexing *calls; /* see index_calls */
    Workers workers;
} Comparison;

/* Adds the classes and units of a side's files, unpaired. It writes nothing of the other side. */
void comparison_add_units(Comparison *self, Arena *arena, Side side);
/* Lets unit_statement_pairs find the move from either of its units. */
void comparison_index_move(Comparison *self, const MovedCode *move);
/* One that knows the renames and substitutions of the comparison's evidence. */
Aligner comparison_aligner(const Comparison *self, Arena *arena, Budget *budget);
/* Whether the evidence has a rename from the one name to the other, given by their hashes. */
bool was_renamed(const Comparison *self, uint64_t before, uint64_t after);
/* How often the one identifier took the other's place in paired code. */
uint32_t substitution_count(const Comparison *self, Name before, Name after);

/* Of units in the order of their ids, the class's members. */
PointerList units_of_class(PointerList units, const Class *class);
/* The members of the class whose name has that hash. */
PointerList members_named(const Comparison *self, const Class *class, uint64_t name);
/* Of units on the other side, in the order of their ids, the `most` around this unit's place in the change.
 */
PointerList units_around(const Comparison *self, PointerList units, const Unit *unit, uint32_t most);

/* Neighbours, which threads work on at the same time, have different ones. */
static inline LazyStore *unit_store(const Unit *self)
{
    return &self->owner->stores->items[self->id % self->owner->stores->count];
}

/* These three do their work on first use, on any thread. */
const Declaration *unit_syntax(Unit *self);
const Body *unit_body(Unit *self);
HashList unit_labels(Unit *self);
/* The first unit that it is paired with, or NULL. */
Unit *unit_partner(const Unit *self);
bool has_moved_pair(UnitPairList pairs);
/* Unpaired, and not possibly lost to a syntax error on the other side. */
bool unit_is_open(const Unit *self);

/* Whether it may still be paired or grouped. */
static inline bool class_is_open(const Class *self)
{
    return !self->partner && !self->grouped;
}

/* All constructors count as having one name. */
static inline uint64_t unit_name_key(const Unit *self)
{
    return self->kind == MEMBER_CONSTRUCTOR ? 0 : self->name.hash;
}

/* Paired with its own bytes. */
static inline bool unit_is_unchanged(const Unit *self)
{
    return self->pairs.count && self->pairs.items[0]->unchanged;
}

static inline bool unit_is_callable(const Unit *self)
{
    return self->kind == MEMBER_METHOD || self->kind == MEMBER_CONSTRUCTOR;
}

static inline bool unit_is_field(const Unit *self)
{
    return self->kind == MEMBER_FIELD || self->kind == MEMBER_ENUM_CONSTANT;
}

/* A unit, with no id, for a field of an anonymous or local class, which has no declaration of its own. */
Unit *nested_field(Arena *arena, Unit *host, const Variable *variable);
/* The pair that holds the variable on that side, or NULL. */
const VariablePair *variable_pair_of(const CodePair *code, Side side, const Variable *variable);
