/*
 * The header keys with which 3D Slicer describes segments, such as Segment0_Name. MetaImage gets
 * them too, since ITK carries such keys between it and NRRD.
 */
#ifndef VF_IO_SEGMENT_KEYS_H
#define VF_IO_SEGMENT_KEYS_H

#include "io/common/format.h"
#include "io/common/text_header.h"

/* Whether the header has any of them. */
bool vf_has_segment_keys(const vf_text_header *header);

/* Whether they put a segment in another layer than the first. */
bool vf_segment_keys_have_layers(const vf_text_header *header);

/* Gives an opened source its label set. Segments that share a value get new ones, in its voxels. */
vf_status vf_source_take_segment_keys(vf_source *source, const vf_text_header *header,
                                      const vf_read_request *request, vf_error **err);

typedef void vf_append_key_fn(GString *text, const char *key, const char *value);

/* Appends each key of the set, which may be NULL. */
void vf_append_segment_keys(GString *text, const vf_label_set *set, const vf_grid *grid,
                            vf_append_key_fn *append);

#endif
