/* Charts of refactorings. Widths are percentages, so a chart fits any screen and its text keeps its size.
 * Colours come from the style sheet, one for each group of families. */
#pragma once

#include "view/site/html/html.h"

enum {
    GROUP_COUNT = 6
};

/* From 0, for the name of a refactoring type. */
unsigned chart_group(const char *type);

typedef struct GroupCounts {
    double of[GROUP_COUNT];
} GroupCounts;

typedef struct DayCounts {
    uint32_t day; /* as g_date_get_julian counts */
    GroupCounts counts;
} DayCounts;

/* A day may be there more than once. */
typedef LIST(DayCounts *) DayList;

typedef struct Bar {
    const char *label;
    const char *href;
    GroupCounts counts;
} Bar;

typedef LIST(Bar) BarList;

void chart_legend(Page *page);
/* Stacked columns by day, week, month, quarter or year, whichever suits the span. `days` is not empty. */
void chart_over_time(Page *page, DayList days);
void chart_bars(Page *page, BarList bars);
