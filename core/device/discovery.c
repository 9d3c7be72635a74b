/* Finding every platform's devices, once per process. */
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/device/device.h"
#include "core/device/pocl_cache.h"
#include "core/device/tried_drivers.h"

#include <CL/cl_ext.h>
#include <glob.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { MOST_PLATFORMS = 32, MOST_DEVICES_EACH = 64, MOST_AXES = 16, LONGEST_TEXT = 1024 };

static GString *left_out;

/* A device, and the first failure among the questions that it was asked. */
typedef struct inquiry {
    cl_device_id id;
    cl_int code;
} inquiry;

static void ask(inquiry *device, cl_device_info what, size_t size, void *answer, size_t *length)
{
    cl_int code = clGetDeviceInfo(device->id, what, size, answer, length);
    device->code = device->code ? device->code : code;
}

#define QUERY(device, type, what)                                                                  \
    __extension__({                                                                                \
        type queried = { 0 };                                                                      \
        ask(device, what, sizeof queried, &queried, NULL);                                         \
        queried;                                                                                   \
    })

/* It lasts as long as the process. */
static const char *keep_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_intern_string(g_strstrip(valid));
}

static const char *device_text(inquiry *device, cl_device_info what)
{
    size_t length = 0;
    ask(device, what, 0, NULL, &length);
    g_autofree char *text = g_malloc0(length + 1);
    ask(device, what, length, text, NULL);
    return keep_text(text);
}

static const char *platform_name(cl_platform_id platform)
{
    char text[LONGEST_TEXT] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof text - 1, text, NULL);
    return keep_text(text);
}

static const char *device_uuid(cl_device_id id, const char *extensions)
{
    g_autoptr(GString) text = g_string_new("");
    unsigned char uuid[CL_UUID_SIZE_KHR];
    if (strstr(extensions, "cl_khr_device_uuid") &&
        clGetDeviceInfo(id, CL_DEVICE_UUID_KHR, sizeof uuid, uuid, NULL) == CL_SUCCESS) {
        for (int i = 0; i < CL_UUID_SIZE_KHR; i++)
            g_string_append_printf(text, i >= 4 && i <= 10 && i % 2 == 0 ? "-%02x" : "%02x",
                                   uuid[i]);
    }
    return keep_text(text->str);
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

static bool drives_screen(cl_device_id id, const char *extensions)
{
    inquiry optional = { id };
    /* NVIDIA limits the run time of kernels exactly when a display is attached. */
    if (strstr(extensions, "cl_nv_device_attribute_query"))
        return QUERY(&optional, cl_bool, CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV);
    return strstr(extensions, "cl_khr_pci_bus_info") &&
           has_enabled_connector(
               QUERY(&optional, cl_device_pci_bus_info_khr, CL_DEVICE_PCI_BUS_INFO_KHR));
}

static bool lacks_watchdog(cl_device_id id, const char *extensions)
{
    inquiry optional = { id };
    return strstr(extensions, "cl_nv_device_attribute_query") &&
           !QUERY(&optional, cl_bool, CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV) &&
           optional.code == CL_SUCCESS;
}

static size_t most_group_items(inquiry *device)
{
    size_t along_axis[MOST_AXES] = { 0 };
    ask(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof along_axis, along_axis, NULL);
    size_t in_all = QUERY(device, size_t, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    return MIN(in_all, along_axis[0]);
}

static bool is_integrated(cl_device_id id, const vf_device_info *info)
{
    inquiry optional = { id };
    return info->type == VF_DEVICE_GPU && QUERY(&optional, cl_bool, CL_DEVICE_HOST_UNIFIED_MEMORY);
}

/* OpenCL has no query for this. */
static bool is_software(const vf_device_info *info)
{
    static const char *const names[] = { "llvmpipe", "softpipe", "SwiftShader",
                                         "Microsoft Basic Render" };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (strcasestr(info->name, names[i]))
            return true;
    }
    return false;
}

static vf_device describe_device(cl_platform_id platform, inquiry *device)
{
    cl_device_type type = QUERY(device, cl_device_type, CL_DEVICE_TYPE);
    const char *extensions = device_text(device, CL_DEVICE_EXTENSIONS);
    vf_device_info info = {
        .type = type & CL_DEVICE_TYPE_CPU   ? VF_DEVICE_CPU
                : type & CL_DEVICE_TYPE_GPU ? VF_DEVICE_GPU
                                            : VF_DEVICE_ACCELERATOR,
        .name = device_text(device, CL_DEVICE_NAME),
        .vendor = device_text(device, CL_DEVICE_VENDOR),
        .platform = platform_name(platform),
        .driver = device_text(device, CL_DRIVER_VERSION),
        .uuid = device_uuid(device->id, extensions),
        .compute_units = (int)QUERY(device, cl_uint, CL_DEVICE_MAX_COMPUTE_UNITS),
        .float_lanes = (int)QUERY(device, cl_uint, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT),
        .memory_bytes = QUERY(device, cl_ulong, CL_DEVICE_GLOBAL_MEM_SIZE),
        .max_buffer_bytes = QUERY(device, cl_ulong, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .local_memory_bytes = QUERY(device, cl_ulong, CL_DEVICE_LOCAL_MEM_SIZE),
        .fp64 = strstr(extensions, "cl_khr_fp64") != NULL,
        .drives_screen = drives_screen(device->id, extensions),
    };
    cl_device_fp_config floats = QUERY(device, cl_device_fp_config, CL_DEVICE_SINGLE_FP_CONFIG);
    return (vf_device){ info,
                        platform,
                        device->id,
                        .exact_division = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT,
                        .most_group_items = most_group_items(device),
                        .lacks_watchdog = lacks_watchdog(device->id, extensions),
                        .is_integrated = is_integrated(device->id, &info),
                        .is_software = is_software(&info),
                        .needs_trial = vf_driver_is_untried(&info) };
}

/* NULL if our kernels can run there. */
static const char *why_unfit(inquiry *device)
{
    const char *version = device_text(device, CL_DEVICE_VERSION);
    if (g_str_has_prefix(version, "OpenCL 1.0") || g_str_has_prefix(version, "OpenCL 1.1"))
        return "it is older than OpenCL 1.2";
    if (!QUERY(device, cl_bool, CL_DEVICE_AVAILABLE))
        return "it is busy or switched off";
    if (!QUERY(device, cl_bool, CL_DEVICE_COMPILER_AVAILABLE))
        return "its driver has no compiler";
    if (!QUERY(device, cl_bool, CL_DEVICE_ENDIAN_LITTLE))
        return "it is big-endian";
    return NULL;
}

static void leave_out(const char *name, const char *why)
{
    g_string_append_printf(left_out, "\n  %s is left out: %s", *name ? name : "a device", why);
}

static bool has_answered(const char *name, const char *call, cl_int code)
{
    VF_AUTO(vf_error) error = NULL;
    if (vf_cl_check(code, call, &error) != VF_OK)
        leave_out(name, vf_error_message(error));
    return code == CL_SUCCESS;
}

static void add_device(GPtrArray *devices, cl_platform_id platform, cl_device_id id)
{
    inquiry asked = { id };
    vf_device device = describe_device(platform, &asked);
    const char *unfit = why_unfit(&asked);
    if (!has_answered(device.info.name, "clGetDeviceInfo", asked.code))
        return;
    if (unfit)
        leave_out(device.info.name, unfit);
    else
        g_ptr_array_add(devices, g_memdup2(&device, sizeof device));
}

/* A platform that fails to answer must not hide the others. */
static void add_platform(GPtrArray *devices, cl_platform_id platform)
{
    cl_device_id ids[MOST_DEVICES_EACH];
    cl_uint count = 0;
    cl_int code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MOST_DEVICES_EACH, ids, &count);
    if (code == CL_DEVICE_NOT_FOUND ||
        !has_answered(platform_name(platform), "clGetDeviceIDs", code))
        return;
    for (cl_uint i = 0; i < MIN(count, MOST_DEVICES_EACH); i++)
        add_device(devices, platform, ids[i]);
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

static bool has_pocl(const GPtrArray *devices)
{
    for (guint i = 0; i < devices->len; i++) {
        if (g_str_equal(((vf_device *)devices->pdata[i])->info.platform, VF_POCL_PLATFORM))
            return true;
    }
    return false;
}

/* Khronos' loader cuts its list of drivers in place, which hides all but one from child processes.
 */
static cl_int list_platforms(cl_platform_id *platforms, cl_uint *count)
{
    char *drivers = getenv("OCL_ICD_FILENAMES");
    g_autofree char *whole = g_strdup(drivers);
    cl_int code = clGetPlatformIDs(MOST_PLATFORMS, platforms, count);
    if (drivers && !g_str_equal(drivers, whole))
        memcpy(drivers, whole, strlen(whole) + 1);
    return code;
}

static void *discover(void *unused G_GNUC_UNUSED)
{
    GPtrArray *devices = g_ptr_array_new();
    left_out = g_string_new("");
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    vf_pocl_cache_offer();
    cl_int code = list_platforms(platforms, &count);
    if (code == CL_PLATFORM_NOT_FOUND_KHR || !has_answered("OpenCL", "clGetPlatformIDs", code))
        count = 0;
    for (cl_uint i = 0; i < MIN(count, MOST_PLATFORMS); i++)
        add_platform(devices, platforms[i]);
    vf_pocl_cache_end_offer(has_pocl(devices));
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

const char *vf_devices_left_out(void)
{
    vf_devices();
    return left_out->str;
}
