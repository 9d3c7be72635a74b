#include "filters/skeletons/labelling.h"

#include "filters/skeletons/labelling_slabs.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

vf_neighbours vf_neighbours_of(int64_t connectivity)
{
    return (vf_neighbours){ connectivity <= 6 ? 1 : connectivity <= 18 ? 2 : 3, -1 };
}

vf_status vf_check_connectivity(vf_plan *plan, int64_t connectivity)
{
    if (connectivity == 4 || connectivity == 8 || connectivity == 6 || connectivity == 18 ||
        connectivity == 26)
        return VF_OK;
    return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                   "connectivity must be 6, 18 or 26, or in 2D 4 or 8, not %d", (int)connectivity);
}

vf_status vf_plan_connectivity(vf_plan *plan, int64_t connectivity)
{
    const int64_t *size = vf_plan_input(plan, 0)->grid.size;
    if ((connectivity == 4 || connectivity == 8) && size[0] > 1 && size[1] > 1 && size[2] > 1)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "connectivity=%d is for 2D images; use 6, 18 or 26", (int)connectivity);
    return VF_OK;
}

vf_status vf_plan_labelling(vf_plan *plan, int64_t connectivity)
{
    VF_TRY(vf_plan_connectivity(plan, connectivity));
    /* Bits and their run counts, and two numbers for a run of, typically, eight voxels. */
    vf_plan_scratch(plan, 1.25);
    return VF_OK;
}

vf_status vf_label_components(vf_job *job, vf_image *mask, bool invert, vf_neighbours neighbours,
                              vf_labelling *out)
{
    *out = (vf_labelling){ .neighbours = neighbours };
    if (vf_job_is_in_parts(job))
        return vf_label_slabs(job, mask, invert, NULL, out);
    return vf_label_whole(job, mask, invert, out);
}

vf_status vf_label_subject(vf_job *job, const vf_subject *subject, bool invert,
                           vf_neighbours neighbours, vf_labelling *out)
{
    vf_image *image = subject->labels ? subject->labels : vf_job_input(job, 0);
    *out = (vf_labelling){ subject->bits, neighbours, .splits_labels = subject->labels != NULL };
    if (vf_job_is_in_parts(job))
        return vf_label_slabs(job, image, invert, NULL, out);
    return vf_label_packed(job, image, out);
}

vf_status vf_component_labels(vf_job *job, const vf_labelling *labelling, const uint32_t **labels)
{
    if (!labelling->slabs)
        return vf_whole_component_labels(job, labelling, labels);
    *labels = labelling->slabs->labels;
    return VF_OK;
}

/* A radix sort, which is stable: equal sizes stay in the order of their first voxels. */
static const uint32_t *by_falling_size(const uint64_t *sizes, int64_t count, uint32_t *order,
                                       uint32_t *spare)
{
    uint64_t largest = 0;
    for (int64_t i = 0; i < count; i++) {
        order[i] = (uint32_t)i;
        largest = MAX(largest, sizes[i]);
    }
    for (int shift = 0; largest >> shift; shift += DIGIT_BITS) {
        uint32_t next[DIGITS + 1] = { 0 };
        for (int64_t i = 0; i < count; i++)
            next[(~sizes[i] >> shift) % DIGITS + 1]++;
        for (int digit = 0; digit < DIGITS; digit++)
            next[digit + 1] += next[digit];
        for (int64_t i = 0; i < count; i++)
            spare[next[(~sizes[order[i]] >> shift) % DIGITS]++] = order[i];
        uint32_t *sorted = spare;
        spare = order;
        order = sorted;
    }
    return order;
}

vf_status vf_rank_sizes(vf_job *job, const uint64_t *sizes, int64_t count, int64_t least_voxels,
                        vf_buffer **ranks)
{
    uint32_t *room = NULL, *rank = NULL;
    *ranks = vf_job_scratch(job, count * sizeof(uint32_t));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, 2 * count * sizeof(uint32_t)), (void **)&room));
    VF_TRY(vf_job_write(job, *ranks, (void **)&rank));
    const uint32_t *order = by_falling_size(sizes, count, room, room + count);
    for (int64_t place = 0; place < count; place++)
        rank[order[place]] = (int64_t)sizes[order[place]] >= least_voxels ? (uint32_t)place + 1 : 0;
    return VF_OK;
}

vf_status vf_labelling_ranks(vf_job *job, const vf_labelling *labelling, int64_t least_voxels,
                             vf_buffer **ranks)
{
    const uint64_t *sizes = labelling->slabs ? labelling->slabs->sizes : NULL;
    if (!labelling->slabs)
        VF_TRY(vf_labelling_sizes(job, labelling, VF_NO_ENDS, &sizes));
    return vf_rank_sizes(job, sizes, labelling->count, least_voxels, ranks);
}

vf_status vf_labelling_borders(vf_job *job, const vf_labelling *labelling, vf_buffer **touches)
{
    if (!labelling->slabs)
        return vf_labelling_mark(job, labelling, VF_NO_ENDS, NULL, touches);
    *touches = labelling->slabs->touches;
    return VF_OK;
}

vf_status vf_keep_seeded(vf_job *job, vf_image *mask, const vf_bits *seeds,
                         vf_neighbours neighbours, vf_image *out)
{
    vf_labelling labelling;
    vf_buffer *is_seeded = NULL;
    VF_TRY(vf_label_components(job, mask, false, neighbours, &labelling));
    VF_TRY(vf_labelling_mark(job, &labelling, VF_NO_ENDS, seeds->words, &is_seeded));
    return vf_labelling_paint(job, &labelling, is_seeded, 0, out);
}

vf_status vf_keep_seeded_in_slabs(vf_job *job, vf_image *mask, vf_image *seeds,
                                  vf_neighbours neighbours, vf_image *out)
{
    vf_labelling labelling = { .neighbours = neighbours };
    VF_TRY(vf_label_slabs(job, mask, false, seeds, &labelling));
    return vf_paint_slabs(job, &labelling, labelling.slabs->touches, 0, out);
}

vf_status vf_labelling_paint(vf_job *job, const vf_labelling *labelling, vf_buffer *values,
                             uint32_t flip, vf_image *out)
{
    if (labelling->slabs)
        return vf_paint_slabs(job, labelling, values, flip, out);
    return vf_paint_whole(job, labelling, values, flip, out);
}
