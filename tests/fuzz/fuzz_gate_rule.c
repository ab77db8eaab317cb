/* Any text is either refused with a message, or a rule that can be judged and explained. */
#include "view/totals/totals.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Error error = {0};
    GateRule rule;
    if (gate_rule_parse(&rule, &arena, arena_text(&arena, (const char *)data, size), &error)) {
        Run run = {.label = "new", .measures[METRIC_COMMITS].total = size}, baseline = {.label = "old"};
        tally_add(&run.measures[METRIC_REFACTORINGS].kinds, &arena, "Rename Method", 7);
        GateResult verdict = gate_judge(&arena, &rule, &run, &baseline);
        if (!*verdict_text(&verdict, &arena))
            abort();
    } else if (!error.message[0]) {
        abort();
    }
    arena_release(&arena);
    return 0;
}
