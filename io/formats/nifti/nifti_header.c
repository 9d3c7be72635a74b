#include "io/formats/nifti/nifti_header.h"

#include "io/payload/values.h"

#include <string.h>

struct place {
    size_t at;
    vf_type type;
};

#define FIELD(name) offsetof(vf_nifti_header, name), sizeof((vf_nifti_header){ 0 }.name)

static const struct field {
    size_t offset, bytes;
    struct place place[2]; /* in versions 1 and 2 */
} fields[] = {
    { FIELD(dim), { { 40, VF_I16 }, { 16, VF_I64 } } },
    { FIELD(intent_p), { { 56, VF_F32 }, { 80, VF_F64 } } },
    { FIELD(intent_code), { { 68, VF_I16 }, { 504, VF_I32 } } },
    { FIELD(datatype), { { 70, VF_I16 }, { 12, VF_I16 } } },
    { FIELD(bitpix), { { 72, VF_I16 }, { 14, VF_I16 } } },
    { FIELD(pixdim), { { 76, VF_F32 }, { 104, VF_F64 } } },
    { FIELD(vox_offset), { { 108, VF_F32 }, { 168, VF_I64 } } },
    { FIELD(scl_slope), { { 112, VF_F32 }, { 176, VF_F64 } } },
    { FIELD(scl_inter), { { 116, VF_F32 }, { 184, VF_F64 } } },
    { FIELD(xyzt_units), { { 123, VF_U8 }, { 500, VF_I32 } } },
    { FIELD(qform_code), { { 252, VF_I16 }, { 344, VF_I32 } } },
    { FIELD(sform_code), { { 254, VF_I16 }, { 348, VF_I32 } } },
    { FIELD(quatern), { { 256, VF_F32 }, { 352, VF_F64 } } },
    { FIELD(qoffset), { { 268, VF_F32 }, { 376, VF_F64 } } },
    { FIELD(srow), { { 280, VF_F32 }, { 400, VF_F64 } } },
};

static const size_t descrip_at[] = { 148, 240 }, intent_name_at[] = { 328, 508 };

enum {
    MOST_FIELD_VALUES = 12,
    MAGIC1_AT = 344,
    MAGIC2_AT = 4,
    REGULAR_AT = 38,
    CAL_MAX_AT = 124,
    GLMAX_AT = 140,
    SPM_ORIGIN_AT = 253
};

/* They follow the magic of version 2. Early writers left them zero. */
enum { LINE_ENDS_AT = 8 };
static const char line_ends[] = { '\r', '\n', 0x1a, '\n' };

size_t vf_nifti_header_size(const unsigned char *bytes)
{
    uint32_t size;
    memcpy(&size, bytes, sizeof size);
    if (bytes[0] == 0)
        size = GUINT32_SWAP_LE_BE(size);
    return size == VF_NIFTI1_BYTES || size == VF_NIFTI2_BYTES ? size : 0;
}

static bool has_magic(const unsigned char *magic, int version)
{
    return magic[0] == 'n' && (magic[1] == '+' || magic[1] == 'i') && magic[2] == version &&
           magic[3] == 0;
}

bool vf_nifti_header_is_intact(const unsigned char *bytes)
{
    const unsigned char *found = bytes + LINE_ENDS_AT;
    return vf_nifti_header_size(bytes) != VF_NIFTI2_BYTES ||
           (has_magic(bytes + MAGIC2_AT, '2') &&
            (memcmp(found, line_ends, sizeof line_ends) == 0 ||
             memcmp(found, "\0\0\0\0", sizeof line_ends) == 0));
}

static void load_values(const unsigned char *bytes, struct place place, size_t count,
                        bool big_endian, double *values)
{
    double stored[MOST_FIELD_VALUES];
    memcpy(stored, bytes + place.at, count * vf_type_size(place.type));
    if (big_endian)
        vf_values_swap_bytes(stored, vf_type_size(place.type), count);
    for (size_t i = 0; i < count; i++)
        values[i] = vf_type_load(place.type, stored, i);
}

void vf_nifti_header_decode(const unsigned char *bytes, vf_nifti_header *header)
{
    bool wide = vf_nifti_header_size(bytes) == VF_NIFTI2_BYTES;
    const unsigned char *magic = bytes + (wide ? MAGIC2_AT : MAGIC1_AT);
    bool analyze = !wide && !has_magic(magic, '1');
    *header = (vf_nifti_header){
        .version = analyze ? 0 : 1 + wide,
        .big_endian = bytes[0] == 0,
        .single_file = !analyze && magic[1] == '+',
    };
    for (const struct field *field = fields; field < fields + G_N_ELEMENTS(fields); field++)
        load_values(bytes, field->place[wide], field->bytes / sizeof(double), header->big_endian,
                    (double *)((char *)header + field->offset));
    memcpy(header->descrip, bytes + descrip_at[wide], sizeof header->descrip - 1);
    memcpy(header->intent_name, bytes + intent_name_at[wide], sizeof header->intent_name - 1);
    /* Analyze keeps other things there. Its scale, which SPM introduced, is in the same place. */
    if (!analyze)
        return;
    header->intent_code = header->xyzt_units = header->qform_code = header->sform_code = 0;
    const bool big_endian = header->big_endian;
    load_values(bytes, (struct place){ .at = SPM_ORIGIN_AT, .type = VF_I16 }, 3, big_endian,
                header->spm_origin);
    load_values(bytes, (struct place){ .at = CAL_MAX_AT, .type = VF_F32 }, 2, big_endian,
                header->calibrated_range);
    load_values(bytes, (struct place){ .at = GLMAX_AT, .type = VF_I32 }, 2, big_endian,
                header->stored_range);
}

void vf_nifti_header_encode(const vf_nifti_header *header, unsigned char *bytes)
{
    bool wide = header->version == 2;
    uint32_t size = wide ? VF_NIFTI2_BYTES : VF_NIFTI1_BYTES;
    memcpy(bytes, &size, sizeof size);
    if (wide) {
        memcpy(bytes + MAGIC2_AT, header->single_file ? "n+2" : "ni2", 4);
        memcpy(bytes + LINE_ENDS_AT, line_ends, sizeof line_ends);
    } else {
        memcpy(bytes + MAGIC1_AT, header->single_file ? "n+1" : "ni1", 4);
        bytes[REGULAR_AT] = 'r';
    }
    memcpy(bytes + descrip_at[wide], header->descrip, sizeof header->descrip - 1);
    memcpy(bytes + intent_name_at[wide], header->intent_name, sizeof header->intent_name - 1);
    for (const struct field *field = fields; field < fields + G_N_ELEMENTS(fields); field++) {
        struct place place = field->place[wide];
        size_t count = field->bytes / sizeof(double);
        const double *values = (const double *)((const char *)header + field->offset);
        double stored[MOST_FIELD_VALUES];
        for (size_t i = 0; i < count; i++)
            vf_type_store(place.type, stored, i, values[i]);
        memcpy(bytes + place.at, stored, count * vf_type_size(place.type));
    }
}
