/* Replace Anonymous With Class. */
#include "detect/refactorings/families.h"

void detect_anonymous_classes(Detector *self)
{
    FOR_EACH (replaced, self->comparison->replaced_classes) {
        const char *name = class_body_text(self->arena, replaced->unit, replaced->body);
        Finding *finding = finding_add(self, REPLACE_ANONYMOUS_WITH_CLASS, "%s with %s", name,
                                       replaced->class->type->qualified.text);
        finding->before.class_name = name;
        subject_class(finding, replaced->class);
        locate_class_body(self, finding, replaced->unit, replaced->body, "anonymous class declaration");
        locate_class(self, finding, replaced->class, "added type declaration");
        FOR_EACH (method, replaced->methods)
            FOR_EACH (pair, (*method)->pairs)
                anchor_statement(self, finding, (*method)->unit[AFTER], (*pair)->statement[AFTER]);
    }
}
