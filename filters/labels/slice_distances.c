#include "filters/labels/slice_distances.h"

#include "filters/skeletons/distance_map.h"

double vf_half_pixel(const vf_slicing *slicing)
{
    double finest =
        fmin(slicing->step[(slicing->axis + 1) % 3], slicing->step[(slicing->axis + 2) % 3]);
    return isfinite(finest) ? finest / 2 : 0;
}

vf_status vf_slice_distances(vf_job *job, vf_image *labels, const vf_label_box *box,
                             const vf_slicing *slicing, vf_image *out[2])
{
    vf_slicing flat = *slicing;
    flat.step[flat.axis] = INFINITY;
    for (int invert = 0; invert < 2; invert++) {
        vf_bits sites;
        VF_TRY(vf_box_bits(job, labels, box, invert, &sites));
        VF_TRY(vf_box_image(job, labels, box, &out[invert]));
        VF_TRY(vf_distance_map(job, &sites, flat.step, flat.horizon, out[invert]));
    }
    return VF_OK;
}
