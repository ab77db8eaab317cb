/* Undoes Extract Superclass and Extract Interface in a class's header: a supertype that only this side has
 * gives way to its own supertypes. Its members are checked as any others that moved or are new. */
#include "check/form.h"

enum {
    DEEPEST_SUPERTYPE = 8
};

bool is_plain_class(const Type *type)
{
    return !member_syntax(&type->header)->has_error && !has_telling_annotation(&type->header) &&
           (type->kind == TYPE_CLASS || type->kind == TYPE_INTERFACE);
}

/* What a generic one passes on to its supertypes would have to be substituted. */
static const Member *lone_header(const Rewriter *self, const Form *supertype)
{
    const Form *name = supertype->role == ROLE_SUPERTYPE ? form_part(supertype, ROLE_TYPE_ARGUMENT) : NULL;
    const Class *class =
        name && name->referent->type ? project_class(self->project, name->referent->type) : NULL;
    if (!class || class->partner || !is_plain_class(class->type))
        return NULL;
    const Declaration *header = member_syntax(&class->type->header);
    return header->type_parameters.count && (header->superclass || header->interfaces.count)
               ? NULL
               : &class->type->header;
}

static void add_supertype(Rewriter *self, FormList *out, Form *supertype, uint32_t depth)
{
    const Member *header =
        depth < DEEPEST_SUPERTYPE && !self->budget->exhausted ? lone_header(self, supertype) : NULL;
    if (!header) {
        LIST_PUSH(self->arena, out, supertype);
        return;
    }
    LIST_PUSH(self->arena, &self->substituted, header);
    const Form *declaration = form_of_member(self, header);
    FOR_EACH (part, declaration->parts)
        if ((*part)->role == ROLE_SUPERTYPE)
            add_supertype(self, out, *part, depth + 1);
}

void dissolve_supertypes(Rewriter *self, Form *declaration)
{
    FormList parts = {0};
    FOR_EACH (part, declaration->parts)
        add_supertype(self, &parts, *part, 0);
    declaration->parts = parts;
}
