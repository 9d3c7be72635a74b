/* Filtering devices by criteria and ranking them by preference. */
#include "core/base/error.h"
#include "core/base/sized.h"
#include "core/device/device.h"

#include <string.h>

static bool contains(const char *text, const char *part)
{
    return !part || strcasestr(text, part);
}

static bool meets(vf_device *device, const vf_device_criteria *criteria)
{
    const vf_device_info *info = &device->info;
    unsigned types = criteria->types ? criteria->types : ~(unsigned)VF_DEVICE_HOST;
    return (info->type & types) && contains(info->vendor, criteria->vendor) &&
           (contains(info->name, criteria->name) || contains(info->platform, criteria->name)) &&
           (info->fp64 || !criteria->fp64) &&
           (!criteria->gl_sharing || vf_device_shares_with(device, criteria->gl_sharing));
}

static double merit(const vf_device_info *info, vf_device_preference preference)
{
    switch (preference) {
    case VF_PREFER_GPU:
        return info->type == VF_DEVICE_GPU;
    case VF_PREFER_COMPUTE_UNITS:
        return info->compute_units;
    case VF_PREFER_MEMORY:
        return (double)info->memory_bytes;
    default:
        return !info->drives_screen;
    }
}

static int best_first(const void *a, const void *b, void *preference)
{
    const vf_device_info *first = &(*(vf_device *const *)a)->info;
    const vf_device_info *second = &(*(vf_device *const *)b)->info;
    const vf_device_preference order[] = { *(vf_device_preference *)preference, VF_PREFER_GPU,
                                           VF_PREFER_COMPUTE_UNITS, VF_PREFER_NO_SCREEN,
                                           VF_PREFER_MEMORY };
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        double lead = merit(first, order[i]) - merit(second, order[i]);
        if (lead != 0)
            return lead > 0 ? -1 : 1;
    }
    return first->index - second->index;
}

void vf_devices_explain(vf_device *const *devices, vf_error **err)
{
    int listed = 0;
    for (; *devices; devices++) {
        const vf_device_info *info = &(*devices)->info;
        if (info->type != VF_DEVICE_HOST)
            vf_error_append(err, "%s %d (%s) %s", listed++ ? "," : "; this machine has",
                            info->index, vf_device_type_name(info->type), info->name);
    }
    if (!listed)
        vf_error_append(err, "; install the package pocl-opencl-icd to run on the CPU (it needs to "
                             "write to ~/.cache or $POCL_CACHE_DIR), or your "
                             "GPU's OpenCL driver (nvidia-opencl-icd, intel-opencl-icd or "
                             "mesa-opencl-icd)");
    vf_error_append(err, "%s", vf_devices_left_out());
}

vf_status vf_devices_match_among(vf_device *const *devices, const vf_device_criteria *criteria,
                                 vf_device ***out, vf_error **err)
{
    vf_device_criteria wanted;
    VF_TRY(vf_sized_copy(&wanted, sizeof wanted, criteria, "VF_DEVICE_CRITERIA", err));

    g_autoptr(GPtrArray) matches = g_ptr_array_new();
    for (vf_device *const *device = devices; *device; device++) {
        if (meets(*device, &wanted))
            g_ptr_array_add(matches, *device);
    }
    if ((int)matches->len < wanted.least) {
        if (matches->len == 0)
            vf_fail(err, VF_EDEVICE, "found no OpenCL device that fits");
        else
            vf_fail(err, VF_EDEVICE, "%d OpenCL devices are needed, but only %u fit", wanted.least,
                    matches->len);
        vf_devices_explain(devices, err);
        return VF_EDEVICE;
    }
    g_ptr_array_sort_with_data(matches, best_first, &wanted.prefer);
    if (wanted.most > 0 && (int)matches->len > wanted.most)
        g_ptr_array_set_size(matches, wanted.most);
    g_ptr_array_add(matches, NULL);
    *out = (vf_device **)g_ptr_array_free(g_steal_pointer(&matches), FALSE);
    return VF_OK;
}

vf_status vf_devices_match(const vf_device_criteria *criteria, vf_device ***out, vf_error **err)
{
    return vf_devices_match_among(vf_devices(), criteria, out, err);
}
