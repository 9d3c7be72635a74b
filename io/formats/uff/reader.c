/*
 * Beamformed ultrasound in the UltraSound ToolBox's HDF5 layout. A group has `scan`, with two axes,
 * and `data`: real numbers, or a group of `real` and `imag`, as frames of beams of samples.
 *
 * Groups also name their class, but in strings that libhdf5 1.10 cannot read safely.
 */
#include "core/base/text.h"
#include "io/common/notes.h"
#include "io/files/bulk.h"
#include "io/files/input_file.h"
#include "io/formats/uff/arrays.h"
#include "io/payload/values.h"

#include <math.h>
#include <string.h>

enum { MOST_GROUPS = 4096 };

typedef struct reader {
    char *path;
    uint64_t file_bytes;
    hid_t file, parts[2]; /* the real one, and the imaginary one or a negative ID */
    uff_array array;      /* of each part */
    uff_axis beams, depths;
} reader;

static void close_reader(void *user)
{
    reader *self = user;
    VF_HOLD_HDF5;
    vf_hdf5_release(&self->parts[0]);
    vf_hdf5_release(&self->parts[1]);
    vf_hdf5_release(&self->file);
    g_free(self->path);
    g_free(self);
}
VF_DEFINE_AUTO(reader, close_reader)

static vf_status read_frame(void *user, int64_t frame, void *voxels, vf_error **err)
{
    const reader *self = user;
    const size_t bytes = vf_type_size(self->array.type), parts = self->parts[1] < 0 ? 1 : 2;
    const size_t beams = (size_t)self->beams.count, depths = (size_t)self->depths.count;
    VF_AUTO(vf_bulk) stored = NULL;
    VF_TRY(vf_bulk_new(beams * depths * bytes, &stored, err));
    VF_HOLD_HDF5;
    for (size_t part = 0; part < parts; part++) {
        if (!uff_array_read_row(self->parts[part], &self->array, frame, stored))
            return vf_fail(err, VF_EFORMAT, "%s: its data are damaged", self->path);
        for (size_t y = 0; y < depths; y++)
            vf_values_copy((vf_bulk *)voxels + (y * beams * parts + part) * bytes, parts,
                           stored + y * bytes, depths, beams, bytes);
    }
    return VF_OK;
}

static bool has_member(hid_t group, const char *name)
{
    return H5Lexists(group, name, H5P_DEFAULT) > 0;
}

static herr_t list_if_beamformed(hid_t file, const char *name, G_GNUC_UNUSED const H5L_info_t *link,
                                 void *names)
{
    VF_HDF5_ID group = vf_hdf5_open_member(file, name);
    if (has_member(group, "scan") && has_member(group, "data"))
        g_ptr_array_add(names, g_strdup(name));
    return ((GPtrArray *)names)->len >= MOST_GROUPS;
}

static vf_status choose_group(hid_t file, const vf_read_request *request, hid_t *group,
                              vf_error **err)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    if (H5Literate(file, H5_INDEX_NAME, H5_ITER_INC, NULL, list_if_beamformed, names) < 0)
        return vf_fail(err, VF_EFORMAT, "this is no HDF5 file, or it is damaged or cut short");
    if (names->len == 0)
        return vf_fail(err, VF_EFORMAT, "it holds no beamformed data; channel data are not read");
    const char *wanted = request->series || names->len > 1 ? request->series : names->pdata[0];
    if (!wanted || !g_strv_contains((const char *const *)names->pdata, wanted)) {
        g_autofree char *joined = g_strjoinv(", ", (char **)names->pdata);
        g_autofree char *list = g_strescape(joined, NULL);
        return vf_fail(err, VF_EFORMAT, "choose its beamformed data with series=, one of %.500s",
                       list);
    }
    *group = vf_hdf5_open_member(file, wanted);
    return VF_OK;
}

static vf_status open_data(hid_t group, reader *self, vf_error **err)
{
    VF_HDF5_ID data = vf_hdf5_open_member(group, "data");
    const bool is_complex = H5Iget_type(data) == H5I_GROUP;
    self->parts[0] =
        is_complex ? vf_hdf5_open_member(data, "real") : vf_hdf5_open_member(group, "data");
    uff_array *array = &self->array;
    VF_TRY(uff_array_inspect(self->parts[0], "data", self->file_bytes, array, err));
    if (is_complex) {
        uff_array other;
        self->parts[1] = vf_hdf5_open_member(data, "imag");
        VF_TRY(uff_array_inspect(self->parts[1], "imaginary part", self->file_bytes, &other, err));
        if (other.dims != array->dims || other.type != array->type ||
            memcmp(other.size, array->size, sizeof other.size) != 0)
            return vf_fail(err, VF_EFORMAT, "its real and imaginary parts differ in size or type");
    }
    const double pixels = (double)self->beams.count * (double)self->depths.count;
    if (array->dims == 0 || (double)array->size[array->dims - 1] != pixels)
        return vf_fail(err, VF_EFORMAT, "its data are not frames of the %.0f pixels of its scan",
                       pixels);
    /* MATLAB leaves out last axes of one, so a third axis is the waves. */
    if (array->dims > 2 && array->count != pixels * (array->dims == 4 ? (double)array->size[0] : 1))
        return vf_fail(err, VF_EFORMAT,
                       "its data are apart for each channel or wave; compound them first");
    return VF_OK;
}

static void set_ends(vf_source *source, const char *key, const uff_axis *axis, double unit)
{
    g_autofree char *ends = vf_format("%s,%s", vf_number_text(axis->first * unit).text,
                                      vf_number_text(axis->last * unit).text);
    vf_source_suggest(source, key, ends);
}

static void place_axis(vf_grid *grid, int index, const uff_axis *axis)
{
    const double step = 1000 * (axis->last - axis->first) / (double)MAX(axis->count - 1, 1);
    grid->origin[index] = 1000 * axis->first;
    grid->spacing[index] = step != 0 ? fabs(step) : 1;
    grid->direction[4 * (size_t)index] = step < 0 ? -1 : 1;
}

static vf_status open_scan(hid_t group, const vf_read_request *request, reader *self,
                           vf_source *source, vf_error **err)
{
    VF_HDF5_ID scan = vf_hdf5_open_member(group, "scan");
    const bool is_sector = has_member(scan, "azimuth_axis");
    if (!is_sector && !has_member(scan, "x_axis"))
        return vf_fail(err, VF_EFORMAT, "its scan is neither a linear one nor a sector in 2D");
    VF_TRY(uff_axis_read(scan, is_sector ? "azimuth_axis" : "x_axis", self->file_bytes,
                         &self->beams, err));
    VF_TRY(uff_axis_read(scan, is_sector ? "depth_axis" : "z_axis", self->file_bytes, &self->depths,
                         err));
    if (!(self->beams.is_even && self->depths.is_even) && request->given_spacings < 2)
        VF_TRY(VF_DOUBT(request, GEOMETRY, err,
                        "its beams or samples are unevenly spaced, so a grid misplaces them"));
    vf_grid *grid = &source->shape.grid;
    *grid = vf_grid_make(2, self->beams.count, self->depths.count, 1);
    place_axis(grid, 1, &self->depths);
    if (is_sector)
        grid->origin[1] = 0; /* `scan-convert` takes the origin for the probe's face */
    else
        place_axis(grid, 0, &self->beams);
    set_ends(source, is_sector ? "beam_angles" : "beam_positions", &self->beams,
             is_sector ? 180 / G_PI : 1000);
    set_ends(source, "depths", &self->depths, 1000);
    vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    return VF_OK;
}

static vf_status open_group(const vf_read_request *request, reader *self, vf_source *source,
                            vf_error **err)
{
    VF_HOLD_HDF5;
    self->file = vf_hdf5_open_file(request->path);
    VF_HDF5_ID group = H5I_INVALID_HID;
    VF_TRY(choose_group(self->file, request, &group, err));
    VF_TRY(open_scan(group, request, self, source, err));
    VF_TRY(open_data(group, self, err));
    source->shape.type = self->array.type;
    source->shape.components = self->parts[1] < 0 ? 1 : 2;
    uff_axis rate = { 0 };
    const bool has_rate =
        uff_axis_read(group, "frame_rate", self->file_bytes, &rate, NULL) == VF_OK &&
        rate.first > 0 && isnormal(rate.first);
    if (self->array.dims > 1 && self->array.size[0] > 1)
        source->frames = (vf_frames){ (int64_t)self->array.size[0], has_rate ? 1 / rate.first : 0 };
    return VF_OK;
}

static vf_status open_uff(const vf_read_request *request, vf_source *source, vf_error **err)
{
    VF_AUTO(vf_input_file) input = NULL;
    VF_TRY(vf_input_file_open(request->path, &input, err));
    VF_AUTO(reader) self = g_new(reader, 1);
    *self = (reader){
        g_strdup(request->path), input->size, H5I_INVALID_HID, { H5I_INVALID_HID, H5I_INVALID_HID }
    };
    vf_status status = open_group(request, self, source, err);
    if (status != VF_OK) {
        vf_error_prefix(err, "%s: ", request->path);
        return status;
    }
    source->read_frame = read_frame;
    source->close = close_reader;
    source->reader = VF_MOVE(self);
    return VF_OK;
}

const vf_format_entry vf_module_format = { .open = open_uff };
