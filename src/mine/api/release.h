/* The public API of one snapshot. */
#pragma once

#include "base/table.h"
#include "detect/api/surface.h"
#include "source/snapshot.h"

typedef struct Export Export;
typedef LIST(Export *) ExportList;

/* An exposed class, or an exposed member of one. */
struct Export {
    ApiDeclaration declaration;
    Export *owner;          /* NULL for a class */
    ExportList members;     /* of a class */
    const SourceFile *file; /* of a class: it declares the class, or offers one from elsewhere */
    const char *title;      /* of a class: what users call it */
    uint64_t import_key;    /* of a class: see api_import_key */
    bool is_extensible;     /* a class that code outside the project can extend or implement */
    bool has_heirs;         /* it is extensible, or one of its exposed subclasses is */
    Export *successor;      /* of an old element, once that is known */
    Export *forerunner;     /* the first old element that this one succeeds */
};

typedef struct Release {
    Arena *arena;
    FileSet *files;
    Resolver *resolver;
    ExportList classes; /* by path, each after its outer class; then those under an alias */
    Table by_name;      /* classes; several modules may have one name */
    Table by_import;    /* classes, by their import_key */
    Table by_place;     /* classes and written members, as element_place gives it */
    Table by_signature; /* members: see release_member */
    Table modules;      /* files, by their module_path */
    ApiTypeAliasList aliases;
    Table aliases_by_name;
    NoteList flaws; /* the files whose API is not known in full */
} Release;

/* Call release_free after a failure too. */
bool release_read(Release *out, Arena *arena, SourceReader *reader, Snapshot *snapshot,
                  const PathFilter *filter, Error *error);
void release_free(Release *self);
/* Adds the modules and classes of `earlier` that users can still import, though nothing says that they may.
 */
void release_keep_names(Release *self, const Release *earlier);
/* What users now get for a class of an earlier release, or for a member of its module. */
ApiBinding release_binding(const Release *self, const Export *old);
/* The member of `class` that has the name and parameters of `like`; or NULL. Of several, it is the one with
 * that `linked_name`. */
Export *release_member(const Release *self, const Export *class, const ApiElement *like,
                       const char *linked_name);

/* An abstract member of the class that code outside the project cannot see, and so not implement; or NULL. */
const Member *hidden_duty(const Release *self, const Type *type);

static inline MeaningList supertypes_of(const Release *self, const Type *type)
{
    return type_supertypes(self->resolver, type)->all;
}

static inline const Type *export_type(const Export *self)
{
    return (self->owner ? self->owner : self)->declaration.member->owner;
}
