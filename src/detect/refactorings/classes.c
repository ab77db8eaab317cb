#include "detect/refactorings/families.h"

#include <glib.h>

static void locate_both(Detector *self, Finding *finding, const Class *before, const char *old_role,
                        const char *new_role)
{
    subject_class(finding, before);
    subject_class(finding, before->partner);
    locate_class(self, finding, before, old_role);
    locate_class(self, finding, before->partner, new_role);
}

static Name container_of(const Class *class)
{
    return class->outer ? class->outer->type->qualified : class->type->file->package;
}

/* A nested class that goes along with its outer class has not moved. */
static bool has_moved(const Class *before, const Class *after)
{
    if (before->outer || after->outer)
        return !before->outer || !after->outer || before->outer->partner != after->outer;
    return !keeps_package(before->type->file, after->type->file);
}

static void detect_name(Detector *self, const Class *before, const Class *after)
{
    /* Where the file's name is part of the package, a module moves as its classes do. */
    const bool renamed =
        !name_equal(before->type->name, after->type->name) &&
        !(before->type->kind == TYPE_MODULE && before->type->file->language->package_of_path);
    const char *old = before->type->qualified.text;
    const char *new = after->type->qualified.text;
    const char *original = "original type declaration";
    if (renamed && (has_moved(before, after) || !name_equal(container_of(before), container_of(after))))
        locate_both(self, finding_add(self, MOVE_AND_RENAME_CLASS, "%s moved and renamed to %s", old, new),
                    before, original, "moved and renamed type declaration");
    else if (has_moved(before, after) && !name_equal(before->type->qualified, after->type->qualified))
        locate_both(self, finding_add(self, MOVE_CLASS, "%s moved to %s", old, new), before, original,
                    "moved type declaration");
    else if (renamed)
        locate_both(self, finding_add(self, RENAME_CLASS, "%s renamed to %s", old, new), before, original,
                    "renamed type declaration");
}

static void detect_kind(Detector *self, const Class *before, const Class *after)
{
    static const char *const kinds[] = {
        [TYPE_CLASS] = "class",   [TYPE_INTERFACE] = "interface",   [TYPE_ENUM] = "enum",
        [TYPE_RECORD] = "record", [TYPE_ANNOTATION] = "annotation", [TYPE_OBJECT] = "object",
        [TYPE_MODULE] = "class",
    };
    if (g_str_equal(kinds[before->type->kind], kinds[after->type->kind]))
        return;
    Finding *finding =
        finding_add(self, CHANGE_TYPE_DECLARATION_KIND, "%s to %s in type %s", kinds[before->type->kind],
                    kinds[after->type->kind], after->type->qualified.text);
    locate_both(self, finding, before, "original class declaration",
                "class declaration with changed type declaration kind");
}

void detect_classes(Detector *self)
{
    FOR_EACH (class, self->comparison->classes[BEFORE]) {
        /* A module that holds nothing but classes goes where they go. */
        if (!(*class)->partner || ((*class)->type->kind == TYPE_MODULE && !(*class)->units.count))
            continue;
        detect_name(self, *class, (*class)->partner);
        detect_kind(self, *class, (*class)->partner);
    }
}
