/* The keys in which NRRD holds b-values and gradients, as NA-MIC defined them for 3D Slicer. */
#ifndef VF_IO_NRRD_DIFFUSION_H
#define VF_IO_NRRD_DIFFUSION_H

#include "io/common/format.h"
#include "io/common/text_header.h"

/* Whether a key is one of them, and so must be kept in the header. */
bool vf_nrrd_is_diffusion_key(const char *key);

/* Whether the header has gradients. Then its list is frames, wherever that axis lies. */
bool vf_nrrd_has_gradients(const vf_text_header *header);

/* `to_patient` takes a vector from the header's measurement frame to LPS. */
vf_status vf_nrrd_take_gradients(const vf_text_header *header, const vf_read_request *request,
                                 const vf_affine *to_patient, vf_source *source, vf_error **err);

static inline bool vf_nrrd_lists_gradients(const vf_write_request *request)
{
    return request->weightings && request->weightings->len > 0;
}

/* For a request that lists them. */
void vf_nrrd_append_gradients(GString *text, const vf_write_request *request);

#endif
