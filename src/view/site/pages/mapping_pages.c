/* Rewrite rules with their instances beneath, and every invocation mapping. */
#include "view/site/pages/pages.h"

#include "view/rules/rule_output.h"
#include "view/site/code/literals.h"

enum {
    FEWEST_INSTANCES = 2, /* an edit that was made once is no rule yet */
    RULES_AT_A_TIME = 15,
    INSTANCES_BENEATH = 5, /* a rule with more has a page */
};

typedef struct RuleView {
    const RewriteRule *rule;
    PointerList sightings;
    const char *page; /* or NULL */
} RuleView;

static void add_edit(Page *page, const char *before, const char *after, const char *language, bool shows_code)
{
    const char *sides[2] = {before, after};
    if (!shows_code)
        hide_literals_of_edit(sides, language, &page->arena);
    page_edit(page, sides[0], sides[1]);
}

static void add_sighting(Page *page, const Site *site, const RuleSighting *sighting)
{
    add_edit(page, sighting->instance->before.text, sighting->instance->after, sighting->instance->language,
             site_entry(site, sighting->ref)->shows_code);
}

static char anchor_of(const RuleSighting *sighting)
{
    return sighting->is_call ? 'm' : 't';
}

/* What is true of more than half of the rule's instances; or NULL. */
static const char *held_by_most(const Tally *tally, const RewriteRule *rule)
{
    return tally->count && 2 * tally->items[0].count > rule->support.count ? tally->items[0].name : NULL;
}

/* A literal that a rule spells is in each of its instances, so one that may be shown is enough. */
static void add_rule(Page *page, const Site *site, const RewriteRule *rule)
{
    bool shows_code = false;
    FOR_EACH (ref, rule->support.commits)
        shows_code |= site_entry(site, *ref)->shows_code;
    add_edit(page, rule->before, rule->after, rule->language, shows_code);

    const char *type_change = held_by_most(&rule->type_changes, rule);
    const struct {
        const char *opening, *rest;
    } facts[] = {
        {"It holds where", rule_condition_text(rule, &page->arena)},
        {"The old call is on", held_by_most(&rule->owners, rule)},
        {type_change ? "It follows the change from" : "It follows",
         type_change ? type_change : held_by_most(&rule->causes, rule)},
        {"Not for a tool to apply:", rule_doubt(rule)},
    };
    page_add(page, "<p class=\"where\">");
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (facts[i].rest)
            page_add(page, "%s %s. ", facts[i].opening, page_abridged(page, facts[i].rest));
    page_add(page, "</p>");
}

static bool write_rule_page(Site *site, const RuleView *view, uint32_t rank, Error *error)
{
    const Support *support = &view->rule->support;
    Page page;
    page_begin(&page, view->page, SECTION_MAPPINGS, arena_format(site->arena, "Rule %u", rank));
    page_add(&page, "<h1>Rule %u</h1>\n<section class=\"card rule\">", rank);
    add_rule(&page, site, view->rule);
    page_add(&page, "</section>\n<dl class=\"figures small\">\n");
    page_figure(&page, "Instances", page_number(&page, support->count), NULL);
    page_figure(&page, "Commits", page_number(&page, support->commits.count), NULL);
    page_figure(&page, "Contradictions", page_number(&page, view->rule->contradictions), NULL);
    page_figure(&page, "Matching calls left alone", page_number(&page, view->rule->left_alone), NULL);
    page_add(&page, "</dl>\n<section class=\"card\"><h2>Instances</h2>\n");
    table_begin(&page, TITLES("Before and after", "Commit"));
    for (uint32_t i = view->sightings.count; i-- > 0;) {
        const RuleSighting *sighting = view->sightings.items[i];
        const CommitEntry *entry = site_entry(site, sighting->ref);
        add_finding_row(&page, entry, sighting->scope);
        page_add(&page, "<td class=\"wide\">");
        add_sighting(&page, site, sighting);
        page_add(&page, "</td>");
        add_made_in(&page, site, entry, anchor_of(sighting), sighting->index + 1);
    }
    table_end(&page);
    page_add(&page, "</section>\n");
    return page_end(&page, &site->folder, error);
}

static void add_rule_row(Page *page, const Site *site, const RuleView *view)
{
    const Support *support = &view->rule->support;
    table_row(page, NULL);
    FOR_EACH (each, view->sightings) {
        const RuleSighting *sighting = *each;
        table_facet(page, FACET_PROJECT, sighting->ref->run->project);
        table_facet(page, FACET_SCOPE, scope_name(sighting->scope));
    }
    page_add(page, "<td class=\"wide rule\">");
    add_rule(page, site, view->rule);
    page_add(page, "<details><summary>Its instances</summary><ul>");
    /* From all over its history, since neighbours tend to be alike. */
    const uint64_t count = view->sightings.count, shown = MIN(count, INSTANCES_BENEATH);
    for (uint64_t i = 0; i < shown; i++) {
        const RuleSighting *sighting = view->sightings.items[count - 1 - i * count / shown];
        page_add(page, "<li>");
        add_finding_link(page, site_entry(site, sighting->ref), anchor_of(sighting), sighting->index + 1);
        add_sighting(page, site, sighting);
    }
    page_add(page, "</ul>");
    if (view->page)
        page_add(page, "<a href=\"%s\">All %s instances</a>", view->page, page_number(page, count));
    page_add(page, "</details></td>");
    table_number(page, support->count);
    table_number(page, view->rule->contradictions);
    table_number(page, support->commits.count);
    if (site->has_many_reports)
        table_number(page, support_projects(support, &page->arena).count);
}

static bool add_rules(Page *page, Site *site, Error *error)
{
    Table by_rule = {0};
    FOR_EACH (sighting, site->rules.sightings)
        table_add(&by_rule, &page->arena, pointer_key(sighting->instance->rule), sighting);
    page_add(page, "<section class=\"card\" id=\"rules\"><h2>Rules <small>edits that were made more than "
                   "once</small></h2>\n");
    table_begin_with(page,
                     TITLES("Before and after", "#Instances", "#Contradictions", "#Commits",
                            site->has_many_reports ? "#Projects" : NULL),
                     (TableOptions){.rows_at_a_time = RULES_AT_A_TIME});
    const RewriteRuleList rules = rule_book_list(&site->rules, UINT64_MAX, FEWEST_INSTANCES);
    bool ok = true;
    for (uint32_t i = 0; ok && i < rules.count; i++) {
        RuleView view = {rules.items[i], table_all(&by_rule, pointer_key(rules.items[i])), NULL};
        /* By its rank: a hash of its text would let a hidden literal be guessed. */
        if (view.sightings.count > INSTANCES_BENEATH)
            view.page = arena_format(&page->arena, "rules/%u.html", i + 1);
        add_rule_row(page, site, &view);
        ok = !view.page || write_rule_page(site, &view, i + 1, error);
    }
    table_end(page);
    page_add(page, "</section>\n");
    return ok;
}

static void add_mappings(Page *page, const Site *site)
{
    page_add(page, "<section class=\"card\" id=\"mappings\"><h2>All invocation mappings</h2>\n");
    table_begin_with(page, TITLES("Before and after", "Category", "Where", "Commit"),
                     (TableOptions){.follows_previous = true});
    for (uint32_t i = site->mappings.count; i-- > 0;) {
        const ListedFinding *mapping = &site->mappings.items[i].finding;
        add_finding_row(page, mapping->entry, mapping->scope);
        table_facet(page, FACET_CATEGORY, mapping->text);
        table_edit(page, site->mappings.items[i].before, site->mappings.items[i].after);
        page_add(page, "<td class=\"kind\">%s</td><td class=\"where\">%s</td>", mapping->text,
                 mapping->place);
        add_made_in(page, site, mapping->entry, 'm', mapping->number);
    }
    table_end(page);
    page_add(page, "</section>\n");
}

bool write_mapping_pages(Site *site, Error *error)
{
    Page page;
    page_begin(&page, "mappings.html", SECTION_MAPPINGS, "Rules and mappings");
    page_add(
        &page,
        "<h1>Rules and mappings</h1>\n<p class=\"lead\">How calls were rewritten. In a rule, <code>$A</code> "
        "and <code>$B</code> stand for any code, and a contradiction is matching code that was rewritten in "
        "another way. The filter searches both the rules and <a href=\"#mappings\">%s</a>.</p>\n",
        site->mappings.count == 1
            ? "the one mapping"
            : arena_format(&page.arena, "all %s mappings", page_number(&page, site->mappings.count)));
    if (site->rules.without_template)
        page_add(&page,
                 "<p class=\"notice\">Some reports were mined by an earlier version, so their rules are "
                 "literal. Mine them again for general rules.</p>\n");
    const bool ok = add_rules(&page, site, error);
    add_mappings(&page, site);
    return page_end(&page, &site->folder, ok ? error : &(Error){0}) && ok;
}
