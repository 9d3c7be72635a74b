/* MRC2014, with CCP4's and IMOD's dialects: the format of electron microscopy. */
#include "io/common/geometry.h"
#include "io/common/notes.h"
#include "io/files/input_file.h"
#include "io/payload/binary_header.h"
#include "io/payload/payload.h"
#include "io/payload/type_codes.h"

#include <math.h>
#include <string.h>

/* The places of the fields. SIZE, START and AXES go by the stored axes, the others by X, Y, Z. */
enum {
    SIZE = 0,
    MODE = 12,
    START = 16,
    CELL_VOXELS = 28,
    CELL_LENGTHS = 40,
    CELL_ANGLES = 52,
    AXES = 64,
    STATISTICS = 76, /* the least, greatest and mean value */
    SPACE_GROUP = 88,
    EXTRA_BYTES = 92,
    VERSION = 108,
    IMOD = 152, /* its stamp, and then its flags */
    ORIGIN = 196,
    SIGNATURE = 208,
    DEVIATION = 216,
    HEADER_BYTES = 1024,
};

enum { PICTURES = 0, VOLUME = 1, VOLUMES = 401 }; /* as space groups */
enum { COMPLEX_INT16 = 3, COMPLEX_FLOAT = 4, FLOAT16 = 12, RGB = 16 };
enum { IMOD_STAMP = 1146047817, IMOD_SIGNED_BYTES = 1 };

static const double angstrom = 1e-7;

/* Without mode 0, since programs differ on whether its bytes are signed. */
static const vf_type_code modes[] = { { 1, VF_I16 }, { 6, VF_U16 }, { 2, VF_F32 } };

static int64_t get_int(const vf_binary_header *header, size_t at, int index)
{
    return (int64_t)vf_header_get(header, at, VF_I32, index);
}

/* Old files have no stamp of their byte order, but in the wrong one these numbers are huge. */
static bool is_plausible(const vf_binary_header *header)
{
    bool plausible = get_int(header, MODE, 0) >= 0 && get_int(header, MODE, 0) <= UINT8_MAX;
    for (int axis = 0; axis < 3; axis++)
        plausible = plausible && get_int(header, SIZE, axis) > 0 &&
                    get_int(header, AXES, axis) >= 0 && get_int(header, AXES, axis) <= 3;
    return plausible;
}

static bool has_unsigned_bytes(const vf_binary_header *header)
{
    if (get_int(header, IMOD, 0) == IMOD_STAMP)
        return !(get_int(header, IMOD, 1) & IMOD_SIGNED_BYTES);
    return vf_header_get(header, STATISTICS, VF_F32, 1) > INT8_MAX;
}

static vf_status get_type(const char *path, const vf_binary_header *header, vf_shape *shape,
                          vf_error **err)
{
    int mode = (int)get_int(header, MODE, 0);
    shape->components = mode == RGB ? 3 : mode == COMPLEX_INT16 || mode == COMPLEX_FLOAT ? 2 : 1;
    if (mode == RGB || mode == 0)
        shape->type = mode == RGB || has_unsigned_bytes(header) ? VF_U8 : VF_I8;
    else if (shape->components == 2)
        shape->type = mode == COMPLEX_FLOAT ? VF_F32 : VF_I16;
    else if (!vf_type_of_code(modes, G_N_ELEMENTS(modes), mode, &shape->type))
        return vf_fail(
            err, VF_EFORMAT,
            "%s: MRC of mode %d%s is not supported; IMOD's 'newstack -mode 2' converts it", path,
            mode, mode == FLOAT16 ? " (float16)" : "");
    return VF_OK;
}

static vf_status get_size(const char *path, const vf_binary_header *header, vf_source *source,
                          vf_error **err)
{
    int64_t sections = get_int(header, SIZE, 2), depth = sections;
    int64_t group = get_int(header, SPACE_GROUP, 0), stated = get_int(header, CELL_VOXELS, 2);
    /* Old tomograms have the space group of pictures too, but a cell as deep as themselves. */
    if (group >= VOLUMES || (group == PICTURES && stated == 1))
        depth = stated;
    if (depth < 1 || sections % depth != 0)
        return vf_fail(err, VF_EFORMAT, "%s: its sections make no whole number of volumes", path);
    source->frames.count = sections > depth ? sections / depth : 0;
    source->shape.grid = vf_grid_make(group == PICTURES && sections == 1 ? 2 : 3,
                                      get_int(header, SIZE, 0), get_int(header, SIZE, 1), depth);
    return VF_OK;
}

/* The step of one voxel along each edge of the cell, whose first edge lies along X. */
static void get_cell(const vf_binary_header *header, double steps[3][3])
{
    double cosine[3];
    for (int i = 0; i < 3; i++) {
        double degrees = vf_header_get(header, CELL_ANGLES, VF_F32, i);
        cosine[i] = degrees == 0 || degrees == 90 ? 0 : cos(degrees * G_PI / 180);
    }
    double sine = sqrt(1 - cosine[2] * cosine[2]),
           lean = (cosine[0] - cosine[1] * cosine[2]) / sine;
    const double edges[3][3] = {
        { 1, 0, 0 },
        { cosine[2], sine, 0 },
        { cosine[1], lean, sqrt(1 - cosine[1] * cosine[1] - lean * lean) },
    };
    double spacing = 1;
    for (int edge = 0; edge < 3; edge++) {
        double length = vf_header_get(header, CELL_LENGTHS, VF_F32, edge);
        /* Pictures often state no depth, and then get that of their rows. */
        if (length > 0 && get_int(header, CELL_VOXELS, edge) > 0)
            spacing = angstrom * length / (double)get_int(header, CELL_VOXELS, edge);
        for (int row = 0; row < 3; row++)
            steps[edge][row] = edges[edge][row] * spacing;
    }
}

static void place(const vf_binary_header *header, vf_grid *grid)
{
    double steps[3][3];
    get_cell(header, steps);
    vf_affine matrix = { 0 };
    bool has_origin = false;
    for (int row = 0; row < 3; row++) {
        matrix.m[row][3] = angstrom * vf_header_get(header, ORIGIN, VF_F32, row);
        has_origin |= matrix.m[row][3] != 0;
    }
    for (int axis = 0; axis < 3; axis++) {
        int64_t edge = get_int(header, AXES, axis) ? get_int(header, AXES, axis) - 1 : axis;
        for (int row = 0; row < 3; row++) {
            matrix.m[row][axis] = steps[edge][row];
            if (!has_origin)
                matrix.m[row][3] += steps[edge][row] * (double)get_int(header, START, axis);
        }
    }
    vf_grid_place_stated(grid, &matrix);
}

static vf_status open_mrc(const vf_read_request *request, vf_source *source, vf_error **err)
{
    const char *path = request->path;
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    uint8_t bytes[HEADER_BYTES];
    VF_TRY(vf_input_file_read(file, 0, bytes, sizeof bytes, err));
    vf_binary_header header = { bytes };
    header.big_endian = !is_plausible(&header);
    if (!is_plausible(&header) || get_int(&header, EXTRA_BYTES, 0) < 0)
        return vf_fail(err, VF_EFORMAT, "%s: this is no MRC file, or its header is damaged", path);
    VF_TRY(get_type(path, &header, &source->shape, err));
    VF_TRY(get_size(path, &header, source, err));
    place(&header, &source->shape.grid);
    vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    vf_payload payload = {
        .encoding = VF_ENCODING_RAW,
        .start = HEADER_BYTES + (uint64_t)get_int(&header, EXTRA_BYTES, 0),
        .big_endian = header.big_endian,
        .wants_exact_size = request,
    };
    return vf_payload_open_attached(path, &payload, source, err);
}

static vf_status check_write(const vf_write_request *request, vf_error **err)
{
    const vf_shape *shape = &request->shape;
    if (shape->components > 1 ||
        (double)shape->grid.size[2] * (double)request->frames.count > INT32_MAX)
        return vf_fail(err, VF_EDATA,
                       "%s: MRC holds one component, and fewer than 2^31 sections; write .nrrd",
                       request->path);
    VF_TRY(vf_check_type_codes(modes, G_N_ELEMENTS(modes), "MRC", request, err));
    if (vf_grid_is_turned(&shape->grid))
        vf_warn(request->warnings,
                "%s: MRC keeps no direction, so the file will not overlay the scan; .nii.gz, .nrrd "
                "and .mha keep it",
                request->path);
    return VF_OK;
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    const vf_grid *grid = &request->shape.grid;
    const vf_type_code *stored = vf_code_for_type(modes, G_N_ELEMENTS(modes), request->shape.type);
    int64_t frames = MAX(request->frames.count, 1);
    uint8_t bytes[HEADER_BYTES] = { 0 };
    vf_binary_header header = { bytes };
    for (int axis = 0; axis < 3; axis++) {
        double size = (double)grid->size[axis];
        vf_header_put(&header, SIZE, VF_I32, axis, axis == 2 ? size * (double)frames : size);
        vf_header_put(&header, CELL_VOXELS, VF_I32, axis, size);
        vf_header_put(&header, CELL_LENGTHS, VF_F32, axis, size * grid->spacing[axis] / angstrom);
        vf_header_put(&header, CELL_ANGLES, VF_F32, axis, 90);
        vf_header_put(&header, AXES, VF_I32, axis, axis + 1);
        vf_header_put(&header, ORIGIN, VF_F32, axis, grid->origin[axis] / angstrom);
    }
    /* A greatest value below the least, and so on, say that the statistics are not known. */
    for (int i = 0; i < 3; i++)
        vf_header_put(&header, STATISTICS, VF_F32, i, -i);
    vf_header_put(&header, DEVIATION, VF_F32, 0, -1);
    vf_header_put(&header, MODE, VF_I32, 0, stored->code);
    vf_header_put(&header, SPACE_GROUP, VF_I32, 0,
                  grid->size[2] == 1 ? PICTURES
                  : frames > 1       ? VOLUMES
                                     : VOLUME);
    vf_header_put(&header, VERSION, VF_I32, 0, 20140);
    static const uint8_t little_endian_map[] = { 'M', 'A', 'P', ' ', 0x44, 0x44 };
    memcpy(bytes + SIGNATURE, little_endian_map, sizeof little_endian_map);
    vf_payload_target target = {
        .header_path = request->path,
        .header = bytes,
        .header_bytes = sizeof bytes,
        .encoding = VF_ENCODING_RAW,
        .wider_type = &stored->type,
    };
    return vf_payload_create(request, &target, sink, err);
}

const vf_format_entry vf_mrc_format = {
    .name = "MRC",
    .extensions = VF_WORDS(".mrc", ".mrcs", ".map", ".ccp4"),
    .open = open_mrc,
    .check_write = check_write,
    .create = create,
};
