/* Finding every platform's devices, once per process. */
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/device/device.h"

#include <CL/cl_ext.h>
#include <glob.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { MOST_PLATFORMS = 32, MOST_DEVICES_EACH = 64, LONGEST_TEXT = 1024 };

/* A property that the driver lacks reads as zero. */
#define QUERY(id, type, what)                                                                      \
    __extension__({                                                                                \
        type queried = { 0 };                                                                      \
        clGetDeviceInfo(id, what, sizeof queried, &queried, NULL);                                 \
        queried;                                                                                   \
    })

static char *keep_text(const char *text)
{
    return g_strstrip(g_utf8_make_valid(text, -1));
}

static char *device_text(cl_device_id id, cl_device_info what)
{
    char text[LONGEST_TEXT] = "";
    clGetDeviceInfo(id, what, sizeof text - 1, text, NULL);
    return keep_text(text);
}

static char *platform_name(cl_platform_id platform)
{
    char text[LONGEST_TEXT] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof text - 1, text, NULL);
    return keep_text(text);
}

static bool has_extension(cl_device_id id, const char *name)
{
    size_t length = 0;
    clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, 0, NULL, &length);
    g_autofree char *extensions = g_malloc0(length + 1);
    clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, length, extensions, NULL);
    return strstr(extensions, name) != NULL;
}

static char *device_uuid(cl_device_id id)
{
    GString *text = g_string_new("");
    unsigned char uuid[CL_UUID_SIZE_KHR];
    if (has_extension(id, "cl_khr_device_uuid") &&
        clGetDeviceInfo(id, CL_DEVICE_UUID_KHR, sizeof uuid, uuid, NULL) == CL_SUCCESS) {
        for (int i = 0; i < CL_UUID_SIZE_KHR; i++)
            g_string_append_printf(text, i >= 4 && i <= 10 && i % 2 == 0 ? "-%02x" : "%02x",
                                   uuid[i]);
    }
    return g_string_free(text, FALSE);
}

static bool has_enabled_connector(cl_device_pci_bus_info_khr pci)
{
    g_autofree char *pattern =
        vf_format("/sys/bus/pci/devices/%04x:%02x:%02x.%x/drm/card*/card*/enabled", pci.pci_domain,
                  pci.pci_bus, pci.pci_device, pci.pci_function);
    glob_t found = { 0 };
    glob(pattern, 0, NULL, &found);
    bool enabled = false;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        g_autofree char *state = NULL;
        enabled |= g_file_get_contents(found.gl_pathv[i], &state, NULL, NULL) &&
                   g_str_has_prefix(state, "enabled");
    }
    globfree(&found);
    return enabled;
}

static bool drives_screen(cl_device_id id)
{
    /* NVIDIA limits the run time of kernels exactly when a display is attached. */
    if (has_extension(id, "cl_nv_device_attribute_query"))
        return QUERY(id, cl_bool, CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV);
    return has_extension(id, "cl_khr_pci_bus_info") &&
           has_enabled_connector(QUERY(id, cl_device_pci_bus_info_khr, CL_DEVICE_PCI_BUS_INFO_KHR));
}

static vf_device *describe_device(cl_platform_id platform, cl_device_id id)
{
    cl_device_type type = QUERY(id, cl_device_type, CL_DEVICE_TYPE);
    vf_device *device = g_new0(vf_device, 1);
    device->platform = platform;
    device->id = id;
    device->exact_division = QUERY(id, cl_device_fp_config, CL_DEVICE_SINGLE_FP_CONFIG) &
                             CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    device->info = (vf_device_info){
        .type = type & CL_DEVICE_TYPE_CPU   ? VF_DEVICE_CPU
                : type & CL_DEVICE_TYPE_GPU ? VF_DEVICE_GPU
                                            : VF_DEVICE_ACCELERATOR,
        .name = device_text(id, CL_DEVICE_NAME),
        .vendor = device_text(id, CL_DEVICE_VENDOR),
        .platform = platform_name(platform),
        .driver = device_text(id, CL_DRIVER_VERSION),
        .uuid = device_uuid(id),
        .compute_units = (int)QUERY(id, cl_uint, CL_DEVICE_MAX_COMPUTE_UNITS),
        .float_lanes = (int)QUERY(id, cl_uint, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT),
        .memory_bytes = QUERY(id, cl_ulong, CL_DEVICE_GLOBAL_MEM_SIZE),
        .max_buffer_bytes = QUERY(id, cl_ulong, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .local_memory_bytes = QUERY(id, cl_ulong, CL_DEVICE_LOCAL_MEM_SIZE),
        .fp64 = QUERY(id, cl_device_fp_config, CL_DEVICE_DOUBLE_FP_CONFIG) != 0,
        .drives_screen = drives_screen(id),
    };
    return device;
}

static vf_device *describe_host(void)
{
    struct utsname system = { 0 };
    uname(&system);
    uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    vf_device *host = g_new0(vf_device, 1);
    host->info = (vf_device_info){
        .type = VF_DEVICE_HOST,
        .name = "host",
        .vendor = keep_text(system.machine),
        .platform = keep_text(system.sysname),
        .driver = keep_text(system.release),
        .uuid = "",
        .compute_units = vf_core_count(),
        .memory_bytes = memory,
        .max_buffer_bytes = memory,
        .fp64 = true,
    };
    return host;
}

/* A platform that fails to answer has no usable device, and must not hide the others. */
static void *discover(void *unused G_GNUC_UNUSED)
{
    GPtrArray *devices = g_ptr_array_new();
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    for (cl_uint p = 0; p < MIN(platform_count, MOST_PLATFORMS); p++) {
        cl_device_id ids[MOST_DEVICES_EACH];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST_DEVICES_EACH, ids, &count) !=
            CL_SUCCESS)
            continue;
        for (cl_uint d = 0; d < MIN(count, MOST_DEVICES_EACH); d++)
            g_ptr_array_add(devices, describe_device(platforms[p], ids[d]));
    }
    g_ptr_array_add(devices, describe_host());
    for (guint i = 0; i < devices->len; i++)
        ((vf_device *)devices->pdata[i])->info.index = (int)i;
    g_ptr_array_add(devices, NULL);
    return g_ptr_array_free(devices, FALSE);
}

vf_device *const *vf_devices(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, discover, NULL);
}
