#include "view/site/html/chart.h"

#include "detect/findings/refactoring_type.h"

#include <math.h>

/* Pixels. All coordinates are whole, so that no locale can put a comma in one. */
enum {
    TIME_WIDTH = 1120,
    TIME_HEIGHT = 250,
    TIME_LEFT = 56,
    TIME_TOP = 10,
    TIME_BOTTOM = 222,
    WIDEST_COLUMN = 48,
    ROOM_FOR_A_DATE = 84,
    BAR_PITCH = 24,
    BAR_HEIGHT = 15,
    LABEL_WIDTH = 224,
    VALUE_WIDTH = 64,
};

enum {
    MAX_COLUMNS = 110,
    MAX_LABEL_LENGTH = 33,
};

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
        page_add(
            page,
            "<path class=\"grid\" d=\"M%d %dH%d\"/><text class=\"axis end\" x=\"%d\" y=\"%d\">%s</text>\n",
            TIME_LEFT, y, TIME_WIDTH, TIME_LEFT - 8, y + 4, rounded(page, step * line));
    }
    return step * lines;
}

static void add_column(Page *page, const GroupCounts *counts, int x, int width, double top)
{
    double below = 0;
    int floor_y = TIME_BOTTOM;
    for (unsigned group = 0; group < GROUP_COUNT; group++) {
        below += counts->of[group];
        int y = TIME_BOTTOM - (int)ceil(below / top * (TIME_BOTTOM - TIME_TOP));
        if (y < floor_y)
            page_add(page, "<rect class=\"g%u\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", group, x, y,
                     width, floor_y - y);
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
             "<h2>Refactorings over time <small>by %s</small></h2>\n<div class=\"chart wide\"><svg "
             "viewBox=\"0 0 %d %d\" "
             "role=\"img\" aria-label=\"Refactorings by %s\">\n",
             period->name, TIME_WIDTH, TIME_HEIGHT, period->name);
    double top = add_grid(page, largest);
    int room = TIME_WIDTH - TIME_LEFT, width = CLAMP(room / count - 2, 1, WIDEST_COLUMN);
    int label_every = 1 + ROOM_FOR_A_DATE * count / room;
    for (int i = 0; i < count; i++) {
        int middle = TIME_LEFT + room * (2 * i + 1) / (2 * count);
        const char *label = period_label(page, period, first + (uint32_t)i);
        if (i % label_every == 0 && middle + ROOM_FOR_A_DATE / 2 < TIME_WIDTH)
            page_add(page, "<text class=\"axis middle\" x=\"%d\" y=\"%d\">%s</text>", middle, TIME_HEIGHT - 8,
                     label);
        if (total_of(&columns[i]) <= 0)
            continue;
        page_add(page, "<g>");
        add_tooltip(page, label, &columns[i]);
        add_column(page, &columns[i], middle - width / 2, width, top);
        page_add(page, "</g>\n");
    }
    page_add(page, "</svg></div>\n");
}

static const char *shortened(Page *page, const char *label)
{
    if (g_utf8_strlen(label, -1) <= MAX_LABEL_LENGTH)
        return label;
    int length = (int)(g_utf8_offset_to_pointer(label, MAX_LABEL_LENGTH - 1) - label);
    return arena_format(&page->arena, "%.*s…", length, label);
}

static void add_bar(Page *page, const Bar *bar, int y, double pixels_each)
{
    if (bar->href)
        page_add(page, "<a href=\"%s\">", bar->href);
    page_add(page, "<g>");
    add_tooltip(page, bar->label, &bar->counts);
    int baseline = y + BAR_HEIGHT - 3, x = LABEL_WIDTH;
    page_add(page, "<text class=\"end\" x=\"%d\" y=\"%d\">%s</text>", x - 10, baseline,
             shortened(page, bar->label));
    double before = 0;
    for (unsigned group = 0; group < GROUP_COUNT; group++) {
        before += bar->counts.of[group];
        int end = LABEL_WIDTH + (int)ceil(before * pixels_each);
        if (end > x)
            page_add(page, "<rect class=\"g%u\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", group, x, y,
                     end - x, BAR_HEIGHT);
        x = end;
    }
    page_add(page, "<text class=\"axis\" x=\"%d\" y=\"%d\">%s</text></g>", x + 6, baseline,
             rounded(page, before));
    page_add(page, bar->href ? "</a>\n" : "\n");
}

void chart_bars(Page *page, const char *description, BarList bars, int width)
{
    double largest = 1;
    FOR_EACH (bar, bars)
        largest = MAX(largest, total_of(&bar->counts));
    page_add(page, "<div class=\"chart%s\"><svg viewBox=\"0 0 %d %u\" role=\"group\" aria-label=\"%s\">\n",
             width >= TIME_WIDTH ? " wide" : "", width, bars.count * BAR_PITCH, description);
    for (uint32_t i = 0; i < bars.count; i++)
        add_bar(page, &bars.items[i], (int)i * BAR_PITCH + 4, (width - LABEL_WIDTH - VALUE_WIDTH) / largest);
    page_add(page, "</svg></div>\n");
}
