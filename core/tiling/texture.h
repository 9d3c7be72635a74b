/* Counts of how an image's values lie next to one another. 0 and "no data" are the background. */
#ifndef VF_CORE_TEXTURE_H
#define VF_CORE_TEXTURE_H

#include "core/tiling/probes.h"

#include <glib.h>

/* Pairs of neighbours, of which at least one is no background. */
typedef struct vf_pairs {
    int64_t equal, unequal, at_background;
} vf_pairs;

/* No count depends on the order of the probes. */
typedef struct vf_texture {
    bool has_zero;
    bool has_measurement; /* values that no labels have */
    double no_data;       /* the one value far below 0, or 0 */
    vf_pairs along[3];

    /* The rest is counted within slices, once rows and columns that repeat have been dropped. */
    vf_pairs thinned;
    double steps;      /* the sum of the differences between unequal neighbours */
    int64_t pieces;    /* about the connected regions of each slice of each probe */
    int64_t sightings; /* the different values of each of those slices */
    int64_t slices;
    vf_pairs around;    /* also along diagonals and between slices; none at the background */
    GHashTable *values; /* without the background */
    GHashTable *contacts;
} vf_texture;

vf_texture vf_texture_new(void);
void vf_texture_clear(vf_texture *texture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_texture, vf_texture_clear)

/* The first fills in the fields up to `along`, which is quick, and the second the rest. */
void vf_texture_add_pairs(vf_texture *texture, const vf_probe *probe);
void vf_texture_add_regions(vf_texture *texture, const vf_probe *probe);

typedef struct vf_value_summary {
    double count, range;
    double least_gap; /* between two values, or a value and the background */
    double commonest;
    double commonest_share, greatest_share; /* of the voxels that are no background */
    double chance;                          /* that any two of those voxels differ */
    double
        rise; /* how much further from 0 the values next to the background are than the nearest */
    double contacts;    /* pairs of values that touch, for each value */
    double touching[2]; /* the shares that touch the next greater value, and the one after */
} vf_value_summary;

/* The texture must have a value. */
vf_value_summary vf_texture_summary(const vf_texture *texture);

#endif
