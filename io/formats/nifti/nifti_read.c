/* Opens NIfTI and Analyze: the shape, where the voxels are, and what vectors mean. */
#include "io/codecs/inflater.h"
#include "io/common/notes.h"
#include "io/files/paths.h"
#include "io/formats/nifti/nifti.h"
#include "io/formats/nifti/nifti_names.h"
#include "io/formats/nifti/spm.h"
#include "io/mr/gradient_files.h"
#include "io/mr/sidecar.h"
#include "io/payload/payload.h"

#include <math.h>
#include <string.h>

static vf_status read_header(const char *path, bool pair, vf_nifti_header *header, bool *compressed,
                             vf_error **err)
{
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    *compressed = vf_is_gzip(file, 0);
    VF_AUTO(vf_inflater) inflater = *compressed ? vf_inflater_new(file, 0, 0, false) : NULL;
    unsigned char bytes[VF_NIFTI2_BYTES];
    for (size_t known = 0, size = sizeof(uint32_t); known < size;) {
        VF_TRY(inflater ? vf_inflater_read(inflater, known, bytes + known, size - known, err)
                        : vf_input_file_read(file, known, bytes + known, size - known, err));
        known = size;
        size = vf_nifti_header_size(bytes);
        if (size == 0)
            return vf_fail(err, VF_EFORMAT, "%s: this is not a NIfTI file", path);
    }
    /* A single file is verified with its voxels. */
    if (inflater && pair)
        VF_TRY(vf_inflater_verify(inflater, err));
    if (!vf_nifti_header_is_intact(bytes))
        return vf_fail(err, VF_EFORMAT,
                       "%s: the signature of NIfTI-2 is damaged, as by a transfer in text mode",
                       path);
    vf_nifti_header_decode(bytes, header);
    return VF_OK;
}

/* As vf_nifti_half_path, but often only the voxels are compressed. */
static char *find_half_path(const char *path, const char *half)
{
    g_autofree char *alike = vf_nifti_half_path(path, half);
    g_autofree char *other = vf_path_has_extension(alike, ".gz")
                                 ? g_strndup(alike, strlen(alike) - strlen(".gz"))
                                 : g_strconcat(alike, ".gz", NULL);
    bool only_other = !vf_nifti_is_half(path, half) && !g_file_test(alike, G_FILE_TEST_EXISTS) &&
                      g_file_test(other, G_FILE_TEST_EXISTS);
    return only_other ? g_steal_pointer(&other) : g_steal_pointer(&alike);
}

static bool is_pair(const char *path)
{
    return vf_nifti_is_half(path, ".hdr") || vf_nifti_is_half(path, ".img");
}

char *vf_nifti_header_path(const char *path)
{
    return is_pair(path) ? find_half_path(path, ".hdr") : g_strdup(path);
}

vf_status vf_nifti_read_header(const char *path, vf_nifti_header *header, vf_error **err)
{
    g_autofree char *header_path = vf_nifti_header_path(path);
    bool compressed = false;
    return read_header(header_path, is_pair(path), header, &compressed, err);
}

static double seconds_per_frame(const vf_nifti_header *header)
{
    int unit = (int)header->xyzt_units & NIFTI_TIME_BITS;
    double step = header->pixdim[4];
    if (!(step > 0 && isfinite(step)) || unit > NIFTI_UNIT_MICRO)
        return 0;
    if (unit == NIFTI_UNIT_MICRO)
        return step / 1e6;
    return unit == NIFTI_UNIT_MILLISECOND ? step / 1e3 : step;
}

static vf_status get_shape(const vf_nifti_header *header, const char *path, vf_source *source,
                           vf_payload *payload, vf_error **err)
{
    if (header->intent_code >= NIFTI_INTENT_FIRST_CIFTI &&
        header->intent_code <= NIFTI_INTENT_LAST_CIFTI)
        return vf_fail(err, VF_EFORMAT,
                       "%s: this is a CIFTI matrix, not an image; 'wb_command -cifti-separate' "
                       "takes out its volume",
                       path);
    const vf_nifti_datatype *datatype = vf_nifti_datatypes;
    while (datatype->code && datatype->code != header->datatype)
        datatype++;
    if (!datatype->code)
        return vf_fail(err, VF_EFORMAT, "%s: NIfTI datatype %.0f is not supported", path,
                       header->datatype);
    if (header->dim[0] < 1 || header->dim[0] > 7)
        return vf_fail(err, VF_EFORMAT, "%s: dim[0] is %.0f, but it must be 1 to 7", path,
                       header->dim[0]);

    int rank = (int)header->dim[0];
    int64_t size[8] = { 1, 1, 1, 1, 1, 1, 1, 1 };
    for (int axis = 1; axis <= rank; axis++) {
        /* Analyze writers state four axes and leave 0 in those that they do not use. */
        double least = axis > 3 && header->version == 0 ? 0 : 1;
        if (header->dim[axis] < least || header->dim[axis] > VF_MAX_AXIS_SIZE)
            return vf_fail(err, VF_EFORMAT, "%s: dim[%d] is %.0f, but it must be 1 to %d", path,
                           axis, header->dim[axis], VF_MAX_AXIS_SIZE);
        size[axis] = MAX((int64_t)header->dim[axis], 1);
    }
    double vector = (double)size[5] * (double)size[6] * (double)size[7];
    if (vector > VF_MAX_COMPONENTS || (vector > 1 && datatype->components > 1))
        return vf_fail(err, VF_EFORMAT, "%s: %.0f values of this type in a voxel are not supported",
                       path, vector);
    if (vector > 1)
        g_strlcpy(payload->order, "xyztc", sizeof payload->order);

    bool flat = rank <= 2 || (rank >= 5 && size[3] == 1 && size[4] == 1);
    source->shape = (vf_shape){
        .grid = vf_grid_make(flat ? 2 : 3, size[1], size[2], size[3]),
        .type = datatype->type,
        .components = datatype->components * (int)vector,
        .labels = header->intent_code == NIFTI_INTENT_LABEL ||
                  header->intent_code == NIFTI_INTENT_NEURONAME,
    };
    if (size[4] > 1)
        source->frames = (vf_frames){ size[4], seconds_per_frame(header) };

    bool colour = datatype->type == VF_U8 && datatype->components > 1;
    double intercept = isfinite(header->scl_inter) ? header->scl_inter : 0;
    if (!colour && isfinite(header->scl_slope) && (header->scl_slope != 1 || intercept != 0)) {
        payload->slope = header->scl_slope;
        payload->intercept = intercept;
    }
    return VF_OK;
}

static vf_status find_voxels(const vf_nifti_header *header, const char *path, bool pair,
                             vf_payload *payload, vf_error **err)
{
    if (!(header->vox_offset >= 0 && header->vox_offset <= (double)VF_MAX_IMAGE_BYTES))
        return vf_fail(err, VF_EFORMAT, "%s: vox_offset is out of range", path);
    payload->skip_bytes = (int64_t)header->vox_offset;
    if (pair) {
        char *data_path = find_half_path(path, ".img");
        g_ptr_array_add(payload->paths, data_path);
        bool compressed = vf_path_has_extension(data_path, ".gz");
        payload->encoding = compressed ? VF_ENCODING_GZIP : VF_ENCODING_RAW;
        if (header->single_file)
            payload->skip_bytes = 0;
        return VF_OK;
    }
    if (!header->single_file)
        return vf_fail(err, VF_EFORMAT, "%s: this is the header of a pair; rename it to .hdr",
                       path);
    g_ptr_array_add(payload->paths, g_strdup(path));
    int64_t header_bytes = header->version == 2 ? VF_NIFTI2_BYTES : VF_NIFTI1_BYTES;
    payload->skip_bytes = MAX(payload->skip_bytes, header_bytes + NIFTI_EXTENSION_FLAG_BYTES);
    return VF_OK;
}

bool vf_nifti_has_coefficients(const vf_nifti_header *header)
{
    return header->intent_code == NIFTI_INTENT_FNIRT_CUBIC ||
           header->intent_code == NIFTI_INTENT_FNIRT_QUADRATIC;
}

/* The tool whose own kind of warp this is, or NULL. */
static const char *maker_of_warp(const vf_nifti_header *header, const vf_shape *shape)
{
    if (header->intent_code >= NIFTI_INTENT_FSL_FIRST_WARP &&
        header->intent_code <= NIFTI_INTENT_FSL_LAST_WARP)
        return "FSL";
    if (shape->components == 1 || header->intent_code == NIFTI_INTENT_DISPLACEMENT)
        return NULL;
    if (g_str_equal(header->intent_name, "NREG_TRANS"))
        return "NiftyReg";
    bool of_spm = g_str_equal(header->intent_name, "Mapping") ||
                  g_regex_match_simple("^(inverse )?deformation( field)?\\s*$", header->descrip,
                                       G_REGEX_RAW | G_REGEX_CASELESS, 0);
    return of_spm ? "SPM" : NULL;
}

/* Only the displacement intent says that vectors are in RAS. ITK writes its own as plain ones. */
static void orient_vectors(const vf_nifti_header *header, vf_source *source, vf_payload *payload)
{
    const vf_shape *shape = &source->shape;
    vf_source_suggest(source, VF_VECTORS_KEY, maker_of_warp(header, shape));
    if (header->intent_code == NIFTI_INTENT_POINTS)
        vf_source_suggest(source, VF_VECTORS_KEY, "positions");
    if (header->intent_code != NIFTI_INTENT_DISPLACEMENT) {
        g_autofree char *noted = vf_find_note(header->descrip, VF_VECTORS_NOTE);
        vf_source_take_note(source, VF_VECTORS_NOTE, noted);
        return;
    }
    if (vf_nifti_millimetres_per_unit(header) != 1)
        vf_source_suggest(source, VF_VECTORS_KEY, "scaled");
    payload->negates_xy = (shape->components == 2 || shape->components == 3) &&
                          (vf_type_is_float(shape->type) || payload->slope != 0);
    if (!payload->negates_xy)
        vf_source_suggest(source, VF_VECTORS_KEY, "RAS");
}

/* The code travels as metadata, since FSL tells a template's space by it. */
static void name_space(const vf_nifti_header *header, int code, vf_source *source)
{
    /* Other programs keep our note when they give a code, so it only qualifies "aligned". */
    if (code == VF_NIFTI_ALIGNED && strstr(header->descrip, VF_SPACE_NOTE))
        vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    bool is_known = (guint)code < g_strv_length((char **)vf_space_names);
    vf_source_suggest(source, VF_SPACE_KEY, vf_space_names[is_known ? code : 0]);
}

vf_status vf_nifti_open(const vf_read_request *request, vf_source *source, vf_error **err)
{
    const char *path = request->path;
    bool pair = is_pair(path), compressed = false;
    g_autofree char *header_path = vf_nifti_header_path(path);
    vf_nifti_header header = { 0 };
    VF_TRY(read_header(header_path, pair, &header, &compressed, err));
    if (pair && header.version == 0)
        VF_TRY(vf_spm_complete_header(request, header_path, &header, source, err));

    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    vf_payload payload = {
        .paths = paths,
        .encoding = compressed ? VF_ENCODING_GZIP : VF_ENCODING_RAW,
        .big_endian = header.big_endian,
    };
    VF_TRY(get_shape(&header, header_path, source, &payload, err));
    VF_TRY(find_voxels(&header, path, pair, &payload, err));
    orient_vectors(&header, source, &payload);
    VF_TRY(vf_payload_open(header_path, &payload, source, err));

    if (vf_nifti_has_coefficients(&header))
        VF_TRY(VF_DOUBT(request, GEOMETRY, err,
                        "%s: fnirt's coefficients are no image; give the file to 'transform' as "
                        "path=, or read it as a transform with convention=auto",
                        path));
    int code = 0;
    VF_TRY(vf_nifti_get_geometry(&header, request, &source->shape.grid, &code, err));
    name_space(&header, code, source);
    if (payload.slope == 0)
        vf_nifti_take_names(&header, header_path, request, source);
    vf_read_sidecar(path, source);
    return vf_read_gradient_files(request, source, err);
}
