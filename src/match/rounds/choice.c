/* Chooses among rivals that share sides. The best go first. Then two pairs exchange their partners, or one
 * pair gives way to two, wherever that explains more. */
#include "match/rounds/rounds.h"

#include <glib.h>

enum {
    MOST_OPTIONS = 8 /* that one side tries in an exchange */
};

/* A class or a member that rivals compete for. */
typedef struct Seat {
    const Rival *holder;
    LIST(const Rival *) options; /* best first */
} Seat;

typedef struct Choice {
    Table seats;
    int floor;
} Choice;

static Seat *seat_of(const Choice *self, const Rival *rival, Side side)
{
    return table_first(&self->seats, pointer_key(rival->of[side]));
}

static void take(const Choice *self, const Rival *rival)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        seat_of(self, rival, side)->holder = rival;
}

/* Squared, lest two doubtful pairs outweigh a sure one. */
static int worth(const Choice *self, const Rival *rival)
{
    const int margin = rival ? MAX(0, rival->score - self->floor) : 0;
    return margin * margin;
}

/* `held` gives its old side to `a` and its new side to `b`. Their other sides must be free, or one pair. */
static bool exchange(const Choice *self, const Rival *held, const Rival *a, const Rival *b)
{
    const Rival *displaced = seat_of(self, a, AFTER)->holder;
    if (a == held || b == held || displaced != seat_of(self, b, BEFORE)->holder ||
        worth(self, a) + worth(self, b) <= worth(self, held) + worth(self, displaced))
        return false;
    take(self, a);
    take(self, b);
    return true;
}

static void repair(const Choice *self, const Rival *held)
{
    const Seat *old = seat_of(self, held, BEFORE);
    const Seat *new = seat_of(self, held, AFTER);
    FOR_EACH (a, old->options)
        FOR_EACH (b, new->options)
            if (exchange(self, held, *a, *b))
                return;
}

RivalList rivals_choose(Arena *arena, RivalList rivals, int floor)
{
    Arena scratch = {0};
    Choice self = {.floor = floor};
    rivals_sort(&rivals);
    FOR_EACH (rival, rivals) {
        for (Side side = BEFORE; side <= AFTER; side++) {
            if (!seat_of(&self, rival, side))
                table_add(&self.seats, &scratch, pointer_key(rival->of[side]), ARENA_NEW(&scratch, Seat));
            Seat *seat = seat_of(&self, rival, side);
            if (seat->options.count < MOST_OPTIONS)
                LIST_PUSH(&scratch, &seat->options, rival);
        }
        if (!seat_of(&self, rival, BEFORE)->holder && !seat_of(&self, rival, AFTER)->holder)
            take(&self, rival);
    }
    FOR_EACH (rival, rivals)
        if (seat_of(&self, rival, BEFORE)->holder == rival)
            repair(&self, rival);
    RivalList chosen = {0};
    FOR_EACH (rival, rivals)
        if (seat_of(&self, rival, BEFORE)->holder == rival)
            LIST_PUSH(arena, &chosen, *rival);
    arena_release(&scratch);
    return chosen;
}
