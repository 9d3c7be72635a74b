/* FreeSurfer's MGH, and MGZ, which is that in gzip: a header, big-endian voxels, and then tags. */
#include "io/codecs/inflater.h"
#include "io/common/geometry.h"
#include "io/common/notes.h"
#include "io/files/paths.h"
#include "io/payload/binary_header.h"
#include "io/payload/payload.h"
#include "io/payload/type_codes.h"

#include <math.h>

/* The places of the fields. The axes and the centre are in RAS. */
enum { VERSION = 0, SIZE = 4, TYPE = 20, IS_PLACED = 28, SPACING = 30, AXES = 42, CENTRE = 78 };

/* The footer starts with the milliseconds between frames. */
enum { HEADER_BYTES = 284, FOOTER_BYTES = 20 };

/* Newer files say what they hold in the bits above the version's first byte. */
enum { LABELS_INTENT = 1, WARP_INTENT = 3, INVERSE_WARP_INTENT = 4 };

static const vf_type_code types[] = {
    { 0, VF_U8 }, { 4, VF_I16 }, { 10, VF_U16 }, { 1, VF_I32 }, { 3, VF_F32 },
};

static vf_status read_bytes(const vf_input_file *file, uint64_t offset, void *bytes, size_t count,
                            vf_error **err)
{
    if (!vf_is_gzip(file, 0))
        return vf_input_file_read(file, offset, bytes, count, err);
    VF_AUTO(vf_inflater) inflater = vf_inflater_new(file, 0, 0, false);
    return vf_inflater_read(inflater, offset, bytes, count, err);
}

static vf_status get_shape(const char *path, const vf_binary_header *header, vf_source *source,
                           vf_error **err)
{
    uint32_t version = (uint32_t)vf_header_get(header, VERSION, VF_U32, 0), intent = version >> 8;
    if ((version & UINT8_MAX) != 1)
        return vf_fail(err, VF_EFORMAT, "%s: this is no MGH file, as it lacks version 1", path);
    if (intent == WARP_INTENT || intent == INVERSE_WARP_INTENT)
        return vf_fail(err, VF_EFORMAT,
                       "%s is a warp of FreeSurfer, which is not read; 'mri_warp_convert --outitk' "
                       "makes a field of it",
                       path);
    int64_t size[4];
    for (int axis = 0; axis < 4; axis++)
        size[axis] = (int64_t)vf_header_get(header, SIZE, VF_I32, axis);
    if (size[3] < 1)
        return vf_fail(err, VF_EFORMAT, "%s: the header claims no frames", path);
    source->shape = (vf_shape){ vf_grid_make(3, size[0], size[1], size[2]), .components = 1,
                                .labels = intent == LABELS_INTENT };
    source->frames.count = size[3] > 1 ? size[3] : 0;
    int code = (int)vf_header_get(header, TYPE, VF_I32, 0);
    if (!vf_type_of_code(types, G_N_ELEMENTS(types), code, &source->shape.type))
        return vf_fail(err, VF_EFORMAT, "%s: MGH voxels of type %d are not supported", path, code);
    return VF_OK;
}

static void place(const vf_binary_header *header, vf_source *source)
{
    /* FreeSurfer's default: coronal slices of 1 mm. */
    vf_affine matrix = { { { -1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } } };
    bool is_placed = vf_header_get(header, IS_PLACED, VF_I16, 0) > 0;
    for (int row = 0; row < 3; row++) {
        matrix.m[row][3] = is_placed ? vf_header_get(header, CENTRE, VF_F32, row) : 0;
        for (int axis = 0; axis < 3; axis++) {
            if (is_placed)
                matrix.m[row][axis] = vf_header_get(header, AXES, VF_F32, 3 * axis + row) *
                                      vf_header_get(header, SPACING, VF_F32, axis);
            matrix.m[row][3] -= matrix.m[row][axis] * (double)source->shape.grid.size[axis] / 2;
        }
    }
    vf_affine_mirror(&matrix, 0);
    vf_affine_mirror(&matrix, 1);
    vf_grid_place_stated(&source->shape.grid, &matrix);
    if (!is_placed)
        vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
}

/* The footer is optional. */
static double get_time_step(const vf_input_file *file, const vf_source *source)
{
    uint8_t bytes[sizeof(float)];
    uint64_t end = HEADER_BYTES + vf_shape_bytes(&source->shape) * (uint64_t)source->frames.count;
    if (read_bytes(file, end, bytes, sizeof bytes, NULL) != VF_OK)
        return 0;
    double milliseconds = vf_header_get(&(vf_binary_header){ bytes, true }, 0, VF_F32, 0);
    return milliseconds > 0 && isfinite(milliseconds) ? milliseconds / 1000 : 0;
}

static vf_status open_mgh(const vf_read_request *request, vf_source *source, vf_error **err)
{
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(request->path, &file, err));
    uint8_t bytes[HEADER_BYTES];
    VF_TRY(read_bytes(file, 0, bytes, sizeof bytes, err));
    vf_binary_header header = { bytes, true };
    VF_TRY(get_shape(request->path, &header, source, err));
    place(&header, source);
    vf_payload payload = {
        .encoding = vf_is_gzip(file, 0) ? VF_ENCODING_GZIP : VF_ENCODING_RAW,
        .skip_bytes = HEADER_BYTES,
        .big_endian = true,
    };
    VF_TRY(vf_payload_open_attached(request->path, &payload, source, err));
    if (source->frames.count > 0)
        source->frames.seconds = get_time_step(file, source);
    return VF_OK;
}

static vf_status check_write(const vf_write_request *request, vf_error **err)
{
    if (request->shape.components > 1)
        return vf_fail(err, VF_EDATA,
                       "%s: MGH holds one component, and this image has %d; write .nii.gz",
                       request->path, request->shape.components);
    return vf_check_type_codes(types, G_N_ELEMENTS(types), "MGH", request, err);
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    const vf_grid *grid = &request->shape.grid;
    const vf_type_code *stored = vf_code_for_type(types, G_N_ELEMENTS(types), request->shape.type);
    uint8_t bytes[HEADER_BYTES] = { 0 }, footer[FOOTER_BYTES] = { 0 };
    vf_binary_header header = { bytes, true };
    vf_header_put(&header, VERSION, VF_I32, 0, 1);
    vf_header_put(&header, SIZE, VF_I32, 3, (double)MAX(request->frames.count, 1));
    vf_header_put(&header, TYPE, VF_I32, 0, stored->code);
    vf_header_put(&header, IS_PLACED, VF_I16, 0, 1);
    vf_affine matrix = vf_grid_index_to_world(grid);
    vf_affine_mirror(&matrix, 0);
    vf_affine_mirror(&matrix, 1);
    double middle[3], centre[3];
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = (double)grid->size[axis] / 2;
    vf_affine_apply(&matrix, middle, centre);
    for (int axis = 0; axis < 3; axis++) {
        vf_header_put(&header, SIZE, VF_I32, axis, (double)grid->size[axis]);
        vf_header_put(&header, SPACING, VF_F32, axis, grid->spacing[axis]);
        vf_header_put(&header, CENTRE, VF_F32, axis, centre[axis]);
        for (int row = 0; row < 3; row++)
            vf_header_put(&header, AXES, VF_F32, 3 * axis + row,
                          matrix.m[row][axis] / grid->spacing[axis]);
    }
    vf_header_put(&(vf_binary_header){ footer, true }, 0, VF_F32, 0,
                  1000 * request->frames.seconds);
    bool compressed = !vf_path_has_extension(request->path, ".mgh");
    vf_payload_target target = {
        .header_path = request->path,
        .header = bytes,
        .header_bytes = sizeof bytes,
        .footer = footer,
        .footer_bytes = sizeof footer,
        .encoding = compressed ? VF_ENCODING_GZIP : VF_ENCODING_RAW,
        .compress_header = compressed,
        .big_endian = true,
        .wider_type = &stored->type,
    };
    return vf_payload_create(request, &target, sink, err);
}

const vf_format_entry vf_mgh_format = {
    .name = "MGH",
    .extensions = VF_WORDS(".mgz", ".mgh", ".mgh.gz"),
    .open = open_mgh,
    .check_write = check_write,
    .create = create,
};
