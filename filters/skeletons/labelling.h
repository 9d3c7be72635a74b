/* Connected components of a mask, found by joining its runs of set bits. */
#ifndef VF_FILTERS_LABELLING_H
#define VF_FILTERS_LABELLING_H

#include "filters/skeletons/labelling_whole.h"
#include "filters/skeletons/labelwise.h"

/* A filter's `connectivity` key, an int64_t. */
#define VF_CONNECTIVITY_PARAM(args)                                                                \
    {                                                                                              \
        VF_PARAM(INTEGER, args, connectivity),                                                     \
            .def = "6", .min = 4, .max = 26,                                                       \
            .help = "Neighbours that join: 6, 18 or 26; in 2D, 4 or 8"                             \
    }

/* For `check`, for `plan`, and for the plan of a filter that labels, with its scratch memory. */
vf_status vf_check_connectivity(vf_plan *plan, int64_t connectivity);
vf_status vf_plan_connectivity(vf_plan *plan, int64_t connectivity);
vf_status vf_plan_labelling(vf_plan *plan, int64_t connectivity);
vf_neighbours vf_neighbours_of(int64_t connectivity);

/* Of the voxels that are not zero, or with `invert` of those that are. */
vf_status vf_label_components(vf_job *job, vf_image *mask, bool invert, vf_neighbours neighbours,
                              vf_labelling *out);

/* The same for a mask or for each label. `invert` says how the subject's bits were made. */
vf_status vf_label_subject(vf_job *job, const vf_subject *subject, bool invert,
                           vf_neighbours neighbours, vf_labelling *out);

/* If the subject had labels: that of each component, as a uint32. The job owns them. */
vf_status vf_component_labels(vf_job *job, const vf_labelling *labelling, const uint32_t **labels);

/* A uint32 per component: its place by falling size, from 1, or 0 below `least_voxels`. */
vf_status vf_labelling_ranks(vf_job *job, const vf_labelling *labelling, int64_t least_voxels,
                             vf_buffer **ranks);

/* The same for any sizes; equal ones keep their order. */
vf_status vf_rank_sizes(vf_job *job, const uint64_t *sizes, int64_t count, int64_t least_voxels,
                        vf_buffer **ranks);

/* A uint32 per component: 1 if it touches the border. Flat axes and those of one voxel have none.
 */
vf_status vf_labelling_borders(vf_job *job, const vf_labelling *labelling, vf_buffer **touches);

/* Each component's voxels get its uint32 of `values`, and others 0; then all are XORed with `flip`.
 */
vf_status vf_labelling_paint(vf_job *job, const vf_labelling *labelling, vf_buffer *values,
                             uint32_t flip, vf_image *out);

/* Fills `out` with a mask of the components of `mask` that hold one of the `seeds`. */
vf_status vf_keep_seeded(vf_job *job, vf_image *mask, const vf_bits *seeds,
                         vf_neighbours neighbours, vf_image *out);

/* The same for a job in parts, whose seeds are a mask. */
vf_status vf_keep_seeded_in_slabs(vf_job *job, vf_image *mask, vf_image *seeds,
                                  vf_neighbours neighbours, vf_image *out);

#endif
