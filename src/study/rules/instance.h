/* A mapping or an adaptation, as much of it as rules need. Equal edits share one. */
#pragma once

#include "study/rules/pattern.h"
#include "study/runs/runs.h"

typedef struct RewriteRule RewriteRule;

typedef struct HoleValue {
    const char *text;
    bool is_constant; /* it means the same anywhere, so a rule may spell it */
} HoleValue;

/* A mapping's field of that name, which is the same for the mappings of one method in one commit. */
typedef struct LeftAlone {
    const CommitRef *ref;
    Tally calls;
} LeftAlone;

/* A call of a static method that a template spells. */
typedef struct StaticCall {
    const char *class_name, *name; /* "org.junit.Assert" and "fail" */
    const char *with_class;        /* "Assert.fail" */
    bool has_class;                /* the edit writes it so */
} StaticCall;

typedef LIST(StaticCall) StaticCallList;

typedef struct RuleInstance {
    const char *language;
    const char *written_before;
    Expression before; /* this, `replayed` and the templates may lose classes: see spelling.h */
    const char *after;
    const char *replayed; /* `after` without the edits inside its holes: what a right rule gives */
    const char *template_before, *template_after; /* NULL where the report has none */
    LIST(HoleValue) holes;
    const char *owner;       /* the class of the outermost old call, or of a lone retyped hole; or NULL */
    const char *cause;       /* the type of the refactoring that it follows; or NULL */
    const char *type_change; /* "java.io.File to java.nio.file.Path" for an adaptation; or NULL */
    int typed_hole;          /* the receiver, or the retyped declaration; or -1 */
    const char *hole_type;   /* its class; NULL if unknown */
    const char *getter;      /* the method that gave the receiver, if its class is known; or NULL */
    TextList imports[2];
    StaticCallList static_calls[2];
    bool is_call;           /* among a commit's invocation mappings */
    const CommitRef *first; /* where it was first made */
    const char *path;       /* of the old side there; or NULL */
    uint32_t line;
    uint64_t count;
    LIST(LeftAlone) left_alone;
    RewriteRule *rule; /* NULL if it only passes another value, which says nothing about other calls */
} RuleInstance;

typedef LIST(RuleInstance *) RuleInstanceList;

/* Equal for the findings that share an instance. */
uint64_t instance_key(const json_t *finding);
/* A template that does not give the finding's own text is taken as absent. */
RuleInstance *instance_read(Arena *arena, const json_t *finding, const CommitRef *ref);
void instance_set_new_template(RuleInstance *self, Arena *arena, const char *template);
void instance_add_left_alone(RuleInstance *self, Arena *arena, const json_t *finding, const CommitRef *ref);
/* Adds what is known of an adaptation through its type change. */
void instance_follow_type_change(RuleInstance *self, Arena *arena, const json_t *finding,
                                 const json_t *type_change);
