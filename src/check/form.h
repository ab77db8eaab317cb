/* A member's code with its layout, parentheses and optional braces gone and its names resolved. Unlike a
 * Node tree it can be rewritten, which is how extractions and inlinings are undone. */
#pragma once

#include "check/effect.h"
#include "check/referent.h"
#include "check/verdict.h"

typedef struct Form Form;
typedef LIST(Form *) FormList;

/* A local variable or parameter. A helper's are made afresh for each call. */
typedef struct Local {
    const Variable *variable; /* NULL for a helper's result */
    const ValueType *type;    /* NULL if it is unknown */
    struct Local *partner;    /* on the other side, once their declarations have been aligned */
    struct Local *twin;       /* on this side, in another branch: see forms_are_equal */
    bool is_assigned;         /* see note_assignments */
    bool temporary;           /* it holds a helper's argument, receiver or result */
    const Member *helper;     /* of a temporary */
} Local;

/* A step that was undone although it may change what runs, or when. It becomes one entry. */
typedef struct Doubt {
    RefactoringType type; /* that accepts it, or NO_REFACTORING */
    const char *reason;
    const Member *member; /* with `node`, where it is written */
    const Node *node;
    uint64_t cause;          /* see Difference */
    const Form *counterpart; /* what the comparison found in its place on the other side, or NULL */
} Doubt;

struct Form {
    NodeKind kind;
    NodeRole role;
    uint64_t label;           /* of what its own tokens say, less names and modifiers */
    unsigned modifiers;       /* of a declaration */
    const Referent *referent; /* of a name that is no local's */
    Local *local;             /* what a NODE_NAME means, or a NODE_VARIABLE declares */
    const ValueType *type;    /* of its value, or what a `return` or a field takes; NULL if unknown */
    Effects effects;          /* of reading a name, or of what a call or a `new` runs */
    Effects spared;           /* those of them that its arguments or its body rule out */
    bool never_null;          /* of a type, and for a proof of a field */
    bool implied;   /* it is not written: a `return` for a lambda's expression, or a pipeline's scaffolding */
    FormList parts; /* in the order they are evaluated */
    FormList steps; /* the statements, clauses or members that it holds */
    const Member *member; /* with `node`, where it is written */
    const Node *node;
    const Node *slot; /* the node whose place it has: `node`, unless it was substituted */
    const char *text; /* of a plain string literal, with its quotes; else NULL */
    Doubt *doubt;

    /* For alignment only: see form_summarise. */
    uint64_t head;     /* a hash of it without its steps, blind to the names of locals */
    uint64_t shape;    /* the same with its steps */
    uint64_t spelling; /* the same with those names */
    uint64_t labels;   /* a bit for each name, literal and operator */
    uint32_t size;     /* the forms in it, with itself */
};

enum {
    /* The budget's steps for each form that substitution adds, which bound memory as well as time. */
    COPY_COST = 100
};

typedef enum InliningLevel {
    INLINE_NONE,
    INLINE_LIKELY, /* helpers that the matcher found; locals that a first comparison left over */
    INLINE_ALL,
} InliningLevel;

/* How much is undone before two members are compared. */
typedef struct Undoing {
    InliningLevel helpers, locals;
    bool lenient;    /* also what was detected as a refactoring but leaves a Doubt */
    bool proves;     /* what still differs is run: see proof.h */
    bool constructs; /* with `proves`: constructors are substituted too */
    bool locks;      /* with `proves`: a method's `synchronized` becomes a statement */
    /* By Member: methods that both sides have, and that are substituted too, as all constants then are. */
    const Table *borrowed;
    /* By Member: methods that are overridden, fields that other files assign, and the headers of classes that
     * are extended, for the getters that Lombok writes. NULL stands for all. */
    const Table *distrusted;
    /* With `distrusted`: what may be trusted is taken to be harmless, unseen. Only a failure then counts. */
    bool hopes;
} Undoing;

/* How one side of a comparison is rewritten. */
typedef struct Rewriter {
    Project *project;
    Arena *arena;
    Budget *budget;
    Detection *detection;
    const bool *allowed; /* by RefactoringType */
    Side side;
    const Member *member;
    /* NULL, or the very class of `this`. The methods that `family` names are then substituted as that class
     * has them. */
    const Type *object;
    const Table *family;
    Undoing undoing;
    Table likely_locals; /* by Variable */

    MemberList active;      /* the helpers that are being substituted */
    MemberList substituted; /* helpers, constants and the like, whose code now stands where they were used */
    LIST(Doubt *) doubts;
    Table callee_effects; /* by Member */
    uint32_t callee_depth;
    MemberList trusted;    /* what the effects of forms rest on, and may turn out to be distrusted */
    NameList unrolled;     /* the methods of collections that a loop now stands for */
    bool could_substitute; /* INLINE_ALL for `helpers` may give other forms */
    bool could_doubt;      /* setting `lenient` may give other forms */
} Rewriter;

static inline NameSite rewriter_site(const Rewriter *self, const Member *member)
{
    return (NameSite){self->project, self->side, member};
}

/* What a substitution that is given up goes back to. */
typedef struct RewriterMark {
    uint32_t substituted, doubts;
} RewriterMark;

static inline RewriterMark rewriter_mark(const Rewriter *self)
{
    return (RewriterMark){self->substituted.count, self->doubts.count};
}

static inline void rewriter_go_back(Rewriter *self, RewriterMark mark)
{
    self->substituted.count = mark.substituted;
    self->doubts.count = mark.doubts;
}

/* form_builder.c */

/* The member as it is written. */
Form *form_of_member(Rewriter *rewriter, const Member *member);

/* The method as an anonymous class would have it. */
Form *form_of_nested_method(Rewriter *rewriter, const Member *method);

/* form.c */

/* A form that is written where `origin` is. */
Form *form_new(Arena *arena, NodeKind kind, NodeRole role, const Form *origin);
/* Of an expression. Locals are shared with the original. */
Form *form_copy(Rewriter *rewriter, const Form *self);
/* Overwrites `self`, which keeps its role and its slot. */
void form_replace(Form *self, const Form *with);
/* The first part in that role, or NULL. */
Form *form_part(const Form *self, NodeRole role);
/* The last step, or NULL. */
Form *form_last_step(const Form *self);
bool form_has_operator(const Form *self, const char *text);
bool form_mentions(const Form *self, const Local *local);
/* Whether it is the type of a `new`, and no code can tell its type arguments. */
bool has_erased_arguments(const Form *self);
/* The innermost `try` that it is written in, or NULL. */
const Node *enclosing_try(const Form *self);
/* A view of its steps. `index` may be the count, here and in forms_insert. */
FormList steps_from(const Form *self, uint32_t index);
/* The `a = b`, if the statement is one; else NULL. */
Form *form_assignment(const Form *statement);
void forms_insert(Arena *arena, FormList *self, uint32_t index, Form *form);
void forms_remove(FormList *self, uint32_t index);
void form_summarise(Arena *arena, Form *self);
/* The finding of that type that is about the declaration or statement which holds the node; or NULL. */
const Finding *finding_about(Detection *detection, const Member *member, const Node *node,
                             RefactoringType type);
/* Whether a finding says that another variable took the place of this one, which then was not inlined. */
bool is_replaced(Detection *detection, const Member *member, const Variable *variable);
/* Notes a doubt about the code that `at` is written in. */
Doubt *rewriter_doubt(Rewriter *self, const Form *at, RefactoringType type, const char *reason);

/* form_text.c */

/* An expression as it reads after substitution, on one line. */
const char *form_text(Arena *arena, const Form *self);

/* shapes.c: other ways to write the same. */

/* Gives runs of one operator, joined string literals and comparisons with `true` one shape. */
void simplify_operation(Arena *arena, Form *self);
/* `ignores_nan` lets `a < b` become `a >= b` where their types are unknown. */
void negate_condition(Arena *arena, Form *self, bool ignores_nan);
/* The operator that gives the opposite result, with opposite operands for `&&` and `||`; or NULL. */
const char *opposite_operator(const Form *self, bool ignores_nan);
/* Leaves `!` only in front of what has no opposite. */
void push_negations(Arena *arena, Form *form, bool ignores_nan);
/* True of exactly one of a condition and its negation. */
bool is_negative(const Form *condition);
/* A ternary converts two numbers of different types to one, which two returns of an object do not. */
bool ternary_converts(const Form *then, const Form *otherwise, const ValueType *wanted);
/* Makes a statement with a ternary of an `if` whose branches differ in one expression. Returns the ternary,
 * or NULL if there is none to make. */
Form *fold_branches(Arena *arena, Form *branching);
/* Of two forms on one side. Locals that they declare in the same place count as one. */
bool forms_are_equal(const Form *a, const Form *b);

/* jumps.c */

/* The jump that changes nothing at the end of a block: NODE_RETURN or NODE_CONTINUE; else NODE_EMPTY. */
typedef NodeKind IdleJump;

/* Whether the statement after it is surely not the next to run. */
bool jumps_away(const Form *form);
void give_else(Arena *arena, Form *branching);
/* If the step at `index` is an `if` with one branch that jumps away, the later steps join the other. */
bool absorb_rest(Arena *arena, Form *block, uint32_t index);
/* In the form's step, if `outer` is idle after the form. */
IdleJump idle_jump_in(const Form *form, uint32_t step, IdleJump outer);
void drop_idle_jump(Form *block, IdleJump idle);

/* order.c */

/* Puts the new side's statements in the old side's order, where no code can tell. Both are summarised. */
void align_order(Arena *arena, Budget *budget, const Form *before, Form *after);

/* initializers.c */

void restore_initializers(Rewriter *self, Form *declaration);
/* Drops a field's `= 0` or `= null` that only one side writes, unless it may overwrite something. */
void drop_default_initializer(Rewriter *self, Form *declaration);

/* supertypes.c */

/* Whether its header gives it no meaning but through its supertypes. */
bool is_plain_class(const Type *type);
void dissolve_supertypes(Rewriter *self, Form *declaration);

/* rewrites.c */

/* Undoes the detected rewrites of conditions and catch clauses, each with a doubt. */
void undo_rewrites(Rewriter *self, Form *declaration);

/* annotations.c */

/* Whether an annotation only speaks to the compiler or to an analyser. */
bool annotation_is_idle(const Member *holder, const Node *annotation);
bool has_telling_annotation(const Member *member);
/* The same, and for a class's header also of its members. */
bool is_for_framework(const Member *member);
/* `names` are simple, and given as words. */
bool has_annotation(const Member *member, const char *names);
/* A hash of what its class's annotations make a framework do around a call of it; 0 for nothing. */
uint64_t wrapping_of(const Member *method);
/* By an annotation of the method's own. */
bool has_wrapped_method(const Type *type);
/* Why the member is more than its code; or NULL. */
const char *reason_to_keep(const Member *member);
/* The same, less an object's lock where a proof can follow it. */
const char *reason_against(const Rewriter *self, const Member *helper);

/* helpers.c */

/* Puts the code of the methods and constants that only this side has where they are used. For a proof, a call
 * that cannot become statements becomes a NODE_PARENTHESES, whose one step is left by its returns. */
void substitute_helpers(Rewriter *self, Form *declaration);
/* The type that reports give to the extraction or inlining of the method. */
RefactoringType helper_type(Detection *detection, Side side, const Member *helper);

/* constructors.c */

/* Whether no code that is the same on both sides can call the constructor. */
bool has_only_changed_callers(const Project *project, const Member *constructor);
/* Of a `new`, `this(...)` or `super(...)` whose constructor is known. */
bool can_construct_in_place(const Rewriter *self, const Form *call);
void spell_out_construction(Rewriter *self, Form *declaration);
/* Makes the object, as it is before any constructor runs, the receiver of the `new`. */
void give_blank_object(Arena *arena, Form *creation);

/* stores.c */

/* What the constructor first sets the field to, before any of the object's methods can run; else NULL. `call`
 * has its arguments, and may be NULL. */
const Form *value_given_to(Rewriter *self, const Member *field, const Member *constructor, const Form *call);
/* Whether no other code gets to see an object of the member's class while its superclasses set it up. */
bool superclasses_keep_object(NameSite site);
/* The constant that all objects of Rewriter.object have in the field, which only this side has; or NULL. */
const Form *setting_read_by(Rewriter *self, const Form *use);
void delay_stores(Rewriter *self, Form *declaration);

/* objects.c: for a proof, undoes a class that only this side has. */

/* Whether its objects are no more than their fields. */
bool is_plain_object(const Type *type);
/* If the step at `index` declares an object that is only used for its fields, makes a local of each. */
bool take_object_apart(Rewriter *self, Form *block, uint32_t index);
/* Whether nothing but its code tells the class from an anonymous one that the maker has on the other side. */
bool could_be_anonymous(NameSite maker, const Type *type);
/* Writes the `new` as that of an anonymous class, if it can. */
void make_anonymous(Rewriter *self, Form *creation);

/* lambdas.c */

/* The lambda itself, or one for an anonymous class that is no more than a lambda; else NULL. */
const Form *as_lambda(Arena *arena, const Form *function);
void apply_lambdas(Rewriter *self, Form *declaration);

/* pipelines.c */

/* The one type argument of a type as it is written, less its own arguments; else no name. */
Name element_written(Arena *arena, Name collection);
/* Its type as it is written, less the arguments; no name if it is inferred. */
Name raw_type_written(Arena *arena, const Variable *variable);
/* If the call ends a pipeline whose stages are all known, makes it a NODE_PARENTHESES with the loop. */
void unroll_pipeline(Rewriter *rewriter, Form *call);

/* variadics.c */

/* Whether each argument can be one parameter's value, if need be after spread_rest. */
bool can_bind_arguments(const Rewriter *self, const Form *use);
/* Gives a helper that only passes its last arguments on a parameter for each one of the call. */
void spread_rest(Rewriter *self, Form *declaration, const Form *call);

/* results.c: joins a helper's statements to the statement that called it. */

typedef enum Substitution {
    OUTCOME_REFUSED,
    OUTCOME_REPLACES, /* the block takes the statement's place */
    OUTCOME_PRECEDES, /* the statement follows the block, and uses its result */
} Substitution;

typedef struct HelperUse {
    Form *statement, *call;
    const Form *parent; /* of the call */
    bool tail;          /* the method or lambda ends after the statement */
} HelperUse;

Substitution join_block(Rewriter *self, Form *block, HelperUse site);
/* The one expression that the block comes down to and that can stand for the call; or NULL. */
const Form *block_value(Rewriter *self, Form *block, const Form *call, const Form *parent);
Form *use_of_local(Arena *arena, Local *local, NodeRole role, const Form *origin);
Form *statement_of(Arena *arena, NodeKind kind, Form *value);
/* Overwrites the call with a NODE_PARENTHESES of the block. `result` may be NULL. */
void enclose_code(Arena *arena, Form *call, Form *block, const ValueType *result);
bool has_result(const Member *helper);
/* NULL if it is unknown. */
const ValueType *type_of_result(const Rewriter *self, const Member *method);
Form *declare_temporary(Rewriter *self, Local *local, const Form *value, const Member *helper);
/* Lambdas and classes in it have returns of their own. */
uint32_t count_returns(const Form *form);

/* receivers.c: code that reaches the same members through another object. */

/* Adds to a helper's block that its call fails on a null object, unless its code surely does. */
void check_object(Rewriter *self, Form *block, Local *object, const Form *call);
/* The index of the parameter of a static method that is `this` in its partner; else NO_RECEIVER. */
uint32_t receiver_parameter(const Project *project, const Member *method);
#define NO_RECEIVER UINT32_MAX
/* If the statement gives a delegate its object, the `new`; else NULL. A delegate is a field that only this
 * side has, and that holds the one object of an extracted class. */
const Form *delegate_creation(Rewriter *self, const Form *statement);
/* Whether the object's own methods may be called in the member, before `end` if that is given. */
bool calls_own_code(const Rewriter *self, const Member *member, const Node *end);
/* Whether it is a final field that has been given an object before any method can read it. */
bool is_never_null(const Rewriter *self, const Form *name);
/* Writes static methods that take their object as instance methods, and leaves delegates out. */
void align_receivers(Rewriter *self, Form *declaration);

/* assignments.c */

/* Marks the locals that the form assigns to, which split_local relies on. */
void note_assignments(const Form *form);
/* Makes a declaration of each assignment to the local that the step at `index` declares, if every use reads
 * one known assignment. The step is removed if it is then of no use. */
void split_local(Rewriter *self, Form *block, uint32_t index);

/* values.c */

/* Replaces variables by their values, wherever the same things still happen in the same order. `attempt` is
 * the `try` around the form, or NULL. */
void substitute_locals(Rewriter *self, Form *form, const Node *attempt);
/* No code can tell one of a library's copies of an array from another, if it only takes elements out. */
void share_copies(Budget *budget, Form *form);
/* Whether the call can be taken out in front of the statement. If that leaves a doubt, `out` gets it. */
bool can_come_first(Doubt **out, Rewriter *self, Form *statement, const Form *call);

/* conversions.c. Any type may be NULL. */

bool same_type(const ValueType *a, const ValueType *b);
bool is_primitive(const ValueType *type);
bool is_boxed(const ValueType *type);
/* For sure. */
bool has_type(const Form *form, const char *name);
/* Whether it is an operator that compares nothing. */
bool is_arithmetic(const Form *form);
/* The type that its variable, field or method is declared with; no name if there is none in sight. */
Name written_type(const Form *object);
/* Whether a variable of that type takes the value as it is. */
bool holds_unconverted(const ValueType *type, const Form *value);
/* Whether it may have a supertype, and so a lambda of that type may do more than one of the supertype. */
bool is_subinterface(const ValueType *type);
/* Whether it is a lambda or a method reference, or may choose one. */
bool is_function(const Form *value);
bool may_hold_number(const ValueType *type);
bool may_be_box(const Form *value);
bool may_unbox(const ValueType *wanted, const Form *value);
/* Whether it would, if the operand were a box. */
bool operator_unboxes(const Form *operation, const Form *operand);
/* What `parent` assigns or returns its part as, or else its parameter_type; NULL if unknown. */
const ValueType *wanted_type(const Rewriter *rewriter, const Form *use, const Form *parent);
/* Whether the value can stand for `use`, whose type it was converted to. */
bool value_fits(const Rewriter *rewriter, const Form *value, const Form *use, const Form *parent);
/* Whether that conversion may fail on null, and the value would not in the place of `use`. */
bool loses_unboxing(const Rewriter *rewriter, const Form *value, const Form *use, const Form *parent);

/* effects.c */

/* What an assignment or increment writes, or NULL. */
const Form *form_written(const Form *self);
bool form_writes(Budget *budget, const Form *self, const Local *local);
/* Writes count too. */
uint32_t count_uses(Budget *budget, const Form *form, const Local *local);
uint32_t count_uses_among(Budget *budget, FormList forms, const Local *local);
/* Whether its steps run later, if ever. */
bool defers_steps(const Form *form);
/* Whether it is surely not null. */
bool form_is_object(const Form *form);
/* Whether neither it nor its text can change. */
bool form_is_immutable(const Form *form);
/* Without those of its parts and steps. */
Effects own_effects(const Form *form);
/* The same, without failing on a null receiver. */
Effects inner_effects(const Form *form);
/* What an operator does with that operand. */
Effects operand_effects(const Form *operation, uint32_t index);
/* The `x + y` of `x += y`, or the like of `x++`. */
Form operation_of_update(const Form *update);
Effects effects_of(const Form *form);
/* The state that a field or an element belongs to. */
Effects reads_target(const Form *form);
/* Whether it is a constant, or makes a new object of constants alone. */
bool form_stands_alone(const Form *self);
/* Of such a form: whether it is the same in every run, and starts no initializer of the project. */
bool form_is_self_contained(Project *project, Side side, const Form *self);
/* Whether it is made only of literals, static final fields, operators and the JDK's pure functions. */
bool form_is_constant(const Form *self);
/* Whether evaluating it has no effect, cannot fail, and gives the same at any time. */
bool form_is_inert(const Form *self);

/* callees.c */

/* The type whose method or constructor it calls, as written. */
const Meaning *holder_of_call(const Rewriter *self, const Form *call);
/* Of a name, a call or a `new`. */
void give_effects(Rewriter *self, Form *form);

/* library.c */

/* Whether a method of one parameter has no overload for a smaller number than a `long`. */
bool takes_long(const Meaning *holder, const char *method);
/* Whether it is a string builder's `append`, which gives back its object. */
bool is_append(const Form *call);
/* For a call or `new` of a type that is not the project's. */
void give_library_effects(Form *call, const Meaning *holder);
/* Of a type that is not the project's. A constructor is "new", or "copy" if it is given more than a size. */
Effects library_effects(const Meaning *holder, const char *method);
