/* NGFF's attribute "image-label", whose lists give labels their colours and other properties. */
#ifndef VF_IO_ZARR_IMAGE_LABEL_H
#define VF_IO_ZARR_IMAGE_LABEL_H

#include "io/formats/zarr/node.h"

/* The attribute may be NULL. */
void zarr_take_image_label(const json_t *attribute, const vf_read_request *request,
                           vf_source *source);

/* Adds the set to "image-label" among the attributes that we write, and its checksum to our own. */
void zarr_add_label_set(json_t *attributes, const vf_label_set *set);

/* Whether the node's "image-label" is as we wrote it, so that it holds nobody else's work. */
bool zarr_has_own_label_set(const zarr_node *node);

#endif
