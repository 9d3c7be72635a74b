/* Writes NIfTI-1, or NIfTI-2 for an axis that is too long for that. */
#include "io/common/geometry.h"
#include "io/common/notes.h"
#include "io/files/paths.h"
#include "io/formats/nifti/nifti.h"
#include "io/formats/nifti/nifti_names.h"
#include "io/payload/payload.h"

/* An assumed space keeps a transform, since programs differ in how they place a file without. */
static int space_code(const char *name)
{
    for (int code = 0; vf_space_names[code]; code++)
        if (g_strcmp0(name, vf_space_names[code]) == 0)
            return code;
    return vf_space_is_a_guess(name) ? VF_NIFTI_ALIGNED : 1;
}

/* The description holds the notes for what the codes cannot say. */
static void set_place_and_notes(vf_nifti_header *header, const vf_write_request *request)
{
    const char *space = vf_image_meta(request->first_frame, VF_SPACE_KEY);
    vf_nifti_set_geometry(header, &request->shape.grid, space_code(space));
    bool is_assumed = vf_space_is_a_guess(space) && header->sform_code != 0;
    json_auto_t *notes = vf_notes_of(request);
    const char *vectors = json_string_value(json_object_get(notes, VF_VECTORS_NOTE));
    g_snprintf(header->descrip, sizeof header->descrip, "%s%s%s",
               is_assumed ? VF_SPACE_NOTE "=" VF_ASSUMED_SPACE " " : "",
               vectors ? VF_VECTORS_NOTE "=" : "", vectors ? vectors : "");
    g_strchomp(header->descrip);
}

static vf_nifti_header make_header(const vf_write_request *request)
{
    const vf_shape *shape = &request->shape;
    const vf_nifti_datatype *datatype = vf_nifti_datatypes;
    while (datatype->type != shape->type ||
           (datatype->components != 1 && datatype->components != shape->components))
        datatype++;
    int vector = shape->components / datatype->components;
    const int64_t *size = shape->grid.size;
    vf_nifti_header header = {
        .version = 1,
        .dim = { vf_grid_stored_dims(&shape->grid), (double)size[0], (double)size[1],
                 (double)size[2], (double)MAX(request->frames.count, 1), vector, 1, 1 },
        .pixdim = { [4] = request->frames.seconds, 1, 1, 1 },
        .datatype = datatype->code,
        .bitpix = 8.0 * (double)vf_type_size(shape->type) * datatype->components,
        .intent_code = shape->labels ? NIFTI_INTENT_LABEL : 0,
        .xyzt_units = NIFTI_UNIT_MM | NIFTI_UNIT_SECOND,
        .scl_slope = 1,
    };
    if (request->frames.count > 0)
        header.dim[0] = 4;
    if (vector > 1) {
        header.dim[0] = 5;
        header.intent_code = NIFTI_INTENT_VECTOR;
    }
    for (int axis = 1; axis <= 5; axis++)
        if (header.dim[axis] > INT16_MAX)
            header.version = 2;
    set_place_and_notes(&header, request);
    vf_nifti_disown_tables(request, &header);
    return header;
}

vf_status vf_nifti_check_write(const vf_write_request *request, vf_error **err)
{
    (void)err;
    if (vf_grid_is_sheared(&request->shape.grid))
        vf_warn(request->warnings,
                "%s: the grid is sheared, which only the sform can hold; programs built on ITK "
                "may refuse the file unless you resample first",
                request->path);
    return VF_OK;
}

vf_status vf_nifti_create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    const char *path = request->path;
    bool pair = vf_nifti_is_half(path, ".hdr") || vf_nifti_is_half(path, ".img");
    bool compressed = vf_path_has_extension(path, ".gz");
    g_autofree char *header_path = pair ? vf_nifti_half_path(path, ".hdr") : g_strdup(path);
    g_autofree char *data_path = pair ? vf_nifti_half_path(path, ".img") : NULL;

    vf_nifti_header header = make_header(request);
    g_autoptr(GByteArray) bytes = vf_nifti_names_extension(request);
    guint size = header.version == 2 ? VF_NIFTI2_BYTES : VF_NIFTI1_BYTES;
    header.single_file = !pair;
    header.vox_offset = pair ? 0 : size + bytes->len;
    unsigned char fields[VF_NIFTI2_BYTES] = { 0 };
    vf_nifti_header_encode(&header, fields);
    g_byte_array_prepend(bytes, fields, size);
    vf_payload_target target = {
        .header_path = header_path,
        .data_path = data_path,
        .header = bytes->data,
        .header_bytes = bytes->len,
        .encoding = compressed ? VF_ENCODING_GZIP : VF_ENCODING_RAW,
        .compress_header = compressed,
        .components_last = header.dim[5] > 1,
    };
    return vf_payload_create(request, &target, sink, err);
}
