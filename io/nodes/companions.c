#include "io/nodes/companions.h"

#include "io/formats/formats.h"
#include "io/mr/gradient_files.h"
#include "io/mr/sidecar.h"
#include "io/stream/numbered.h"

#include <errno.h>
#include <stdio.h>

vf_status vf_check_companions(const vf_write_request *request, const vf_write_args *args,
                              vf_error **err)
{
    if (!args->sidecar || (!vf_writes_numbered(request) &&
                           vf_format_for(args->path, true)->gradients != VF_NO_GRADIENTS))
        return VF_OK;
    return vf_fail(err, VF_EUSAGE, "%s: sidecar=true is for one NIfTI or NRRD file", args->path);
}

vf_status vf_companions_begin(vf_companions *companions, vf_write_request *request,
                              const vf_write_args *args, vf_error **err)
{
    companions->sidecar = args->sidecar ? json_array() : NULL;
    const vf_gradient_storage storage =
        vf_writes_numbered(request) ? VF_NO_GRADIENTS : vf_format_for(args->path, true)->gradients;
    if (storage != VF_NO_GRADIENTS && !args->sidecar && !args->force)
        VF_TRY(vf_check_older_sidecar(args->path, request->first_frame, err));
    if (request->frames.count == 0)
        return VF_OK;
    companions->in_files = storage == VF_GRADIENTS_BESIDE;
    vf_weighting first;
    if (!args->gradients || request->shape.labels || request->shape.components > 1 ||
        vf_image_weighting(request->first_frame, &first) == VF_NO_WEIGHTING)
        return VF_OK;
    if (storage == VF_NO_GRADIENTS) {
        vf_warn(request->warnings,
                "%s: the b-values and gradients are lost; one NIfTI or NRRD file can hold them",
                args->path);
        return VF_OK;
    }
    if (request->frames.count != VF_OPEN_ENDED && request->frames.count > VF_MOST_GRADIENTS)
        return vf_fail(err, VF_EDATA, "%s: at most %d frames may have gradients", args->path,
                       VF_MOST_GRADIENTS);
    companions->weightings = g_array_new(FALSE, FALSE, sizeof(vf_weighting));
    request->weightings = storage == VF_GRADIENTS_IN_HEADER ? companions->weightings : NULL;
    return VF_OK;
}

vf_status vf_companions_add(vf_companions *companions, const vf_image *frame, const char *path,
                            vf_error **err)
{
    if (companions->sidecar)
        json_array_append_new(companions->sidecar, vf_sidecar_of_frame(frame));
    if (!companions->weightings)
        return VF_OK;
    vf_weighting weighting;
    if (vf_image_weighting(frame, &weighting) != VF_KNOWN_WEIGHTING)
        return vf_fail(err, VF_EDATA,
                       "%s: no one gradient holds for frame %u, as after a warp or a blend of "
                       "frames; fit the tensor before that step, or write with gradients=false",
                       path, companions->weightings->len);
    g_array_append_val(companions->weightings, weighting);
    return VF_OK;
}

/* Frames take their metadata from a filter's first input, also if only a later one has frames. */
static void drop_if_all_alike(GArray *weightings, vf_plan *plan, const char *path)
{
    const vf_weighting *all = (const vf_weighting *)weightings->data;
    bool alike = weightings->len > 1;
    for (guint frame = 1; frame < weightings->len; frame++) {
        alike &= all[frame].b_value == all[0].b_value;
        for (int i = 0; i < 3; i++)
            alike &= all[frame].gradient[i] == all[0].gradient[i];
    }
    if (!alike)
        return;
    vf_plan_warn(plan,
                 "%s: all frames have one b-value and gradient, so none are written; a filter "
                 "passes on those of its first input",
                 path);
    g_array_set_size(weightings, 0);
}

/* Older files would be read with the new image. They are only refused, until it is in place. */
static vf_status clear_older(const vf_write_args *args, bool image_is_written, vf_error **err)
{
    for (const char *const *extension = VF_WORDS(".bval", ".bvec"); *extension; extension++) {
        g_autofree char *path = vf_path_beside(args->path, *extension);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        if (!args->force)
            return vf_fail(err, VF_EIO,
                           "%s would be read with %s, which gets no gradients; write under another "
                           "name, or remove it with --force",
                           path, args->path);
        if (image_is_written && remove(path) != 0)
            return vf_fail(err, VF_EIO, "cannot remove %s: %s", path, g_strerror(errno));
    }
    return VF_OK;
}

vf_status vf_companions_commit(vf_companions *companions, vf_plan *plan, const vf_write_args *args,
                               const vf_grid *grid, const vf_sink *image, vf_error **err)
{
    GArray *weightings = companions->weightings;
    if (weightings)
        drop_if_all_alike(weightings, plan, args->path);
    const bool adds_gradients = companions->in_files && weightings && weightings->len > 0;
    const bool clears = companions->in_files && !adds_gradients;
    VF_AUTO(vf_output) output = vf_output_new();
    if (adds_gradients)
        VF_TRY(vf_add_gradient_files(output, args->path, grid, weightings, err));
    if (companions->sidecar) {
        g_autofree char *path = vf_path_beside(args->path, ".json");
        g_autofree char *text = vf_sidecar_text(companions->sidecar, vf_plan_frames(plan).seconds);
        VF_TRY(vf_output_add_text(output, path, text, err));
    }
    if (clears)
        VF_TRY(clear_older(args, false, err));
    VF_TRY(image->commit(image->writer, err));
    if (clears)
        VF_TRY(clear_older(args, true, err));
    return adds_gradients || companions->sidecar ? vf_output_commit(output, err) : VF_OK;
}

void vf_companions_clear(vf_companions *companions)
{
    g_clear_pointer(&companions->weightings, g_array_unref);
    json_decref(companions->sidecar);
}
