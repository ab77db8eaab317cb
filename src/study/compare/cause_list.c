#include "study/compare/cause_list.h"

#include "study/runs/runs.h"

enum {
    MOST_CAUSES = 20
};

void cause_list_rank(CauseList *self, Arena *arena, Cause cause)
{
    if (cause.count == 0 || (self->count == MOST_CAUSES && cause.count <= self->items[self->count - 1].count))
        return;
    cause =
        (Cause){text_copy(arena, cause.sha),    text_copy(arena, cause.message), text_copy(arena, cause.url),
                text_copy(arena, cause.before), text_copy(arena, cause.after),   cause.count};
    self->count -= self->count == MOST_CAUSES;
    LIST_PUSH(arena, self, cause);
    for (uint32_t i = self->count - 1; i > 0 && self->items[i - 1].count < cause.count; i--) {
        self->items[i] = self->items[i - 1];
        self->items[i - 1] = cause;
    }
}
