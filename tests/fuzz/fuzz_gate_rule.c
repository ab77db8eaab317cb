/* Any text is either refused with a message, or a rule that can be judged and explained. */
#include "study/compare/scoreboard.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Error error = {0};
    Rule rule;
    if (rule_parse(&rule, &arena, arena_text(&arena, (const char *)data, size), &error)) {
        Run run = {.label = "new", .commits = size}, baseline = {.label = "old"};
        tally_add(&run.refactorings, &arena, "Rename Method", 7);
        GateResult verdict = rule_judge(&rule, &run, &baseline);
        if (!*verdict_text(&verdict, &arena))
            abort();
    } else if (!error.message[0]) {
        abort();
    }
    arena_release(&arena);
    return 0;
}
