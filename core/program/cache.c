#include "core/program/cache.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "core/device/pocl_cache.h"
#include "core/device/store.h"
#include "core/program/log.h"
#include "core/program/pocl.h"

struct vf_program_cache {
    GMutex lock;
    GTree *by_source;
};

struct vf_built_program {
    vf_cl_program *handle;
    cl_device_id device;
    GHashTable *kernels;
};

/* How many CPU devices of its platform come before a CPU device. */
static int twins_before(const vf_device *device)
{
    int count = 0;
    for (vf_device *const *other = vf_devices(); *other && *other != device; other++)
        count += (*other)->platform == device->platform && (*other)->info.type == VF_DEVICE_CPU;
    return device->info.type == VF_DEVICE_CPU ? count : 0;
}

static char *build_options(const vf_device *device)
{
    /* Without -w, compilers print warnings on the host program's stderr. */
    GString *options = g_string_new("-cl-std=CL1.2 -w");
    if (device->exact_division)
        g_string_append(options, " -cl-fp32-correctly-rounded-divide-sqrt");
    /* PoCL can abort when two of its devices run the very same program at once. */
    if (twins_before(device))
        g_string_append_printf(options, " -DTWIN=%d", twins_before(device));
    return g_string_free(options, FALSE);
}

static vf_status build(vf_device *device, const vf_cl_program *program, const char *source,
                       const char *options, vf_error **err)
{
    vf_status status =
        VF_CL(err, clBuildProgram, program->raw, 1, &device->id, options, NULL, NULL);
    if (status != VF_OK) {
        size_t length = 0;
        clGetProgramBuildInfo(program->raw, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
        g_autofree char *log = g_malloc0(length + 1);
        clGetProgramBuildInfo(program->raw, device->id, CL_PROGRAM_BUILD_LOG, length, log, NULL);
        g_autofree char *placed = vf_log_follow_directives(g_strstrip(log), source);
        vf_error_append(err, "\n%s", placed);
    }
    return status;
}

static vf_cl_program *build_stored(vf_device *device, const char *path, const char *options)
{
    g_autoptr(GBytes) binary = vf_store_load(path);
    if (!binary)
        return NULL;
    size_t size = 0;
    const unsigned char *data = g_bytes_get_data(binary, &size);
    cl_program raw =
        clCreateProgramWithBinary(device->context->raw, 1, &device->id, &size, &data, NULL, NULL);
    VF_AUTO(vf_cl_program) program = raw ? vf_cl_program_adopt(device->context, raw) : NULL;
    return program && build(device, program, "", options, NULL) == VF_OK ? VF_MOVE(program) : NULL;
}

static void store(const vf_cl_program *program, const char *path)
{
    size_t size = 0;
    if (clGetProgramInfo(program->raw, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) !=
            CL_SUCCESS ||
        size == 0)
        return;
    unsigned char *data = g_malloc(size);
    g_autoptr(GBytes) binary = g_bytes_new_take(data, size);
    if (clGetProgramInfo(program->raw, CL_PROGRAM_BINARIES, sizeof data, &data, NULL) == CL_SUCCESS)
        vf_store_save(path, binary);
}

static vf_status compile(vf_device *device, const char *source, const char *options,
                         vf_cl_program **out, vf_error **err)
{
    cl_int code = CL_SUCCESS;
    cl_program raw = clCreateProgramWithSource(device->context->raw, 1, &source, NULL, &code);
    VF_TRY(vf_cl_check(code, "clCreateProgramWithSource", err));
    VF_AUTO(vf_cl_program) program = vf_cl_program_adopt(device->context, raw);
    VF_TRY(build(device, program, source, options, err));
    *out = VF_MOVE(program);
    return VF_OK;
}

/* False if there is no such way or it fails: errors should be about the source as it is written. */
static bool compile_rewritten(vf_device *device, const char *source, vf_source_kind kind,
                              const char *options, vf_cl_program **out)
{
    if (kind == VF_FOREIGN_SOURCE || !vf_device_is_pocl_cpu(device))
        return false;
    g_autofree char *rewritten = vf_pocl_rewrite(source, kind == VF_OWN_CPU_SOURCE);
    g_autofree char *all_options = g_strconcat(options, " " VF_POCL_WITHOUT_HEADER, NULL);
    return compile(device, rewritten, all_options, out, NULL) == VF_OK;
}

static vf_status build_or_load(vf_device *device, const char *source, vf_source_kind kind,
                               vf_cl_program **out, vf_error **err)
{
    g_autofree char *options = build_options(device);
    g_autofree char *path = vf_store_path(&device->info, source, options);
    /* PoCL unpacks a stored program onto its disk, too. */
    if (vf_device_is_pocl_cpu(device) && vf_pocl_cache_is_nearly_full())
        VF_TRY(vf_pocl_cache_require_room(err));
    *out = build_stored(device, path, options);
    if (*out)
        return VF_OK;
    if (vf_device_is_pocl_cpu(device))
        VF_TRY(vf_pocl_cache_require_room(err));
    if (!compile_rewritten(device, source, kind, options, out))
        VF_TRY(compile(device, source, options, out, err));
    store(*out, path);
    return VF_OK;
}

vf_status vf_program_build(vf_device *device, const char *source, vf_source_kind kind,
                           vf_built_program **out, vf_error **err)
{
    if (g_once_init_enter(&device->programs)) {
        struct vf_program_cache *fresh = g_new0(struct vf_program_cache, 1);
        /* Streams look sources up for every frame, and comparing is much faster than hashing. */
        fresh->by_source = g_tree_new((GCompareFunc)g_strcmp0);
        g_once_init_leave(&device->programs, fresh);
    }
    struct vf_program_cache *cache = device->programs;
    VF_HOLD(&cache->lock);
    *out = g_tree_lookup(cache->by_source, source);
    if (*out)
        return VF_OK;

    vf_cl_program *handle = NULL;
    VF_TRY(build_or_load(device, source, kind, &handle, err));
    *out = g_new(vf_built_program, 1);
    **out = (vf_built_program){ handle, device->id, g_hash_table_new(g_str_hash, g_str_equal) };
    g_tree_insert(cache->by_source, g_strdup(source), *out);
    return VF_OK;
}

vf_status vf_program_kernel(vf_built_program *program, const char *name,
                            const vf_built_kernel **out, vf_error **err)
{
    *out = g_hash_table_lookup(program->kernels, name);
    if (*out)
        return VF_OK;
    cl_int code = CL_SUCCESS;
    cl_kernel raw = clCreateKernel(program->handle->raw, name, &code);
    VF_TRY(vf_cl_check(code, "clCreateKernel", err));
    VF_AUTO(vf_cl_kernel) handle = vf_cl_kernel_adopt(program->handle->context, raw);
    vf_built_kernel kernel = { 0 };
    VF_TRY(VF_CL(err, clGetKernelWorkGroupInfo, raw, program->device, CL_KERNEL_WORK_GROUP_SIZE,
                 sizeof kernel.most_items, &kernel.most_items, NULL));
    VF_TRY(VF_CL(err, clGetKernelWorkGroupInfo, raw, program->device, CL_KERNEL_LOCAL_MEM_SIZE,
                 sizeof kernel.local_bytes, &kernel.local_bytes, NULL));
    kernel.most_items = MAX(kernel.most_items, 1);
    kernel.handle = VF_MOVE(handle);
    vf_built_kernel *kept = g_memdup2(&kernel, sizeof kernel);
    g_hash_table_insert(program->kernels, g_strdup(name), kept);
    *out = kept;
    return VF_OK;
}
