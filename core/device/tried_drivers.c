#include "core/device/tried_drivers.h"

#include "core/device/pocl_cache.h"
#include "core/device/store.h"

/* An empty `driver` stands for every version. */
static const struct {
    vf_device_type type;
    const char *platform, *driver;
} tried[] = {
    { VF_DEVICE_CPU, VF_POCL_PLATFORM, "3.1" },
    { VF_DEVICE_GPU, "NVIDIA CUDA", "" },
    { VF_DEVICE_CPU, "Oclgrind", "" },
};

bool vf_drivers_are_retested(void)
{
    return vf_variable_is_on("VOXFLOW_RETEST");
}

bool vf_driver_is_untried(const vf_device_info *info)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tried) && !vf_drivers_are_retested(); i++) {
        if (info->type == tried[i].type && g_str_equal(info->platform, tried[i].platform) &&
            g_str_has_prefix(info->driver, tried[i].driver))
            return false;
    }
    return true;
}
