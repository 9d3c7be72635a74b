#include "io/formats/transform/field_file.h"

#include "core/base/vector_convention.h"
#include "io/formats/formats.h"
#include "io/formats/nifti/nifti.h"
#include "io/formats/transform/coordinates.h"
#include "io/formats/transform/fields.h"
#include "io/formats/transform/fnirt.h"
#include "io/formats/transform/niftyreg.h"

struct field {
    const char *path;
    vf_nifti_header header; /* all zero in other formats */
    vf_source source;
    vf_image *vectors;
};

bool vf_is_field_name(const char *path)
{
    const vf_format_entry *format = vf_format_for(path, true);
    return format == &vf_nifti_format || format == &vf_nrrd_format ||
           format == &vf_metaimage_format;
}

static vf_status open_source(struct field *field, const vf_warnings *warnings, vf_error **err)
{
    vf_read_request request = { .path = field->path, .warnings = warnings };
    const vf_format_entry *listed = vf_format_for(field->path, true);
    if (listed == &vf_nifti_format)
        VF_TRY(vf_nifti_read_header(field->path, &field->header, err));
    vf_warnings none = { 0 };
    if (vf_nifti_has_coefficients(&field->header)) {
        request.accepted = 1U << VF_DOUBT_GEOMETRY;
        request.warnings = &none;
    }
    vf_format_entry format;
    VF_TRY(vf_format_load(listed, &format, err));
    VF_TRY(format.open(&request, &field->source, err));
    return vf_source_validate(field->path, &field->source, err);
}

/* FSL and MRtrix keep the components as frames. */
static vf_status load_frames(const char *path, const vf_source *source, GPtrArray *frames,
                             vf_error **err)
{
    int64_t count = MAX(source->frames.count, 1);
    int components = source->shape.components;
    if (count == 1 ? components < 2 || components > 3 : count != 3 || components != 1)
        return vf_fail(err, VF_EDATA,
                       "%s: this image is no field, which has 3 components or 3 frames, or 2 "
                       "components in 2D",
                       path);
    for (int64_t i = 0; i < count; i++) {
        vf_image *frame = NULL;
        void *voxels = NULL;
        VF_TRY(vf_image_new(&source->shape, &frame, err));
        g_ptr_array_add(frames, frame);
        vf_image_set_metadata(frame, source->metadata);
        VF_TRY(vf_image_write(frame, &voxels, err));
        VF_TRY(vf_source_read_frame(source, i, voxels, err));
    }
    return source->verify ? source->verify(source->reader, err) : VF_OK;
}

static const char *stated_convention(const struct field *field)
{
    return json_string_value(json_object_get(field->source.metadata, VF_VECTORS_KEY));
}

/* For a header that names no convention, as ITK's do not. */
static vf_status convention_by_content(const struct field *field, vf_convention *convention,
                                       vf_error **err)
{
    if (field->source.frames.count > 1)
        return vf_fail(err, VF_EDATA,
                       "the field has three frames, and does not say whose it is; give "
                       "convention=fsl, or spm for positions in RAS");
    bool are_positions = false;
    VF_TRY(vf_look_like_positions(field->vectors, &are_positions, err));
    g_autofree char *name = g_path_get_basename(field->path);
    if (are_positions && !g_str_has_prefix(name, "y_") && !g_str_has_prefix(name, "iy_"))
        return vf_fail(err, VF_EDATA,
                       "the vectors look like positions; give convention=spm if they are, in RAS, "
                       "or lps if they are ITK's displacements");
    *convention = are_positions ? VF_CONVENTION_SPM : VF_CONVENTION_LPS;
    return VF_OK;
}

static vf_status find_convention(const struct field *field, vf_convention *convention,
                                 vf_error **err)
{
    const char *stated = stated_convention(field);
    if (!stated)
        return convention_by_content(field, convention, err);
    if (!g_strv_contains(VF_WORDS("FSL", "SPM"), stated))
        return vf_fail(err, VF_EDATA,
                       "the field's convention is '%s', which is too little to convert it; give "
                       "convention=lps or ras for displacements in mm, or spm for positions in RAS",
                       stated);
    *convention = g_str_equal(stated, "FSL") ? VF_CONVENTION_FSL : VF_CONVENTION_SPM;
    return VF_OK;
}

static vf_status convert_as(const struct field *field, vf_convention convention,
                            vf_transform_file *file, vf_transform **out, vf_error **err)
{
    if (vf_convention_is_fsl(convention)) {
        file->format = "FSL field";
        file->in_fsl_coordinates[VF_MOVING] = true;
        return vf_fsl_field_transform(field->vectors, convention, out, err);
    }
    if (convention == VF_CONVENTION_SPM) {
        file->format = "SPM field";
        return vf_ras_position_transform(field->vectors, out, err);
    }
    /* The reader of NIfTI has turned these into LPS already. */
    bool is_turned =
        field->header.intent_code == NIFTI_INTENT_DISPLACEMENT && !stated_convention(field);
    if (is_turned && convention == VF_CONVENTION_RAS)
        convention = VF_CONVENTION_LPS;
    double signs[3];
    vf_vector_signs(convention == VF_CONVENTION_RAS ? "RAS" : "LPS", signs);
    return vf_displacement_transform(field->vectors, signs, out, err);
}

static vf_status convert(const struct field *field, vf_convention convention,
                         vf_transform_file *file, vf_transform **out, vf_error **err)
{
    const vf_nifti_header *header = &field->header;
    file->format = "displacement field";
    bool is_fsl = vf_convention_is_fsl(convention);
    if (convention != VF_CONVENTION_AUTO &&
        ((vf_nifti_has_coefficients(header) && !is_fsl) ||
         (vf_is_niftyreg(header) && (is_fsl || convention == VF_CONVENTION_LPS))))
        return vf_fail(err, VF_EFORMAT,
                       "its header states another convention; give convention=auto");
    if (vf_nifti_has_coefficients(header)) {
        file->format = "fnirt coefficients";
        file->in_fsl_coordinates[VF_FIXED] = file->in_fsl_coordinates[VF_MOVING] = true;
        return vf_fnirt_transform(header, field->vectors, out, err);
    }
    if (header->intent_code > NIFTI_INTENT_FSL_FIRST_WARP &&
        header->intent_code <= NIFTI_INTENT_FSL_LAST_WARP)
        return vf_fail(err, VF_EFORMAT,
                       "FSL's DCT coefficients and topup's results are not read; make a field of "
                       "them with fnirtfileutils or convertwarp");
    if (vf_is_niftyreg(header)) {
        file->format = "NiftyReg";
        return vf_niftyreg_transform(field->path, header, field->vectors, out, err);
    }
    double signs[3];
    const char *stated = stated_convention(field);
    if (convention == VF_CONVENTION_AUTO && stated && vf_vector_signs(stated, signs))
        return vf_displacement_transform(field->vectors, signs, out, err);
    if (convention == VF_CONVENTION_AUTO)
        VF_TRY(find_convention(field, &convention, err));
    return convert_as(field, convention, file, out, err);
}

static void clear_field(struct field *field)
{
    vf_source_clear(&field->source);
    vf_image_unref(field->vectors);
}

vf_status vf_field_file_read(const char *path, vf_convention convention,
                             const vf_warnings *warnings, vf_transform_file *file, vf_error **err)
{
    __attribute__((cleanup(clear_field))) struct field field = { path };
    g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func((GDestroyNotify)vf_image_unref);
    VF_TRY(open_source(&field, warnings, err));
    VF_TRY(load_frames(path, &field.source, frames, err));
    if (field.source.files)
        g_ptr_array_extend_and_steal(file->parts, g_steal_pointer(&field.source.files));

    vf_transform *transform = NULL;
    vf_status status =
        vf_gather_vectors((vf_image **)frames->pdata, (int)frames->len, &field.vectors, err);
    g_ptr_array_set_size(frames, 0);
    if (status == VF_OK)
        status = convert(&field, convention, file, &transform, err);
    if (status == VF_OK)
        g_ptr_array_add(file->transforms, transform);
    else
        vf_error_prefix(err, "%s: ", path);
    return status;
}
