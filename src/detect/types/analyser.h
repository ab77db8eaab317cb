/* What the parts of the analysis of types and calls share. */
#pragma once

#include "detect/findings/detector.h"
#include "detect/types/edits.h"
#include "detect/types/results.h"

/* One edit, with the members that hold it. */
typedef struct PlacedEdit {
    Unit *const *unit;
    const ExpressionEdit *edit;
} PlacedEdit;

typedef struct TypeAnalysis {
    Detector *detector;
    Arena *result;
    Aligner aligner; /* with a budget of its own, so that refactorings do not depend on this analysis */
    LIST(EditedStatement) edited;
    LIST(PlacedEdit) invocations;
    InvocationMappingList mappings;    /* one for each of those */
    LIST(struct Exchange *) exchanges; /* see places.c */
    Table paired;                      /* see note_pairs */
    Table edited_by_member;            /* of the old side */
    Table edited_by_class;             /* the old side's outermost */
    Table renamed_types;               /* by the rename_key of their qualified names */
    Table causes;                      /* see index_causes */
    Table kept_calls;                  /* CodeSites by the shape of the call: see left_alone.c */
    Table assignments;                 /* see Differ */
    Table described;                   /* TypeChanges, by their two ResolvedTypes */
    Table *paths;                      /* by SourceFile: its path in `result` */
    Table listed;                      /* keys of what the results hold */
} TypeAnalysis;

/* wording.c: `retyping` is NULL for an invocation mapping. */
EditText edit_text(const TypeAnalysis *self, PlacedEdit placed, const Retyping *retyping);
/* The nodes of one side that lie outside the edit's kept parts, in source order. */
NodeList rewritten_nodes(const TypeAnalysis *self, PlacedEdit placed, Side side);

/* invocations.c: all but its cause and the calls left alone. */
InvocationMapping invocation_mapping(const TypeAnalysis *self, PlacedEdit placed);

/* left_alone.c: see InvocationMapping. It needs the index, and keeps its counts in `counted`. */
void index_kept_calls(TypeAnalysis *self);
KeptCallsList calls_left_alone(const TypeAnalysis *self, Table *counted, PlacedEdit placed);

/* strays.c: adds to `edited`, in which the member's own statements begin at `first_edited`. */
void find_stray_calls(TypeAnalysis *self, const MemberEdit *edit, uint32_t first_edited);

/* runs.c: the one statement whose call gave way to the helper's call, or the reverse; else NULL. */
const Statement *swapped_call(const Relocation *relocation);

/* places.c: adds to `edited`, once all members have been searched. */
void add_repeated_exchanges(TypeAnalysis *self);

/* causes.c */
void index_causes(TypeAnalysis *self);
/* The refactoring that an edit only follows, or NULL. */
const Finding *edit_cause(const TypeAnalysis *self, PlacedEdit placed);

/* adaptations.c */
AdaptationList find_adaptations(TypeAnalysis *self, const Retyping *retyping);

/* relevance.c: whether a node of `unit` names the declaration whose type changed. */
bool is_retyped(const TypeAnalysis *self, const Retyping *retyping, const Unit *unit, const Node *node);

/* type_pairs.c: fills `transformation` and `pairs`. */
void compare_types(TypeChange *out, TypeAnalysis *self, const SourceFile *const file[2],
                   const ResolvedType *const type[2]);
/* Whether the commit gave the first class or alias the second's name. */
bool class_became(const TypeAnalysis *self, Name before, Name after);

/* quiet_changes.c: adds to the detector's retypings those that only an import or a `?` makes. */
void find_quiet_changes(TypeAnalysis *self);
bool is_written_alike(const TypeAnalysis *self, const Retyping *retyping);

/* type_analysis.c */
Location span_location(const TypeAnalysis *self, const Member *member, const Node *node);
const Class *outermost_class(const Unit *unit);
/* True the first time that it is given these nodes of these members under `key`. */
bool first_listing(TypeAnalysis *self, uint64_t key, Unit *const unit[2], const Node *const node[2]);

static inline Differ differ_of(TypeAnalysis *self, const MemberEdit *edit, Unit *const unit[2])
{
    return (Differ){.aligner = &self->aligner, .edit = edit, .unit = unit, .assignments = &self->assignments};
}

/* Without its value: see resolve_target. */
static inline const Resolved *resolve_in(const TypeAnalysis *self, const Unit *unit, const Node *node)
{
    return resolve_target(self->detector->comparison->resolver[unit->side], (Scope){unit->member, node});
}
