/* A member's form as a graph of simple instructions, in which all the ways to write one flow of control look
 * alike. A lambda or a method of an anonymous class is a branch that may be taken where it is made. */
#pragma once

#include "check/form.h"

enum {
    REGISTER_COUNT = 256,
    THROWN = REGISTER_COUNT - 1, /* the register of the exception that is on its way */
};

typedef uint32_t Register;

typedef struct RegisterSet {
    uint64_t bits[REGISTER_COUNT / 64];
} RegisterSet;

static inline bool registers_hold(const RegisterSet *self, Register index)
{
    return self->bits[index / 64] >> index % 64 & 1;
}

typedef struct Operation {
    NodeKind kind;
    uint64_t label;
    uint64_t roles;   /* a hash of those of its operands */
    const Form *name; /* whose referent it uses; or NULL */
    Side side;
    Effects effects;
    bool has_receiver; /* its first operand must not be null */
    bool is_constant;  /* its value differs from that of every other constant */
} Operation;

typedef enum InstructionKind {
    DO_COPY,
    DO_OPERATION,
    DO_BRANCH,
    DO_LOOP, /* the start of a round */
    DO_EXIT, /* its operation is a NODE_THROW, a NODE_RETURN, or a NODE_LAMBDA that may return nothing */
} InstructionKind;

/* Which values of a copy both sides must have, even if no code reads them: an edit of dead code is an edit.
 */
typedef enum Watch {
    WATCH_NONE,
    WATCH_COMPUTED, /* but not defaults */
    WATCH_ALL,
} Watch;

typedef struct Instruction {
    InstructionKind kind;
    Operation operation;
    Register first; /* of `count` operands in a row */
    uint32_t count;
    Register target;
    Watch watch;
    struct Instruction *next;
    struct Instruction *otherwise; /* where a branch goes on false, and an operation on failure */
    RegisterSet live;              /* what may be read from here on */
} Instruction;

typedef struct Program {
    Rewriter *rewriter;
    Budget *budget;
    bool types_elements; /* the variables of loops must have the same types on both sides */
    LIST(Instruction *) instructions;
    Table registers;  /* by Local */
    Register lowest;  /* of those for variables, which are given out from the top */
    Register highest; /* of those for operands */
    Instruction *start;
} Program;

/* Set the first three fields. Returns false if the code is too large. */
bool program_compile(Program *self, const Form *declaration);
Register register_of(Program *self, const Local *local);

/* The rest is shared by the two halves of the compiler. Each function returns code that goes on to `next`. */

/* A statement or routine that jumps may leave. */
typedef struct Enclosure {
    const struct Enclosure *outer;
    const Form *form;
    Instruction *exit, *again; /* for `break` or `return`, and for `continue` */
    Instruction *handler;
    Register base;   /* the first that is free for operands */
    Register result; /* of a routine or a switch */
    const ValueType *result_type;
    bool cleans_up; /* code runs when it is left */
} Enclosure;

/* program.c */

Instruction *emit_copy(Program *self, Register target, Register source, Instruction *next);
/* It takes `count` operands from `at` on, and leaves its result in `at`. */
Instruction *emit_operation(Program *self, const Enclosure *in, Operation operation, Register at,
                            uint32_t count, Instruction *next);
Instruction *emit_branch(Program *self, Register source, Instruction *then, Instruction *otherwise);
/* Of a switch expression or of a helper that stands in an expression. */
Instruction *compile_steps_as_value(Program *self, const Enclosure *in, const Form *form, Register at,
                                    Instruction *next);
/* Of a lambda, a local class or one of its members. */
Instruction *compile_deferred(Program *self, const Enclosure *in, const Form *form, Register at,
                              Instruction *next);

/* expressions.c */

Instruction *compile_value(Program *self, const Enclosure *in, const Form *form, Register at,
                           Instruction *next);
/* `wanted` may be NULL. */
Instruction *compile_as(Program *self, const Enclosure *in, const Form *form, const ValueType *wanted,
                        Register at, Instruction *next);
Instruction *compile_condition(Program *self, const Enclosure *in, const Form *form, Register at,
                               Instruction *then, Instruction *otherwise);
/* The form's own operation on `given` operands that are there already, and on its parts. */
Instruction *compile_operation(Program *self, const Enclosure *in, const Form *form, Effects effects,
                               Register at, uint32_t given, Instruction *next);
/* Gives the variable that the form declares the `nth` part of the value in `at`. */
Instruction *compile_binding(Program *self, const Enclosure *in, const Form *form, uint32_t nth, Register at,
                             Instruction *next);
Instruction *compile_store(Program *self, const Local *local, Register at, Instruction *next);

/* numbers.c */

/* `int` stands for the smaller types too. */
const ValueType *primitive_named(const char *name);
/* What the operator converts both operands to; NULL if it does not, or that is not known. */
const ValueType *promoted_type(const Form *operation, const ValueType *left, const ValueType *right);
/* Of arithmetic on literals alone, if an `int` holds each step. */
bool integer_value(int64_t *out, const Form *form);
/* The same, or of a literal such as `5.0`. */
bool whole_value(int64_t *out, const Form *form);
/* What the project's method takes in that part of the call; or NULL. */
const ValueType *declared_parameter(const Rewriter *rewriter, const Form *call, uint32_t index);
/* What a call converts the number or the lambda in that part to; or NULL. */
const ValueType *parameter_type(const Rewriter *rewriter, const Form *call, uint32_t index);
