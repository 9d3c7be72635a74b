/* Reductions whose results stay on the device. */
#include "core/base/sized.h"
#include "filters/skeletons/operands.h"
#include "filters/skeletons/reduction.h"
#include "reduce.cl.h"
#include "weaving.cl.h"

static vf_status check(vf_job *job, const vf_reduction *r)
{
    vf_error **err = vf_job_error(job);
    if (r->b && !vf_have_one_size(r->a, r->b))
        return vf_fail(err, VF_EDATA, "the two images of a reduction must have one size");
    int components =
        MAX(vf_image_shape(r->a)->components, r->b ? vf_image_shape(r->b)->components : 0);
    if (components > VF_MAX_TERMS)
        return vf_fail(err, VF_EDATA, "a reduction takes up to %d components, not %d", VF_MAX_TERMS,
                       components);
    if (r->terms < 1 || r->terms > VF_MAX_TERMS || (unsigned)r->fold > VF_FOLD_GREATEST)
        return vf_fail(err, VF_EUSAGE, "a reduction needs a vf_fold, and up to %d terms",
                       VF_MAX_TERMS);
    if (!vf_buffer_has_room(r->results, r->terms * sizeof(float)))
        return vf_fail(err, VF_EUSAGE, "the results of a reduction need room for %d floats",
                       r->terms);
    return VF_OK;
}

static vf_program *reduce_program(vf_job *job, const vf_reduction *r)
{
    const vf_shape *a = vf_image_shape(r->a), *b = r->b ? vf_image_shape(r->b) : NULL;
    int lanes = vf_job_is_gpu(job) ? 1 : 16;
    vf_program *program = r->source ? vf_job_program(job, lanes) : vf_job_own_program(job, lanes);
    vf_program_define_type(program, "VF_A", a->type);
    vf_program_define_type(program, "VF_B", b ? b->type : VF_F32);
    vf_program_define(program, "VF_A_COMPONENTS", a->components);
    vf_program_define(program, "VF_B_COMPONENTS", b ? b->components : 0);
    vf_program_define(program, "VF_TERMS", r->terms);
    vf_program_define(program, "VF_FOLD", r->fold);
    vf_program_define(program, "VF_FOLD_SUM", VF_FOLD_SUM);
    vf_program_define(program, "VF_FOLD_LEAST", VF_FOLD_LEAST);
    vf_program_define(program, "VF_MEASURES_COMPONENTS", !r->source);
    vf_program_allow_smaller_groups(program);
    vf_program_add(program, weaving_cl);
    vf_program_add(program, reduce_cl);
    if (r->source) {
        vf_program_add(program, "#line 1 \"measure\"\n");
        vf_program_add(program, r->source);
    }
    return program;
}

vf_status vf_job_reduce(vf_job *job, const vf_reduction *reduction)
{
    vf_reduction r;
    VF_TRY(vf_sized_copy(&r, sizeof r, reduction, "VF_REDUCTION", vf_job_error(job)));
    if (!r.a || !r.results)
        return vf_fail(vf_job_error(job), VF_EUSAGE, "a reduction needs `a` and `results`");
    r.terms = !r.source ? vf_image_shape(r.a)->components : r.terms ? r.terms : 1;
    VF_TRY(check(job, &r));
    vf_program *program = reduce_program(job, &r);
    bool continues = false;
    VF_FOR_EACH_PART(part, job, r.a, r.b) {
        int64_t count = vf_grid_voxels(&vf_image_shape(vf_job_input(part, 0))->grid);
        vf_range range = vf_reduction_range(job, program, count);
        vf_buffer *partial = vf_job_scratch(part, range.groups[0] * r.terms * sizeof(float));
        VF_TRY(VF_LAUNCH(program, "fold_voxels", range, VF_IMAGE_IN(vf_job_input(part, 0)),
                         VF_IMAGE_IN(vf_job_input(part, 1)), VF_LONG(count), VF_IN(r.params),
                         VF_OUT(partial)));
        VF_TRY(VF_LAUNCH(program, "fold_groups", vf_program_spans(program, 1), VF_IN(partial),
                         VF_INT(range.groups[0]), VF_INT(continues), VF_INOUT(r.results)));
        continues = true;
    }
    return VF_OK;
}
