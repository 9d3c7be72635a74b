#include "io/nodes/transform_files.h"

#include "core/job/plan_extras.h"
#include "io/common/plan_warnings.h"
#include "io/formats/formats.h"
#include "io/formats/transform/description.h"
#include "io/formats/transform/field_file.h"
#include "io/formats/transform/transform_output.h"

/* The fixed image is the input `like`, and the moving one follows it. */
enum { READ_LIKE = 0, WRITE_LIKE = 1 };

static bool is_file(const vf_read_args *args)
{
    return vf_is_transform_name(args->path) || args->convention >= 0 || args->inverse;
}

static vf_status open_file(const vf_read_args *args, const vf_warnings *warnings,
                           vf_transform_file **out, vf_error **err)
{
    return vf_transform_file_open(args->path, (vf_convention)MAX(args->convention, 0),
                                  args->inverse, warnings, out, err);
}

static vf_status plan_read(vf_plan *plan, const vf_read_args *args)
{
    vf_warnings warnings = vf_plan_warnings(plan);
    vf_transform_file *file = NULL;
    VF_TRY(open_file(args, &warnings, &file, vf_plan_error(plan)));
    vf_plan_set_state(plan, file, (vf_release_fn *)vf_transform_file_free);
    vf_plan_set_files(plan, vf_transform_file_parts(file));
    vf_plan_emit_frames(plan, (vf_frames){ vf_transform_file_frames(file) });

    /* Refuses a file that lacks something before any work is done. */
    vf_registered images[2] = { 0 };
    for (int side = VF_FIXED; side <= VF_MOVING; side++) {
        const vf_shape *shape = vf_plan_input(plan, READ_LIKE + side);
        images[side].grid = shape ? &shape->grid : NULL;
    }
    VF_AUTO(vf_transform) first = NULL;
    return vf_transform_file_get(file, 0, images, &first, vf_plan_error(plan));
}

static vf_status read_transform(vf_job *job, const vf_read_args *args G_GNUC_UNUSED)
{
    vf_space spaces[2];
    vf_registered images[2] = {
        vf_registered_image(vf_job_input(job, READ_LIKE + VF_FIXED), &spaces[VF_FIXED]),
        vf_registered_image(vf_job_input(job, READ_LIKE + VF_MOVING), &spaces[VF_MOVING])
    };
    VF_AUTO(vf_transform) transform = NULL;
    VF_TRY(vf_transform_file_get(vf_plan_state(vf_job_plan(job)), vf_job_frame(job), images,
                                 &transform, vf_job_error(job)));
    vf_job_set_output_value(job, 0, (vf_value){ VF_TRANSFORM, .transform = transform });
    return VF_OK;
}

static vf_status describe(const vf_read_args *args, const vf_warnings *warnings, json_t **out,
                          vf_error **err)
{
    VF_AUTO(vf_transform_file) file = NULL;
    VF_TRY(open_file(args, warnings, &file, err));
    *out = vf_transform_file_describe(file);
    return VF_OK;
}

static bool takes_name(const char *path)
{
    return vf_is_transform_name(path) || vf_is_field_name(path);
}

static vf_status check_write(vf_plan *plan, const vf_write_args *args)
{
    vf_error **err = vf_plan_error(plan);
    unsigned encodings =
        vf_is_field_name(args->path) ? vf_format_for(args->path, true)->encodings : 0;
    if (args->encoding != VF_ENCODING_AUTO && !(encodings & 1U << args->encoding))
        return vf_fail(err, VF_EUSAGE, "%s: encoding=%s is no choice for this format", args->path,
                       VF_ENCODING_NAMES[args->encoding]);
    return vf_transform_output_check(args->path, args->convention, vf_plan_frames(plan).count > 1,
                                     err);
}

/* The inputs outrank the transform's own grids. */
static vf_status keep_transform(vf_job *job, const vf_write_args *args G_GNUC_UNUSED)
{
    vf_plan *plan = vf_job_plan(job);
    if (vf_job_is_first_frame(job))
        vf_plan_set_state(plan, g_ptr_array_new_with_free_func((GDestroyNotify)vf_transform_unref),
                          (vf_release_fn *)g_ptr_array_unref);
    VF_AUTO(vf_transform) transform = vf_transform_ref(vf_job_input_value(job, 0).transform);
    for (vf_side side = VF_FIXED; side <= VF_MOVING; side++) {
        vf_space space;
        vf_registered image =
            vf_registered_image(vf_job_input(job, WRITE_LIKE + (int)side), &space);
        if (!image.grid)
            continue;
        VF_AUTO(vf_transform) former = VF_MOVE(transform);
        VF_TRY(vf_transform_with_grid(former, side, image.grid, image.space, &transform,
                                      vf_job_error(job)));
    }
    g_ptr_array_add(vf_plan_state(plan), VF_MOVE(transform));
    return VF_OK;
}

static vf_status write_field(vf_plan *plan, const vf_write_args *args, vf_transform *transform,
                             const vf_warnings *warnings, vf_error **err)
{
    if (!vf_transform_grid(transform, VF_FIXED))
        return vf_fail(err, VF_EDATA,
                       "%s: a field lies on the fixed image, which this transform does not know; "
                       "give that image as like=",
                       args->path);
    VF_AUTO(vf_image) field = NULL;
    VF_TRY(vf_transform_field(transform, NULL, &field, err));
    vf_image_set_space(field, vf_transform_space(transform, VF_FIXED));
    vf_write_request request = { args->path,           *vf_image_shape(field),
                                 .warnings = warnings, .encoding = args->encoding,
                                 .first_frame = field, .plan = plan };
    g_auto(vf_sink) sink = { 0 };
    VF_TRY(vf_format_check_write(&request, err));
    VF_TRY(vf_format_create(&request, &sink, err));
    VF_TRY(vf_sink_write(&sink, field, err));
    return sink.commit(sink.writer, err);
}

static vf_status commit(vf_job *job, const vf_write_args *args)
{
    vf_plan *plan = vf_job_plan(job);
    const GPtrArray *transforms = vf_plan_state(plan);
    vf_warnings warnings = vf_plan_warnings(plan);
    if (vf_is_field_name(args->path))
        return write_field(plan, args, transforms->pdata[0], &warnings, vf_job_error(job));
    return vf_transform_output_write(args->path, args->convention, transforms, &warnings,
                                     vf_job_error(job));
}

const vf_kind_files vf_transform_files = {
    .kind = VF_TRANSFORM,
    .noun = "a transform",
    .advice = "a transform is written as .tfm, .txt, .mat, .h5, .lta or .fsl, or as a field in "
              "NIfTI, NRRD or MetaImage",
    .takes_images = true,
    .read_keys = VF_WORDS("convention", "inverse"),
    .is_file = is_file,
    .plan_read = plan_read,
    .read = read_transform,
    .describe = describe,
    .write_keys = VF_WORDS("convention", "encoding"),
    .takes_name = takes_name,
    .check_write = check_write,
    .plan_write = check_write,
    .write = keep_transform,
    .commit = commit,
};
