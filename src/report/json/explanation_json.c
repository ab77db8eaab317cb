#include "report/json/explanation_json.h"

#include "report/json/commit_json.h"

void emit_grounds(Emitter *out, const Finding *finding)
{
    emit_list(out, "restsOn");
    FOR_EACH (ground, finding->grounds) {
        emit_object(out, NULL);
        emit_integer(out, "candidate", ground->candidate);
        emit_integer(out, "doubt", ground->doubt);
        emit_object_end(out);
    }
    emit_list_end(out);
}

static void emit_decision(Emitter *out, const Scorecard *card)
{
    emit_object(out, card->name);
    emit_text(out, "claim", card->claim);
    emit_integer(out, "bar", CONVINCING);
    emit_integer(out, "base", card->base);
    emit_object(out, "clues");
    for (uint32_t i = 0; i < card->count; i++) {
        emit_object(out, card->clues[i].name);
        emit_integer(out, "weight", card->weights[i]);
        emit_text(out, "sentence", card->clues[i].sentence);
        emit_object_end(out);
    }
    emit_object_end(out);
    emit_object_end(out);
}

static void emit_sides(Emitter *out, const CandidateSide sides[2])
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        emit_object(out, side == BEFORE ? "before" : "after");
        emit_text(out, "kind", sides[side].kind);
        emit_subject_fields(out, &sides[side].subject);
        emit_text_if_given(out, "expression", sides[side].expression);
        emit_text(out, "filePath", sides[side].path);
        emit_integer(out, "line", sides[side].line);
        emit_object_end(out);
    }
}

static void emit_candidate(Emitter *out, const WeighedCandidate *candidate)
{
    static const char *const outcomes[] = {
        [CANDIDATE_ACCEPTED] = "accepted",
        [CANDIDATE_BELOW_BAR] = "below the bar",
        [CANDIDATE_LOST] = "lost",
        [CANDIDATE_WITHDRAWN] = "withdrawn",
    };
    const Scorecard *card = scorecard_of(candidate->decision);
    emit_object(out, NULL);
    emit_text(out, "decision", card->name);
    emit_sides(out, candidate->of);
    emit_integer(out, "score", candidate->score);
    emit_text(out, "outcome", outcomes[candidate->fate]);
    if (candidate->rival) {
        emit_object(out, "rival");
        emit_sides(out, candidate->rival);
        emit_object_end(out);
    }
    emit_object(out, "clues");
    for (uint32_t i = 0; i < card->count; i++)
        if (candidate->strengths[i])
            emit_integer(out, card->clues[i].name, candidate->strengths[i]);
    emit_object_end(out);
    emit_object_end(out);
}

void emit_explanation(Emitter *out, const Explanation *explanation)
{
    bool used[DECISION_COUNT] = {0};
    FOR_EACH (candidate, *explanation)
        used[candidate->decision] = true;
    emit_object(out, "decisions");
    for (Decision decision = 0; decision < DECISION_COUNT; decision++)
        if (used[decision])
            emit_decision(out, scorecard_of(decision));
    emit_object_end(out);
    emit_list(out, "candidates");
    FOR_EACH (candidate, *explanation)
        emit_candidate(out, candidate);
    emit_list_end(out);
}
