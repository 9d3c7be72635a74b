#include "io/formats/nifti/nifti.h"

#include "io/files/paths.h"

const vf_nifti_datatype vf_nifti_datatypes[] = {
    { 128, VF_U8, 3 },   { 2304, VF_U8, 4 },  { 2, VF_U8, 1 },
    { 256, VF_I8, 1 },   { 512, VF_U16, 1 },  { 4, VF_I16, 1 },
    { 768, VF_U32, 1 },  { 8, VF_I32, 1 },    { 1280, VF_U64, 1 },
    { 1024, VF_I64, 1 }, { 16, VF_F32, 1 },   { 64, VF_F64, 1 },
    { 32, VF_F32, 2 },   { 1792, VF_F64, 2 }, { 0 },
};

bool vf_nifti_is_half(const char *path, const char *half)
{
    g_autofree char *compressed = g_strconcat(half, ".gz", NULL);
    return vf_path_has_extension(path, half) || vf_path_has_extension(path, compressed);
}

char *vf_nifti_half_path(const char *path, const char *half)
{
    if (vf_nifti_is_half(path, half))
        return g_strdup(path);
    bool compressed = vf_path_has_extension(path, ".gz");
    g_autofree char *wanted = g_strconcat(half, compressed ? ".gz" : "", NULL);
    return vf_path_swap_extension(path, compressed ? ".hdr.gz" : ".hdr", wanted);
}
