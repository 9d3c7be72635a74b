/* A folder of a Zarr store, which is an array or a group, and its JSON metadata. */
#ifndef VF_IO_ZARR_NODE_H
#define VF_IO_ZARR_NODE_H

#include "io/common/format.h"
#include "io/formats/zarr/store.h"

typedef struct zarr_node {
    zarr_archive *archive; /* NULL on the disk */
    char *folder;
    int version;        /* of Zarr: 2 or 3 */
    char *array_file;   /* NULL for a group */
    json_t *array;      /* what that file holds */
    json_t *attributes; /* may be NULL */
} zarr_node;

/* The caller clears the node, also after a failure. */
vf_status zarr_node_load(zarr_archive *archive, const char *folder, zarr_node *node,
                         vf_error **err);

void zarr_node_clear(zarr_node *node);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(zarr_node, zarr_node_clear)

/* An attribute that NGFF defines, wherever its version keeps it. NULL if absent. */
json_t *zarr_ome_attribute(const zarr_node *node, const char *key);

/* The text under a key, or else `absent`. */
const char *zarr_text(const json_t *object, const char *key, const char *absent);

/* Whether the value is a list of just so many finite numbers. */
bool zarr_numbers(const json_t *list, int count, double *numbers);

#endif
