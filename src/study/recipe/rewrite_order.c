#include "study/recipe/rewrite_order.h"

#include "detect/api/surface.h"
#include "report/formats/formats.h"
#include "study/recipe/rewrite_steps.h"

typedef enum TaskState {
    TASK_WAITING,
    TASK_BEGUN, /* it waits for those whose input it would feed */
    TASK_PARKED,
    TASK_DONE,
} TaskState;

typedef struct RecipeTask {
    RecipeItem *item;
    ApiChange rest;
    TaskState state;
    uint32_t serial;
} RecipeTask;

typedef struct RecipeOrder {
    GString *steps;
    Arena *arena;
    Table by_input;
} RecipeOrder;

/* A method's class is left out, since a pattern also matches in subclasses, and so are its parameters. */
static uint64_t key_of(const ApiElement *element)
{
    const uint64_t class = element->kind == MEMBER_METHOD ? 0 : name_of(element->class_name).hash;
    const uint64_t name =
        element->name && element->kind != MEMBER_CONSTRUCTOR ? name_of(element->name).hash : 0;
    return hash_combine(hash_combine(element->kind, class), name);
}

static bool may_match(const ApiElement *pattern, const ApiElement *output)
{
    return pattern->parameters.count == output->parameters.count;
}

static void write_comment(GString *out, Arena *arena, const RecipeItem *item, const char *remark)
{
    terminal_line(out, "  # %s -> %s%s%s%s%s", api_element_text(arena, &item->change.element[BEFORE]),
                  api_element_text(arena, &item->change.element[AFTER]), item->evidence ? ", " : "",
                  item->evidence ? item->evidence : "", remark ? ": " : "", remark ? remark : "");
}

static void park(RecipeOrder *self, RecipeTask *task)
{
    task->rest = write_parking_step(self->steps, self->arena, &task->rest, task->serial);
    task->state = TASK_PARKED;
}

static void run_task(RecipeOrder *self, RecipeTask *task)
{
    const ApiElement *output = &task->item->change.element[AFTER];
    task->state = TASK_BEGUN;
    const PointerList rivals = table_all(&self->by_input, key_of(output));
    FOR_EACH (each, rivals) {
        RecipeTask *rival = *each;
        if (rival == task || !may_match(&rival->rest.element[BEFORE], output))
            continue;
        if (rival->state == TASK_WAITING) {
            run_task(self, rival);
        } else if (rival->state == TASK_BEGUN && output->kind != MEMBER_CONSTRUCTOR) {
            write_comment(self->steps, self->arena, rival->item, "its name is freed first");
            park(self, rival);
        }
        if (rival->state == TASK_BEGUN) {
            task->item->objection = "another constructor's step would change its calls again";
            task->state = TASK_DONE;
            return;
        }
    }
    write_comment(self->steps, self->arena, task->item,
                  steps_leave_arguments(&task->rest) ? "check the types of its arguments" : NULL);
    if (task->state != TASK_PARKED && steps_need_parking(&task->rest))
        park(self, task);
    write_steps(self->steps, self->arena, &task->rest);
    task->state = TASK_DONE;
}

/* Members go first, as their patterns name the old classes, and a nested class goes before its outer class.
 */
static int compare_tasks(const void *a, const void *b)
{
    const RecipeTask *task[2] = {a, b};
    size_t rank[2];
    for (int i = 0; i < 2; i++) {
        const ApiElement *old = &task[i]->rest.element[BEFORE];
        rank[i] = old->name ? SIZE_MAX : 0;
        for (const char *at = old->class_name; !old->name && *at; at++)
            rank[i] += *at == '.';
    }
    return rank[0] != rank[1] ? ORDER(rank[1], rank[0]) : ORDER(task[0]->serial, task[1]->serial);
}

static uint64_t namesake_key(const ApiElement *element)
{
    return hash_combine(key_of(element), name_of(element->class_name).hash);
}

/* Another change's method may have been an overload in an earlier or a later commit than this one's. */
static void add_overloads(Arena *arena, RecipeItemList items)
{
    Table by_name = {0};
    FOR_EACH (item, items)
        for (Side side = BEFORE; side <= AFTER; side++)
            table_add(&by_name, arena, namesake_key(&item->change.element[side]),
                      &item->change.element[side]);
    FOR_EACH (item, items) {
        const ApiElement *own = item->change.element;
        for (Side side = BEFORE; side <= AFTER; side++) {
            const PointerList namesakes = table_all(&by_name, namesake_key(&own[side]));
            FOR_EACH (other, namesakes)
                if (*other != &own[BEFORE] && *other != &own[AFTER] && own->name)
                    LIST_PUSH(arena, &item->change.overloads, ((const ApiElement *)*other)->parameters.count);
        }
    }
}

void write_in_order(GString *steps, GString *left_out, Arena *arena, RecipeItemList items)
{
    RecipeOrder self = {.steps = steps, .arena = arena};
    LIST(RecipeTask) tasks = {0};
    add_overloads(arena, items);
    FOR_EACH (item, items) {
        item->objection = item->objection ? item->objection : steps_objection(&item->change);
        if (!item->objection)
            LIST_PUSH(arena, &tasks,
                      (RecipeTask){item, item->change, TASK_WAITING, (uint32_t)(item - items.items)});
    }
    LIST_SORT(&tasks, compare_tasks);
    FOR_EACH (task, tasks)
        table_add(&self.by_input, arena, key_of(&task->rest.element[BEFORE]), task);
    FOR_EACH (task, tasks)
        if (task->state == TASK_WAITING)
            run_task(&self, task);
    FOR_EACH (item, items)
        if (item->objection)
            write_comment(left_out, arena, item, item->objection);
}
