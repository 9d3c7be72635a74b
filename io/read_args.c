#include "io/read_args.h"

#include "io/formats.h"
#include "io/input_file.h"
#include "io/levels.h"
#include "io/mesh/mesh_file.h"
#include "io/paths.h"
#include "io/payload/payload.h"
#include "io/stream/numbered.h"
#include "io/stream/selection.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

static const char raw_example[] = "size=512,512,100 type=int16 spacing=0.5,0.5,2";

vf_kind vf_read_args_kind(const void *args)
{
    const vf_read_args *given = args;
    if (!given->path)
        return VF_IMAGE | VF_MESH;
    return vf_is_mesh_name(given->path) && given->size.count == 0 ? VF_MESH : VF_IMAGE;
}

vf_status vf_read_args_check(const vf_read_args *args, vf_error **err)
{
    bool raw = args->size.count > 0;
    if (raw ? args->type < 0
            : args->type >= 0 || args->components >= 0 || args->offset >= 0 || args->endian >= 0)
        return vf_fail(err, VF_EUSAGE,
                       "a file without a header needs both size= and type=, as in %s; to change "
                       "the type of another file, use 'cast'",
                       raw_example);
    if (vf_read_args_kind(args) == VF_MESH &&
        (args->labels || args->series || args->regrid != VF_REGRID_AUTO || args->spacing.count ||
         args->origin.count || args->direction.count || args->level ||
         !isnan(args->magnification) || args->start >= 0 || args->step > 0 || args->count > 0 ||
         args->loop || args->rate > 0))
        return vf_fail(err, VF_EUSAGE, "%s is a mesh, and keys other than path are only for images",
                       args->path);
    if (args->level != 0 && !isnan(args->magnification))
        return vf_fail(err, VF_EUSAGE, "give level= or magnification=, not both");
    if (args->size.count == 1 || args->size.count > 4)
        return vf_fail(err, VF_EUSAGE, "size takes 2 or 3 numbers, or 4 with that of the frames");
    if (args->spacing.count > 3 || args->origin.count == 1 || args->origin.count > 3)
        return vf_fail(err, VF_EUSAGE, "spacing and origin take one number for each axis");
    if (args->direction.count != 0 && args->direction.count != 9)
        return vf_fail(err, VF_EUSAGE, "direction takes the 9 numbers of a matrix, row by row");
    return VF_OK;
}

static vf_status open_raw(const vf_read_args *args, vf_source *source, vf_error **err)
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
    };
    return vf_payload_open(args->path, &payload, source, err);
}

static vf_status open_by_format(const vf_read_request *request, vf_source *source,
                                const char **name, vf_error **err)
{
    const char *path = request->path;
    if (!vf_is_link_address(path) && access(path, R_OK) != 0)
        return vf_fail(err, VF_EIO, "cannot read %s: %s", path, g_strerror(errno));
    if ((vf_path_has_extension(path, ".raw") || vf_path_has_extension(path, ".raw.gz")) &&
        !g_file_test(path, G_FILE_TEST_IS_DIR) && !vf_has_dicom_prefix(path))
        return vf_fail(err, VF_EUSAGE,
                       "%s has no header; read its .mhd or .nhdr file, or describe it, as in %s",
                       path, raw_example);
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
    if (status == VF_EFORMAT && only_tried) {
        g_autofree char *formats = vf_formats_text();
        vf_error_append(err, "; the formats are %s, and raw voxels with size= and type=", formats);
    }
    return status;
}

vf_status vf_read_args_place(const vf_read_args *args, vf_grid *grid, vf_error **err)
{
    for (int axis = 0; axis < (args->spacing.count == 1 ? grid->dims : args->spacing.count); axis++)
        grid->spacing[axis] = args->spacing.value[MIN(axis, args->spacing.count - 1)];
    for (int axis = 0; axis < args->origin.count; axis++)
        grid->origin[axis] = args->origin.value[axis];
    for (int i = 0; i < args->direction.count; i++) {
        const double *column = args->direction.value + i % 3;
        double length = hypot(hypot(column[0], column[3]), column[6]);
        if (!(fabs(length - 1) < 0.01))
            return vf_fail(err, VF_EUSAGE, "each column of direction must be a unit vector");
        grid->direction[i] = args->direction.value[i] / length;
    }
    return VF_OK;
}

vf_status vf_read_args_open(const vf_read_args *args, bool describing, const vf_warnings *warnings,
                            vf_source *source, const char **format, vf_error **err)
{
    if (vf_reads_numbered(args->path))
        return vf_numbered_open(args, warnings, source, format, err);
    vf_read_request request = {
        .path = args->path,
        .series = args->series,
        .regrid = args->regrid,
        .level = args->level,
        .labels = args->labels,
        .describing = describing,
        .warnings = warnings,
        .reconnect = args->reconnect,
    };
    *format = "raw";
    VF_TRY(args->size.count ? open_raw(args, source, err)
                            : open_by_format(&request, source, format, err));
    if (!source->has_levels && !source->levels)
        VF_TRY(vf_check_level(args->path, args->level, 1, err));
    if (source->shape.components == 0 && (describing || source->frames.live))
        return describing ? VF_OK : vf_select_frames(args, source, err);
    source->shape.labels = source->shape.labels || args->labels;
    VF_TRY(vf_read_args_place(args, &source->shape.grid, err));
    VF_TRY(vf_source_validate(args->path, source, err));
    VF_TRY(vf_source_choose_level(source, args->path, args->level, args->magnification, err));
    return vf_select_frames(args, source, err);
}
