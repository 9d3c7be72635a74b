/* What all of ITK's transform files hold: entries with a class and two lists of parameters. */
#ifndef VF_IO_TRANSFORM_ITK_ENTRY_H
#define VF_IO_TRANSFORM_ITK_ENTRY_H

#include "io/formats/transform/numbers.h"

#define VF_ITK_COMPOSITE "CompositeTransform"
#define VF_ITK_FIELD "DisplacementFieldTransform"
#define VF_ITK_BSPLINE "BSplineTransform"
#define VF_ITK_THIN_PLATE "ThinPlateSplineKernelTransform"
/* 3D Slicer puts this before a class's name to mean the inverse of what the parameters say. */
#define VF_SLICER_INVERSE "Inverse"

typedef struct vf_itk_entry {
    char class_name[80]; /* such as "AffineTransform" */
    int dims;
    vf_number_list parameters, fixed;
} vf_itk_entry;

/* An empty array of entries, which owns their numbers. */
GArray *vf_itk_entries_new(void);

/* It stays valid until the next is added. */
vf_itk_entry *vf_itk_entries_add(GArray *entries, const char *class_name, int dims);

/* Adds an entry for a file's type name, such as AffineTransform_double_3_3. */
vf_status vf_itk_entries_add_named(GArray *entries, const char *type_name, vf_error **err);

/* NULL if there is none. */
vf_itk_entry *vf_itk_entries_last(GArray *entries);

/* Free it with g_free. */
char *vf_itk_type_name(const vf_itk_entry *entry);

bool vf_itk_is_composite(const vf_itk_entry *entry);

/* Also one of the variants that only differ while ITK optimises them, or Slicer's inverse. */
bool vf_itk_is_field(const vf_itk_entry *entry);

#endif
