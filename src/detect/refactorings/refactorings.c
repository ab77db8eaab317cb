#include "detect/refactorings/refactorings.h"

#include "detect/refactorings/families.h"

Detector *run_detectors(Comparison *comparison)
{
    static void (*const families[])(Detector *) = {
        detect_packages,      detect_hierarchies,       detect_anonymous_classes,
        detect_encapsulation, detect_moved_annotations, detect_classes,
        detect_methods,       detect_attributes,        detect_signatures,
        detect_variables,     detect_modifiers,         detect_statements,
        detect_groups,        detect_moved_code,
    };
    Detector *self = ARENA_NEW(comparison->arena, Detector);
    *self = (Detector){.arena = comparison->arena, .comparison = comparison};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        families[i](self);
    return self;
}
