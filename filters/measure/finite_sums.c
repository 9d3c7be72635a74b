#include "filters/measure/finite_sums.h"

#include "core/private/callee.h"

vf_status vf_index_only_finite(vf_job *job, vf_image *image, vf_label_index *index)
{
    const char *expression = index->image ? "abs(a) < inf and b" : "abs(a) < inf";
    return vf_job_call_once(job, VF_BUILTIN(math), VF_IMAGES(image, index->image),
                            VF_SETTINGS({ "expr", expression }, { "type", "uint8" }),
                            &index->image);
}

vf_status vf_finite_sums(vf_job *job, vf_image *image, vf_image *mask, vf_label_sums *out)
{
    vf_label_index index;
    const vf_label_sums *sums = NULL;
    VF_TRY(vf_index_mask(job, mask, &index));
    VF_TRY(vf_sum_by_label(job, image, &index, &sums));
    if (sums->count > 0 && !(isfinite(sums->min) && isfinite(sums->max))) {
        VF_TRY(vf_index_only_finite(job, image, &index));
        VF_TRY(vf_sum_by_label(job, image, &index, &sums));
    }
    *out = *sums;
    return VF_OK;
}
