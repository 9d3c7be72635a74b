/* Filtering devices by criteria and ranking them by preference. */
#include "core/device/criteria.h"

#include "core/base/error.h"
#include "core/base/sized.h"
#include "core/device/trial.h"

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

static double merit(const vf_device *device, vf_device_preference preference)
{
    const vf_device_info *info = &device->info;
    switch (preference) {
    case VF_PREFER_GPU:
        /* An integrated GPU may well claim more memory and units than a discrete one. */
        return info->type != VF_DEVICE_GPU ? 0 : device->is_integrated ? 1 : 2;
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
    const vf_device *first = *(vf_device *const *)a, *second = *(vf_device *const *)b;
    if (first->is_software != second->is_software)
        return first->is_software ? 1 : -1;
    const vf_device_preference order[] = { *(vf_device_preference *)preference, VF_PREFER_GPU,
                                           VF_PREFER_COMPUTE_UNITS, VF_PREFER_NO_SCREEN,
                                           VF_PREFER_MEMORY };
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        double lead = merit(first, order[i]) - merit(second, order[i]);
        if (lead != 0)
            return lead > 0 ? -1 : 1;
    }
    return first->info.index - second->info.index;
}

void vf_devices_explain(vf_device *const *devices, vf_error **err)
{
    int listed = 0, usable = 0;
    for (; *devices; devices++) {
        const vf_device_info *info = &(*devices)->info;
        if (info->type == VF_DEVICE_HOST)
            continue;
        bool is_refused = vf_device_known_fault(*devices);
        usable += !is_refused;
        vf_error_append(err, "%s %d (%s%s) %s", listed++ ? "," : "; this machine has", info->index,
                        vf_device_type_name(info->type), is_refused ? ", refused" : "", info->name);
    }
    if (!usable)
        vf_error_append(err, "; install the package pocl-opencl-icd to run on the CPU (it needs "
                             "room in ~/.cache, $POCL_CACHE_DIR or $TMPDIR), or the OpenCL driver "
                             "of your GPU's maker (nvidia-opencl-icd, intel-opencl-icd or AMD's "
                             "ROCm)");
    vf_error_append(err, "%s", vf_devices_left_out());
}

vf_status vf_device_require_sound(vf_device *device, vf_error **err)
{
    const char *fault = vf_device_fault(device);
    return fault ? vf_fail(err, VF_EDEVICE, "%s is refused: %s", device->info.name, fault) : VF_OK;
}

static vf_device **finish_array(GPtrArray *devices)
{
    g_ptr_array_add(devices, NULL);
    return (vf_device **)g_ptr_array_free(devices, FALSE);
}

vf_device **vf_devices_rank(vf_device *const *devices, const vf_device_criteria *criteria)
{
    GPtrArray *matches = g_ptr_array_new();
    for (; *devices; devices++) {
        if (meets(*devices, criteria))
            g_ptr_array_add(matches, *devices);
    }
    g_ptr_array_sort_with_data(matches, best_first, (void *)&criteria->prefer);
    return finish_array(matches);
}

vf_status vf_devices_take_sound(vf_device *const *ranked, const vf_device_criteria *criteria,
                                vf_device *const *all, vf_device ***out, vf_error **err)
{
    /* A trial takes seconds, so the devices after those that are needed get none. */
    int enough = criteria->most > 0 ? MAX(criteria->most, criteria->least) : G_MAXINT;
    g_autoptr(GPtrArray) sound = g_ptr_array_new();
    VF_AUTO(vf_error) refusal = NULL;
    for (; *ranked && (int)sound->len < enough; ranked++) {
        if (vf_device_require_sound(*ranked, refusal ? NULL : &refusal) == VF_OK)
            g_ptr_array_add(sound, *ranked);
    }
    if ((int)sound->len < criteria->least) {
        if (sound->len > 0)
            vf_fail(err, VF_EDEVICE, "%d OpenCL devices are needed, but only %u fit",
                    criteria->least, sound->len);
        else
            vf_fail(err, VF_EDEVICE, "%s",
                    refusal ? vf_error_message(refusal) : "found no OpenCL device that fits");
        vf_devices_explain(all, err);
        return VF_EDEVICE;
    }
    if (criteria->most > 0 && (int)sound->len > criteria->most)
        g_ptr_array_set_size(sound, criteria->most);
    *out = finish_array(g_steal_pointer(&sound));
    return VF_OK;
}

vf_status vf_devices_match_among(vf_device *const *devices, const vf_device_criteria *criteria,
                                 vf_device ***out, vf_error **err)
{
    vf_device_criteria wanted;
    VF_TRY(vf_sized_copy(&wanted, sizeof wanted, criteria, "VF_DEVICE_CRITERIA", err));
    g_autofree vf_device **ranked = vf_devices_rank(devices, &wanted);
    return vf_devices_take_sound(ranked, &wanted, devices, out, err);
}

vf_status vf_devices_match(const vf_device_criteria *criteria, vf_device ***out, vf_error **err)
{
    return vf_devices_match_among(vf_devices(), criteria, out, err);
}
