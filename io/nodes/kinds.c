#include "io/nodes/kinds.h"

#include "core/base/web_address.h"
#include "io/formats/formats.h"
#include "io/formats/mesh/mesh_file.h"
#include "io/formats/table/table_file.h"
#include "io/nodes/image_description.h"
#include "io/nodes/image_reading.h"
#include "io/nodes/image_writing.h"
#include "io/nodes/keys.h"
#include "io/nodes/transform_files.h"

static const vf_kind_files image_files = {
    .kind = VF_IMAGE,
    .noun = "an image",
    .read_keys = VF_WORDS("labels", "names", "segment", "series", "image", "regrid", "level",
                          "magnification", "spacing", "origin", "direction", "start", "step",
                          "count", "loop", "rate"),
    .plan_read = vf_plan_image_reading,
    .read = vf_read_image_frame,
    .describe = vf_describe_image_file,
    .write_keys = VF_WORDS("encoding", "keep", "reconnect", "pyramid", "quality", "rescale",
                           "gradients", "sidecar", "units"),
    .takes_name = vf_is_image_name,
    .check_write = vf_check_image_writing,
    .plan_write = vf_plan_image_writing,
    .write = vf_write_image_frame,
    .commit = vf_commit_image_file,
};

/* In the order in which they may claim a file. */
static const vf_kind_files *const rows[] = {
    &vf_mesh_files, &vf_table_files, &vf_transform_files, &image_files, NULL,
};

const vf_kind_files *vf_files_to_read(const vf_read_args *args)
{
    if (vf_is_web_address(args->path))
        return &image_files;
    /* size= says that the file is raw voxels, whatever its name. */
    for (const vf_kind_files *const *row = rows; *row; row++) {
        if (args->size.count == 0 && (*row)->is_file && (*row)->is_file(args))
            return *row;
    }
    return &image_files;
}

vf_kind vf_read_args_kind(const void *args)
{
    const vf_read_args *given = args;
    return given->path ? vf_files_to_read(given)->kind : VF_ANY_KIND;
}

vf_status vf_check_read_keys(const vf_read_args *args, vf_error **err)
{
    VF_TRY(vf_read_args_check(args, err));
    if (!args->path)
        return VF_OK;
    const vf_kind_files *files = vf_files_to_read(args);
    for (const vf_kind_files *const *row = rows; *row; row++) {
        const char *key = vf_stray_key(&vf_keys_of_read, args, (*row)->read_keys, files->read_keys);
        if (key)
            return vf_fail(err, VF_EUSAGE, "%s is %s, and %s= is for %s", args->path, files->noun,
                           key, (*row)->noun);
    }
    return VF_OK;
}

/* Whether any of the node's inputs from `first` on is connected. */
static bool has_inputs(const vf_plan *plan, int first)
{
    return vf_plan_input_count(plan) > first;
}

vf_status vf_check_read_inputs(vf_plan *plan, const vf_read_args *args)
{
    if (!args->path || !has_inputs(plan, 0))
        return VF_OK;
    const vf_kind_files *files = vf_files_to_read(args);
    /* Only the file shows whether DICOM holds structures. */
    if (files->takes_images ||
        (files == &image_files && !has_inputs(plan, 1) && args->size.count == 0 &&
         g_str_equal(vf_format_for(args->path, false)->name, vf_dicom_format.name)))
        return VF_OK;
    return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                   "%s is %s, and like= and moving= are for a transform; a field is read as one "
                   "with convention=auto. like= is also for DICOM's SEG and RTSTRUCT",
                   args->path, files->noun);
}

const vf_kind_files *vf_files_to_write(const vf_plan *plan)
{
    for (const vf_kind_files *const *row = rows; *row; row++) {
        if ((*row)->kind == vf_plan_input_kind(plan, 0))
            return *row;
    }
    return NULL;
}

static vf_status refuse_name(const vf_kind_files *files, const char *path, vf_error **err)
{
    const vf_kind_files *named = NULL;
    /* The last that takes the name, so that .nii is said to be for images, not for fields. */
    for (const vf_kind_files *const *row = rows; *row; row++) {
        named = (*row)->takes_name(path) ? *row : named;
    }
    g_autofree char *advice = files->advice ? g_strdup(files->advice) : vf_image_writing_advice();
    if (!named)
        return vf_fail(err, VF_EUSAGE, "%s: no format has this extension; %s", path, advice);
    g_autofree char *example =
        g_strdup_printf(" such as that of '%s'", named->maker ? named->maker : "");
    return vf_fail(err, VF_EUSAGE, "%s: this is %s, and only %s%s goes there; %s", path,
                   files->noun, named->noun, named->maker ? example : "", advice);
}

vf_status vf_check_write_keys(vf_plan *plan, const vf_write_args *args)
{
    vf_error **err = vf_plan_error(plan);
    const vf_kind_files *possible = NULL, *files = NULL;
    for (const vf_kind_files *const *row = rows; *row; row++) {
        if (vf_plan_input_kind(plan, 0) & (*row)->kind) {
            possible = *row;
            files = possible->takes_name(args->path) ? possible : files;
        }
    }
    if (vf_is_web_address(args->path) && files != &image_files)
        return vf_fail(err, VF_EUSAGE, "%s: a server stores only images, as DICOM", args->path);
    if (!files)
        return refuse_name(possible ? possible : &image_files, args->path, err);
    for (const vf_kind_files *const *row = rows; *row; row++) {
        const char *key =
            vf_stray_key(&vf_keys_of_write, args, (*row)->write_keys, files->write_keys);
        if (key)
            return vf_fail(err, VF_EUSAGE, "%s: %s is written with no %s=", args->path, files->noun,
                           key);
    }
    const bool takes_scan =
        files == &image_files && vf_format_for(args->path, true)->refers_to_scan;
    if (has_inputs(plan, takes_scan ? 2 : 1) && !files->takes_images)
        return vf_fail(err, VF_EUSAGE,
                       "%s: one input is written, and like= and moving= are for a transform; like= "
                       "is also the scan that DICOM output belongs to",
                       args->path);
    return files->check_write ? files->check_write(plan, args) : VF_OK;
}
