#include "view/site/html/chart.h"

#include "detect/findings/refactoring_type.h"

#include <math.h>

/* Pixels. */
enum {
    TIME_HEIGHT = 250,
    TIME_TOP = 10,
    TIME_BOTTOM = 222,
};

enum {
    MAX_COLUMNS = 110,
    MAX_DATES = 12,
    MAX_DATES_IF_NARROW = 3,
};

#define WIDEST_COLUMN 0.045

static const char *const group_names[GROUP_COUNT] = {
    "Classes and packages",  "Methods", "Fields and variables", "Types", "Modifiers and annotations",
    "Statements and others",
};

unsigned chart_group(const char *type)
{
    static const unsigned groups[] = {
        [FAMILY_PACKAGE] = 0,    [FAMILY_CLASS] = 0,     [FAMILY_METHOD] = 1, [FAMILY_SIGNATURE] = 1,
        [FAMILY_ATTRIBUTE] = 2,  [FAMILY_VARIABLE] = 2,  [FAMILY_TYPE] = 3,   [FAMILY_MODIFIER] = 4,
        [FAMILY_ANNOTATION] = 4, [FAMILY_STATEMENT] = 5, [FAMILY_TEST] = 5,
    };
    RefactoringType known;
    return refactoring_named(&known, type) ? groups[refactoring_family(known)] : GROUP_COUNT - 1;
}

void chart_legend(Page *page)
{
    page_add(page, "<ul class=\"legend\">");
    for (unsigned group = 0; group < GROUP_COUNT; group++)
        page_add(page, "<li><i class=\"g%u\"></i>%s</li>", group, group_names[group]);
    page_add(page, "</ul>\n");
}

static double total_of(const GroupCounts *counts)
{
    double total = 0;
    for (unsigned group = 0; group < GROUP_COUNT; group++)
        total += counts->of[group];
    return total;
}

static const char *rounded(Page *page, double number)
{
    return page_number(page, (uint64_t)llround(number));
}

/* Of whole numbers, so that no locale can put a comma in it. */
static const char *percent(Page *page, double share)
{
    const long hundredths = lround(share * 10000);
    return arena_format(&page->arena, "%ld.%02ld%%", hundredths / 100, hundredths % 100);
}

static void add_tooltip(Page *page, const char *label, const GroupCounts *counts)
{
    page_add(page, "<title>%s: %s", label, rounded(page, total_of(counts)));
    for (unsigned group = 0; group < GROUP_COUNT; group++) {
        if (counts->of[group] > 0 && counts->of[group] < total_of(counts))
            page_add(page, "\n%s: %s", group_names[group], rounded(page, counts->of[group]));
    }
    page_add(page, "</title>");
}

typedef struct Period {
    const char *name;
    uint32_t days, months; /* one of them is 0 */
} Period;

/* Day 1 is a Monday, so weeks start on Mondays. */
static uint32_t period_index(const Period *period, uint32_t day)
{
    if (period->days)
        return (day - 1) / period->days;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, day);
    return (g_date_get_year(&date) * 12U + g_date_get_month(&date) - 1) / period->months;
}

static const char *period_label(Page *page, const Period *period, uint32_t index)
{
    if (period->days) {
        GDate date;
        g_date_clear(&date, 1);
        g_date_set_julian(&date, index * period->days + 1);
        return arena_format(&page->arena, "%u-%02u-%02u", g_date_get_year(&date), g_date_get_month(&date),
                            g_date_get_day(&date));
    }
    uint32_t year = index * period->months / 12, month = index * period->months % 12;
    if (period->months == 1)
        return arena_format(&page->arena, "%u-%02u", year, month + 1);
    return period->months == 3 ? arena_format(&page->arena, "%u Q%u", year, month / 3 + 1)
                               : arena_format(&page->arena, "%u", year);
}

/* Draws the grid, and returns the count at its top. */
static double add_grid(Page *page, double largest)
{
    static const double multiples[] = {1, 2, 5, 10};
    double magnitude = pow(10, floor(log10(MAX(largest / 6, 1)))), step = magnitude;
    for (size_t i = 0; i < COUNT_OF(multiples) && step * 6 < largest; i++)
        step = magnitude * multiples[i];
    int lines = MAX((int)ceil(largest / step), 1);
    for (int line = 0; line <= lines; line++) {
        int y = TIME_BOTTOM - (TIME_BOTTOM - TIME_TOP) * line / lines;
        page_add(page,
                 "<line class=\"grid\" x2=\"100%%\" y1=\"%d\" y2=\"%d\"/><text class=\"end\" x=\"-8\" "
                 "y=\"%d\">%s</text>\n",
                 y, y, y + 4, rounded(page, step * line));
    }
    return step * lines;
}

static void add_column(Page *page, const GroupCounts *counts, double x, double width, double top)
{
    double below = 0;
    int floor_y = TIME_BOTTOM;
    for (unsigned group = 0; group < GROUP_COUNT; group++) {
        below += counts->of[group];
        int y = TIME_BOTTOM - (int)ceil(below / top * (TIME_BOTTOM - TIME_TOP));
        if (y < floor_y)
            page_add(page, "<rect class=\"g%u\" x=\"%s\" y=\"%d\" width=\"%s\" height=\"%d\"/>", group,
                     percent(page, x), y, percent(page, width), floor_y - y);
        floor_y = y;
    }
}

void chart_over_time(Page *page, DayList days)
{
    static const Period periods[] = {
        {"day", 1, 0}, {"week", 7, 0}, {"month", 0, 1}, {"quarter", 0, 3}, {"year", 0, 12}};
    uint32_t first_day = UINT32_MAX, last_day = 0;
    FOR_EACH (day, days) {
        first_day = MIN(first_day, (*day)->day);
        last_day = MAX(last_day, (*day)->day);
    }
    const Period *period = periods;
    while (period->months < 12 &&
           period_index(period, last_day) - period_index(period, first_day) >= MAX_COLUMNS)
        period++;
    uint32_t first = period_index(period, first_day);
    int count = (int)(period_index(period, last_day) - first + 1);

    GroupCounts *columns = ARENA_ARRAY(&page->arena, GroupCounts, count);
    double largest = 0;
    FOR_EACH (day, days) {
        GroupCounts *column = &columns[period_index(period, (*day)->day) - first];
        for (unsigned group = 0; group < GROUP_COUNT; group++)
            column->of[group] += (*day)->counts.of[group];
        largest = MAX(largest, total_of(column));
    }

    page_add(page,
             "<h2>Refactorings over time <small>by %s</small></h2>\n<div class=\"chart\"><svg "
             "height=\"%d\" role=\"img\" aria-label=\"Refactorings by %s\">\n",
             period->name, TIME_HEIGHT, period->name);
    const double top = add_grid(page, largest), width = MIN(0.8 / count, WIDEST_COLUMN);
    const int date_every = (count + MAX_DATES - 1) / MAX_DATES, dates = (count + date_every - 1) / date_every;
    const int narrow_every = date_every * ((dates + MAX_DATES_IF_NARROW - 1) / MAX_DATES_IF_NARROW);
    for (int i = 0; i < count; i++) {
        const double middle = (i + 0.5) / count;
        const char *label = period_label(page, period, first + (uint32_t)i);
        if (i % date_every == 0 && middle < 0.97)
            page_add(page, "<text class=\"middle%s\" x=\"%s\" y=\"%d\">%s</text>",
                     i % narrow_every ? " minor" : "", percent(page, middle), TIME_HEIGHT - 8, label);
        if (total_of(&columns[i]) <= 0)
            continue;
        page_add(page, "<g>");
        add_tooltip(page, label, &columns[i]);
        add_column(page, &columns[i], middle - width / 2, width, top);
        page_add(page, "</g>\n");
    }
    page_add(page, "</svg></div>\n");
}

static void add_bar(Page *page, const Bar *bar, double largest)
{
    page_add(page, "<a href=\"%s\"><span>%s</span><svg aria-hidden=\"true\">", bar->href, bar->label);
    add_tooltip(page, bar->label, &bar->counts);
    double before = 0;
    for (unsigned group = 0; group < GROUP_COUNT; group++) {
        if (bar->counts.of[group] > 0)
            page_add(page, "<rect class=\"g%u\" x=\"%s\" width=\"%s\" height=\"100%%\"/>", group,
                     percent(page, before / largest), percent(page, bar->counts.of[group] / largest));
        before += bar->counts.of[group];
    }
    page_add(page, "</svg><b>%s</b></a>\n", rounded(page, before));
}

void chart_bars(Page *page, BarList bars)
{
    double largest = 1;
    FOR_EACH (bar, bars)
        largest = MAX(largest, total_of(&bar->counts));
    page_add(page, "<div class=\"bars\">\n");
    FOR_EACH (bar, bars)
        add_bar(page, bar, largest);
    page_add(page, "</div>\n");
}
