#include "io/payload/type_codes.h"

bool vf_type_of_code(const vf_type_code *codes, size_t count, int code, vf_type *type)
{
    for (size_t i = 0; i < count; i++) {
        if (codes[i].code == code) {
            *type = codes[i].type;
            return true;
        }
    }
    return false;
}

const vf_type_code *vf_code_for_type(const vf_type_code *codes, size_t count, vf_type type)
{
    for (size_t i = 0; i < count; i++) {
        vf_type wide = codes[i].type;
        if (wide == type || (!vf_type_is_float(wide) && vf_type_min(wide) <= vf_type_min(type) &&
                             vf_type_max(wide) >= vf_type_max(type)))
            return &codes[i];
    }
    return NULL;
}

vf_status vf_check_type_codes(const vf_type_code *codes, size_t count, const char *format,
                              const vf_write_request *request, vf_error **err)
{
    vf_type type = request->shape.type, nearest = VF_F32;
    if (vf_code_for_type(codes, count, type))
        return VF_OK;
    for (size_t i = 0; i < count && !vf_type_is_float(type); i++)
        nearest = vf_type_is_float(codes[i].type) ? nearest : codes[i].type;
    return vf_fail(err, VF_EDATA,
                   "%s: %s cannot hold %s values; write .nii.gz, or add 'cast type=%s'",
                   request->path, format, vf_type_names[type], vf_type_names[nearest]);
}
