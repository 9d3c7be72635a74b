/* The slices of an image in order: by position along their normal, and repeats as volumes. */
#ifndef VF_IO_DICOM_STACK_H
#define VF_IO_DICOM_STACK_H

#include "io/common/format.h"
#include "io/formats/dicom/series/series.h"

typedef struct dicom_stack {
    GPtrArray *slices; /* borrowed dicom_slice pointers, one volume after another */
    size_t depth, volumes;
    bool placed; /* otherwise the slices have no positions, and are in file order */
} dicom_stack;

/*
 * Fails if the slices in `image` form no volume. With regrid=never, positions that repeat unequally
 * give one volume of all slices instead. Clear the stack, also after a failure.
 */
vf_status dicom_stack_build(const vf_read_request *request, const GPtrArray *image,
                            dicom_stack *stack, vf_error **err);
void dicom_stack_clear(dicom_stack *stack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(dicom_stack, dicom_stack_clear)

const dicom_slice *dicom_stack_slice(const dicom_stack *stack, size_t volume, size_t index);

/* Where slice `index` lies from the first, in mm along the axes of the first. */
vec3 dicom_stack_offset(const dicom_stack *stack, size_t index);

#endif
