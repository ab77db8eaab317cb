#include "detect/confidence/explanation.h"

static uint32_t offset_of(const Nominee *nominee)
{
    const Member *member = nominee->class ? &nominee->class->type->header : nominee->unit->member;
    if (nominee->expression)
        return member->offset + node_start(nominee->expression);
    if (nominee->variable && nominee->variable->kind != VARIABLE_FIELD)
        return member->offset + node_start(nominee->variable->node);
    return member->offset +
           (nominee->class ? member_syntax(member) : unit_syntax(nominee->unit))->name_token->start;
}

static const char *kind_of(const Nominee *nominee)
{
    if (nominee->class || nominee->expression)
        return nominee->class ? "class" : "expression";
    if (!nominee->variable)
        return unit_is_field(nominee->unit) ? "field" : "method";
    if (nominee->variable->kind == VARIABLE_FIELD)
        return "field";
    return nominee->variable->kind == VARIABLE_PARAMETER ? "parameter" : "local";
}

static CandidateSide describe(Arena *arena, Detector *detector, const Nominee *nominee, bool is_helper)
{
    const Class *class = nominee->class ? nominee->class : nominee->unit->owner;
    Finding about = {.description = ""};
    if (nominee->class)
        subject_class(&about, nominee->class);
    else if (nominee->variable)
        subject_variable(detector, &about, (Binding){nominee->variable, nominee->unit});
    else
        subject_unit(detector, &about, nominee->unit);
    about = finding_copy(&(FindingCopier){.arena = arena, .scratch = detector->arena}, &about);
    const SourceFile *file = class->type->file;
    return (CandidateSide){
        .kind = is_helper ? "helper" : kind_of(nominee),
        .subject = class->side == BEFORE ? about.before : about.after,
        .expression =
            nominee->expression ? node_text(arena, nominee->unit->member, nominee->expression) : NULL,
        .path = text_copy(arena, file->path),
        .line = file_position(file, offset_of(nominee)).line,
    };
}

static CandidateFate fate_of(const Ruling *ruling)
{
    if (ruling->stands)
        return CANDIDATE_ACCEPTED;
    if (ruling->weighing->score < CONVINCING)
        return CANDIDATE_BELOW_BAR;
    return ruling_has_rival(ruling) ? CANDIDATE_LOST : CANDIDATE_WITHDRAWN;
}

const Explanation *explain_rulings(Arena *arena, Detector *detector, RulingList rulings)
{
    Explanation *explanation = ARENA_NEW(arena, Explanation);
    FOR_EACH (ruling, rulings) {
        const Weighing *weighing = ruling->weighing;
        const Scorecard *card = scorecard_of(weighing->decision);
        const size_t bytes = card->count * sizeof *weighing->strengths;
        CandidateSide *rival = ruling_has_rival(ruling) ? ARENA_ARRAY(arena, CandidateSide, 2) : NULL;
        WeighedCandidate candidate = {
            .decision = weighing->decision,
            .score = weighing->score,
            .strengths = arena_copy(arena, weighing->strengths, bytes),
            .fate = fate_of(ruling),
            .rival = rival,
        };
        for (Side side = BEFORE; side <= AFTER; side++) {
            candidate.of[side] =
                describe(arena, detector, &weighing->proposal.of[side],
                         card->relation == RELATES_HELPER && side == weighing->proposal.side);
            if (rival)
                rival[side] = describe(arena, detector, &ruling->rival.of[side], false);
        }
        LIST_PUSH(arena, explanation, candidate);
    }
    return explanation;
}
