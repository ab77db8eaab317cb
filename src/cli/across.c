#include "cli/across.h"

#include "report/json/across_json.h"
#include "report/json/commit_json.h"

#define LEDGER_KEY "acrossLedger"

static const Option across_option = {
    .name = "across",
    .help = "Also find methods and classes that were copied, moved or revived across several commits.",
};

const OptionGroup across_group = {"Across commits", OPTIONS(&across_option, &device_option)};

static Joiner *joiner_for(const Arguments *arguments)
{
    return joiner_new(&(JoinOptions){.threshold = ACROSS_THRESHOLD,
                                     .device = choose_device(arguments),
                                     .threads = choose_jobs(arguments)});
}

bool across_start(MiningRun *run, Error *error)
{
    run->options.across = option_given(run->arguments, &across_option);
    run->joiner = joiner_for(run->arguments);
    /* A missing GPU must not come to light only after hours of mining. */
    return joiner_check(run->joiner, error);
}

/* `header` has the run's options. */
static bool add_findings(json_t *closing, const json_t *header, const Ledger *ledger, Joiner *joiner,
                         const Arguments *arguments, Error *error)
{
    Arena arena = {0};
    AcrossFindingList findings;
    bool ok = across_find(&findings, &arena, ledger, joiner, choose_jobs(arguments), error);

    if (ok)
        json_object_set_new(
            closing, "acrossCommits",
            across_json(findings, json_object_get(json_object_get(header, "options"), "types")));
    if (joiner_warning(joiner))
        tell_user("warning: %s", joiner_warning(joiner));
    arena_release(&arena);
    return ok;
}

bool across_close_run(json_t *closing, MiningRun *run, Error *error)
{
    if (!run->options.across)
        return true;
    if (run->is_shard)
        return json_object_set_new(closing, LEDGER_KEY, ledger_json(&run->ledger)) == 0;

    json_auto_t *header = header_json("", &run->options);
    return add_findings(closing, header, &run->ledger, run->joiner, run->arguments, error);
}

bool across_close_shards(json_t *closing, const json_t *shards, const Arguments *arguments, Error *error)
{
    const json_t *first = json_array_get(shards, 0);

    if (!json_is_true(json_object_get(json_object_get(first, "options"), "across")))
        return true;

    Joiner *joiner = joiner_for(arguments);
    Ledger ledger = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(shards); i++)
        ok = ledger_read_json(&ledger, json_object_get(json_array_get(shards, i), LEDGER_KEY)) ||
             error_set(error, "shard %zu: its " LEDGER_KEY " is missing or damaged; mine it again", i + 1);
    ok = ok && add_findings(closing, first, &ledger, joiner, arguments, error);
    ledger_release(&ledger);
    joiner_free(joiner);
    return ok;
}
