#include "io/stream/one_file.h"

#include "core/base/web_address.h"
#include "core/data/directions.h"
#include "io/common/levels.h"
#include "io/common/notes.h"
#include "io/files/input_file.h"
#include "io/files/paths.h"
#include "io/formats/dicomweb/reading.h"
#include "io/formats/foreign.h"
#include "io/formats/formats.h"
#include "io/formats/names/name_table.h"
#include "io/labels/segment_choice.h"
#include "io/payload/payload.h"
#include "io/stream/selection.h"

#include <errno.h>
#include <unistd.h>

static vf_status open_raw(const vf_read_args *args, const vf_read_request *request,
                          vf_source *source, vf_error **err)
{
    int64_t size[4] = { 1, 1, 1, 0 };
    for (int axis = 0; axis < args->size.count; axis++)
        size[axis] = (int64_t)args->size.value[axis];
    source->shape = (vf_shape){
        .grid = vf_grid_make(MIN(args->size.count, 3), size[0], size[1], size[2]),
        .type = (vf_type)args->type,
        .components = (int)MAX(args->components, 1),
    };
    source->frames.count = size[3];
    VF_TRY(vf_source_validate(args->path, source, err));

    /* Bytes to spare mostly mean a wrong size or type, which would shear the image unnoticed. */
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(args->path, &file, err));
    bool compressed = vf_path_has_extension(args->path, ".gz");
    uint64_t offset = (uint64_t)MAX(args->offset, 0);
    uint64_t needed = offset + vf_shape_bytes(&source->shape) * (uint64_t)MAX(size[3], 1);
    if (!compressed && (args->offset < 0 ? file->size != needed : file->size < needed))
        return vf_fail(err, VF_EFORMAT,
                       "%s: the file has %" G_GUINT64_FORMAT " bytes, but the keys describe "
                       "%" G_GUINT64_FORMAT
                       "; check size= and type=, or skip a header with offset=",
                       args->path, file->size, needed);

    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(args->path));
    vf_payload payload = {
        .paths = paths,
        .encoding = compressed ? VF_ENCODING_GZIP : VF_ENCODING_RAW,
        .skip_bytes = (int64_t)offset,
        .big_endian = args->endian == 1,
        .wants_exact_size = args->offset < 0 ? request : NULL,
    };
    vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    return vf_payload_open(args->path, &payload, source, err);
}

static vf_status open_by_format(const vf_read_request *request, vf_source *source,
                                const char **name, vf_error **err)
{
    const char *path = request->path;
    if (vf_is_web_address(path))
        return vf_dicomweb_open(request, open_by_format, source, name, err);
    g_autofree char *zip = vf_zip_in_path(path);
    if (!vf_is_link_address(path) && access(zip ? zip : path, R_OK) != 0)
        return vf_fail(err, VF_EIO, "cannot read %s: %s", path, g_strerror(errno));
    if ((vf_path_has_extension(path, ".raw") || vf_path_has_extension(path, ".raw.gz")) &&
        !g_file_test(path, G_FILE_TEST_IS_DIR) && !vf_has_dicom_prefix(path))
        return vf_fail(err, VF_EUSAGE,
                       "%s has no header; read its .mhd or .nhdr file, or describe it, as in %s",
                       path, VF_RAW_EXAMPLE);
    vf_format_entry format;
    VF_TRY(vf_format_load(vf_format_for(path, false), &format, err));
    *name = format.name;
    vf_status status = format.open(request, source, err);
    if (vf_tiff_is_slide(path, status, source)) {
        vf_source_clear(source);
        if (err)
            g_clear_pointer(err, vf_error_free);
        VF_TRY(vf_format_load(&vf_slide_format, &format, err));
        *name = format.name;
        return format.open(request, source, err);
    }
    bool only_tried =
        format.claims && g_file_test(path, G_FILE_TEST_IS_REGULAR) && !vf_has_dicom_prefix(path);
    if (status == VF_EFORMAT && !vf_name_foreign_format(path, only_tried, err) && only_tried) {
        g_autofree char *formats = vf_formats_text();
        vf_error_append(err, "; the formats are %s, and raw voxels with size= and type=", formats);
    }
    return status;
}

/* The user's keys outrank what the file says of its space and its vectors. */
static void overrule_notes(const vf_read_request *request, json_t *metadata)
{
    const char *space = json_string_value(json_object_get(metadata, VF_SPACE_KEY));
    if (request->given_direction && vf_space_is_a_guess(space))
        json_object_del(metadata, VF_SPACE_KEY);
    if (!request->describing && request->accepted & 1U << VF_DOUBT_VALUES)
        json_object_del(metadata, VF_VECTORS_KEY);
}

/* The gradients of a diffusion scan keep their place among the voxels. */
static vf_status place(const vf_read_args *args, vf_source *source, vf_error **err)
{
    const vf_grid stated = source->shape.grid;
    VF_TRY(vf_read_args_place(args, &source->shape.grid, err));
    VF_TRY(vf_source_validate(args->path, source, err));
    if (args->spacing.count + args->origin.count + args->direction.count == 0)
        return VF_OK;
    g_clear_pointer(&source->contours, vf_contours_unref);
    const vf_affine motion = vf_motion_between(&stated, &source->shape.grid);
    vf_metadata_follow_motion(source->metadata, &motion);
    for (size_t frame = 0; frame < json_array_size(source->frame_metadata); frame++)
        vf_metadata_follow_motion(json_array_get(source->frame_metadata, frame), &motion);
    return VF_OK;
}

vf_status vf_open_one_file(const vf_read_args *args, bool describing, const vf_warnings *warnings,
                           vf_source *source, const char **format, vf_error **err)
{
    vf_read_request request = {
        .path = args->path,
        .series = args->series,
        .image = args->image,
        .regrid = args->regrid,
        .quantitative = args->quantitative,
        .level = args->level,
        .labels = args->labels || args->names || args->segment,
        .marks_labels = args->labels || args->names,
        .segment = args->names ? NULL : args->segment,
        .like = args->like,
        .given_names = args->names != NULL,
        .describing = describing,
        .given_spacings = args->spacing.count == 1 ? 3 : args->spacing.count,
        .given_origin = args->origin.count > 0,
        .given_direction = args->direction.count > 0,
        .warnings = warnings,
        .plan = args->plan,
        .reconnect = args->reconnect,
    };
    VF_TRY(vf_read_args_accepted(args, describing, &request.accepted, err));
    *format = "raw";
    VF_TRY(args->size.count ? open_raw(args, &request, source, err)
                            : open_by_format(&request, source, format, err));
    if (args->quantitative && !g_str_equal(*format, vf_dicom_format.name))
        return vf_fail(err, VF_EUSAGE, "quantitative= is only for Philips' DICOM files");
    if (args->like && !source->is_structures)
        return vf_fail(
            err, VF_EUSAGE,
            "%s has a grid of its own, and like= is for a SEG, an RTSTRUCT or a transform; "
            "`resample` puts an image on another's grid",
            args->path);
    if (!source->has_levels && !source->levels)
        VF_TRY(vf_check_level(args->path, args->level, 1, err));
    if (args->names)
        VF_TRY(vf_source_take_name_table(source, args->names, err));
    if (args->segment && source->find_frame)
        return vf_fail(err, VF_EUSAGE, "%s is a stream, which takes no segment=; use 'threshold'",
                       args->path);
    if (source->shape.components == 0 && (describing || source->frames.live))
        return describing ? VF_OK : vf_select_frames(args, source, err);
    overrule_notes(&request, source->metadata);
    source->shape.labels = source->shape.labels || args->labels;
    VF_TRY(place(args, source, err));
    vf_warn_if_slide_lacks_size(source, &request);
    VF_TRY(vf_source_choose_level(source, args->path, args->level, args->magnification, err));
    if (args->segment && !source->has_segment)
        VF_TRY(vf_source_choose_segment(source, args->path, args->segment, err));
    return vf_select_frames(args, source, err);
}
