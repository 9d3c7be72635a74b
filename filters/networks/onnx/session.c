#include "filters/networks/onnx/session.h"

#include "core/base/error.h"
#include "core/base/lock.h"
#include "filters/networks/onnx/free_sizes.h"
#include "filters/networks/onnx/runtime.h"
#include "filters/networks/onnx/weight_files.h"

#include <errno.h>
#include <sys/stat.h>

enum { SESSIONS_KEPT = 4 };

static GMutex lock;
static GQueue kept; /* the last used first */

#define DEFINE_ORT_AUTO(type)                                                                      \
    static void release_##type(Ort##type *object)                                                  \
    {                                                                                              \
        vf_ort->Release##type(object);                                                             \
    }                                                                                              \
    VF_DEFINE_AUTO(Ort##type, release_##type)
DEFINE_ORT_AUTO(SessionOptions)
DEFINE_ORT_AUTO(TypeInfo)
DEFINE_ORT_AUTO(TensorTypeAndShapeInfo)
DEFINE_ORT_AUTO(MemoryInfo)

#define ELEMENT(name) ONNX_TENSOR_ELEMENT_DATA_TYPE_##name
static const ONNXTensorElementDataType onnx_elements[VF_OTHER_ELEMENT] = {
    ELEMENT(UINT8),  ELEMENT(INT8),   ELEMENT(UINT16),  ELEMENT(INT16),
    ELEMENT(UINT32), ELEMENT(INT32),  ELEMENT(UINT64),  ELEMENT(INT64),
    ELEMENT(FLOAT),  ELEMENT(DOUBLE), ELEMENT(FLOAT16),
};

static vf_status read_shape(const OrtTensorTypeAndShapeInfo *info, vf_tensor *tensor,
                            vf_error **err)
{
    ONNXTensorElementDataType element = ELEMENT(UNDEFINED);
    size_t rank = 0;
    VF_ORT_TRY(VF_EFORMAT, GetTensorElementType(info, &element));
    VF_ORT_TRY(VF_EFORMAT, GetDimensionsCount(info, &rank));
    if (rank > VF_MAX_RANK)
        return vf_fail(err, VF_EFORMAT, "'%s' has %zu axes", tensor->name, rank);
    tensor->rank = (int)rank;
    VF_ORT_TRY(VF_EFORMAT, GetDimensions(info, tensor->size, rank));
    tensor->element = VF_U8;
    while (element != ELEMENT(BOOL) && tensor->element < VF_OTHER_ELEMENT &&
           onnx_elements[tensor->element] != element)
        tensor->element++;
    return VF_OK;
}

static vf_status read_declarations(vf_session *session, bool inputs, vf_error **err)
{
    OrtAllocator *allocator = NULL;
    size_t count = 0;
    VF_ORT_TRY(VF_EDEVICE, GetAllocatorWithDefaultOptions(&allocator));
#define OF_PORTS(what, ...)                                                                        \
    VF_TRY(vf_ort_check((inputs ? vf_ort->SessionGetInput##what                                    \
                                : vf_ort->SessionGetOutput##what)(session->handle, __VA_ARGS__),   \
                        VF_EFORMAT, err))
    OF_PORTS(Count, &count);
    for (size_t index = 0; index < count; index++) {
        char *name = NULL;
        OF_PORTS(Name, index, allocator, &name);
        vf_tensor tensor = { g_string_chunk_insert(session->names, name), VF_OTHER_ELEMENT };
        allocator->Free(allocator, name);
        VF_AUTO(OrtTypeInfo) type = NULL;
        const OrtTensorTypeAndShapeInfo *info = NULL;
        OF_PORTS(TypeInfo, index, &type);
        VF_ORT_TRY(VF_EFORMAT, CastTypeInfoToTensorInfo(type, &info));
        if (info)
            VF_TRY(read_shape(info, &tensor, err));
        g_array_append_val(inputs ? session->inputs : session->outputs, tensor);
    }
    return VF_OK;
}

static vf_status load_at_any_size(const char *path, OrtSessionOptions *options, OrtSession **out,
                                  vf_error **err)
{
    g_autofree char *model = NULL, *folder = g_path_get_dirname(path);
    g_autoptr(GError) failure = NULL;
    size_t bytes = 0;
    if (!g_file_get_contents(path, &model, &bytes, &failure))
        return vf_fail(err, VF_EIO, "%s", failure->message);
    vf_model_free_sizes((uint8_t *)model, bytes);
    const char *weights_key = "session.model_external_initializers_file_folder_path";
    VF_ORT_TRY(VF_EDEVICE, AddSessionConfigEntry(options, weights_key, folder));
    VF_ORT_TRY(VF_EFORMAT, CreateSessionFromArray(vf_ort_env, model, bytes, options, out));
    return VF_OK;
}

static vf_status load(vf_session *session, const char *path, bool on_gpu, bool any_size,
                      vf_error **err)
{
    VF_AUTO(OrtSessionOptions) options = NULL;
    VF_ORT_TRY(VF_EDEVICE, CreateSessionOptions(&options));
    VF_TRY(vf_ort_set_threads(options, err));
    if (on_gpu)
        VF_TRY(vf_ort_use_gpu(options, err));
    session->on_gpu = on_gpu;
    if (any_size)
        return load_at_any_size(path, options, &session->handle, err);
    VF_ORT_TRY(VF_EFORMAT, CreateSession(vf_ort_env, path, options, &session->handle));
    return VF_OK;
}

static vf_status load_on_provider(vf_session *session, const char *path, enum vf_provider provider,
                                  bool any_size, vf_error **err)
{
    bool must = provider == VF_PROVIDER_GPU;
    vf_status status = provider == VF_PROVIDER_CPU ? VF_EENDED
                                                   : load(session, path, true, any_size,
                                                          must ? err : &session->gpu_failure);
    if (must && status == VF_EENDED)
        return vf_fail(err, VF_EDEVICE,
                       "this ONNX Runtime has no GPU provider; VOXFLOW_ONNXRUNTIME names another");
    return must || status == VF_OK ? status : load(session, path, false, any_size, err);
}

static void clear_session(void *data)
{
    vf_session *session = data;
    if (session->handle)
        vf_ort->ReleaseSession(session->handle);
    g_array_unref(session->inputs);
    g_array_unref(session->outputs);
    g_string_chunk_free(session->names);
    g_hash_table_unref(session->probed);
    vf_error_free(session->gpu_failure);
    g_ptr_array_unref(session->weight_files);
    g_free(session->weights_stamp);
    g_free(session->key);
}

void vf_session_unref(vf_session *session)
{
    if (session)
        g_atomic_rc_box_release_full(session, clear_session);
}

/* A file that was replaced or written to has another stamp. */
static char *stamp_of(const struct stat *file)
{
    return g_strdup_printf("%ju %ju %jd %jd.%ld\n", (uintmax_t)file->st_dev,
                           (uintmax_t)file->st_ino, (intmax_t)file->st_size,
                           (intmax_t)file->st_ctim.tv_sec, file->st_ctim.tv_nsec);
}

GPtrArray *vf_session_weight_paths(const vf_session *session, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < session->weight_files->len; i++) {
        g_autofree char *file = g_build_filename(folder, session->weight_files->pdata[i], NULL);
        /* A tensor that is no longer external may still name its former file. */
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, VF_MOVE(file));
    }
    return paths;
}

static char *stamp_of_weights(const vf_session *session, const char *path)
{
    g_autoptr(GPtrArray) paths = vf_session_weight_paths(session, path);
    GString *stamps = g_string_new("");
    for (guint i = 0; i < paths->len; i++) {
        struct stat file;
        g_autofree char *stamp = stat(paths->pdata[i], &file) == 0 ? stamp_of(&file) : NULL;
        g_string_append(stamps, stamp ? stamp : "\n");
    }
    return g_string_free(stamps, FALSE);
}

/* The file is mapped, so the weights that lie in it are passed over without being read. */
static vf_status find_weights(vf_session *session, const char *path, vf_error **err)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) model = g_mapped_file_new(path, FALSE, &failure);
    if (!model)
        return vf_fail(err, VF_EIO, "%s", failure->message);
    VF_TRY(vf_model_weight_files((const uint8_t *)g_mapped_file_get_contents(model),
                                 g_mapped_file_get_length(model), session->weight_files, err));
    session->weights_stamp = stamp_of_weights(session, path);
    return VF_OK;
}

static vf_status new_session(const char *path, enum vf_provider provider, bool any_size,
                             vf_session **out, vf_error **err)
{
    VF_AUTO(vf_session) session = g_atomic_rc_box_new0(vf_session);
    session->inputs = g_array_new(FALSE, FALSE, sizeof(vf_tensor));
    session->outputs = g_array_new(FALSE, FALSE, sizeof(vf_tensor));
    session->names = g_string_chunk_new(256);
    session->probed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    session->weight_files = g_ptr_array_new_with_free_func(g_free);
    VF_TRY(find_weights(session, path, err));
    VF_TRY(load_on_provider(session, path, provider, any_size, err));
    VF_TRY(read_declarations(session, true, err));
    VF_TRY(read_declarations(session, false, err));
    *out = VF_MOVE(session);
    return VF_OK;
}

static int compare_key(const void *session, const void *key)
{
    return strcmp(((const vf_session *)session)->key, key);
}

/* Takes the session with that key out of those kept. NULL if there is none with today's weights. */
static vf_session *take_kept(const char *key, const char *path)
{
    GList *known = g_queue_find_custom(&kept, key, compare_key);
    if (!known)
        return NULL;
    VF_AUTO(vf_session) session = known->data;
    g_queue_delete_link(&kept, known);
    g_autofree char *stamp = stamp_of_weights(session, path);
    return g_str_equal(stamp, session->weights_stamp) ? VF_MOVE(session) : NULL;
}

vf_status vf_session_open(const char *path, enum vf_provider provider, bool any_size,
                          vf_session **out, vf_error **err)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return vf_fail(err, VF_EIO, "%s: %s", path, g_strerror(errno));
    if (!S_ISREG(file.st_mode))
        return vf_fail(err, VF_EIO, "%s: a model must be a file", path);
    VF_TRY(vf_ort_start(err));

    g_autofree char *stamp = stamp_of(&file);
    g_autofree char *key = g_strdup_printf("%s%d %d", stamp, provider, any_size);
    VF_HOLD(&lock);
    vf_session *session = take_kept(key, path);
    if (!session) {
        vf_status status = new_session(path, provider, any_size, &session, err);
        if (status != VF_OK) {
            vf_error_prefix(err, "%s: cannot load the model: ", path);
            return status;
        }
        session->key = VF_MOVE(key);
    }
    g_queue_push_head(&kept, session);
    if (kept.length > SESSIONS_KEPT)
        vf_session_unref(g_queue_pop_tail(&kept));
    *out = g_atomic_rc_box_acquire(session);
    return VF_OK;
}

static vf_status call(vf_session *session, const vf_tensor *inputs, int count, OrtValue **values,
                      vf_tensor *result, vf_error **err)
{
    VF_AUTO(OrtMemoryInfo) host = NULL;
    const char *names[VF_MAX_INPUTS];
    VF_ORT_TRY(VF_EDEVICE, CreateCpuMemoryInfo(OrtArenaAllocator, OrtMemTypeDefault, &host));
    for (int i = 0; i < count; i++) {
        const vf_tensor *in = &inputs[i];
        names[i] = in->name;
        VF_ORT_TRY(VF_EDATA, CreateTensorWithDataAsOrtValue(
                                 host, in->data, vf_tensor_bytes(in), in->size, (size_t)in->rank,
                                 onnx_elements[in->element], &values[i]));
    }
    VF_ORT_TRY(VF_EDATA, Run(session->handle, NULL, names, (const OrtValue *const *)values,
                             (size_t)count, &result->name, 1, &result->value));
    VF_AUTO(OrtTensorTypeAndShapeInfo) info = NULL;
    VF_ORT_TRY(VF_EDATA, GetTensorTypeAndShape(result->value, &info));
    VF_ORT_TRY(VF_EDATA, GetTensorMutableData(result->value, &result->data));
    return read_shape(info, result, err);
}

vf_status vf_session_run(vf_session *session, const vf_tensor *inputs, int count, vf_tensor *result,
                         vf_error **err)
{
    OrtValue *values[VF_MAX_INPUTS] = { NULL };
    vf_status status = call(session, inputs, count, values, result, err);
    for (int i = 0; i < count; i++)
        vf_ort->ReleaseValue(values[i]);
    if (status != VF_OK)
        vf_error_prefix(err,
                        "the model failed on an input of %s: ", vf_describe_tensor(inputs).text);
    return status;
}

static vf_status run_on_zeros(vf_session *session, const vf_tensor *inputs, int count,
                              vf_tensor *result, vf_error **err)
{
    size_t bytes = 0;
    for (int i = 0; i < count; i++)
        bytes = MAX(bytes, vf_tensor_bytes(&inputs[i]));
    g_autofree void *zeros = g_try_malloc0(bytes);
    if (!zeros)
        return vf_fail(err, VF_ENOMEM, "no memory for an input of %s",
                       vf_describe_tensor(inputs).text);
    vf_tensor filled[VF_MAX_INPUTS];
    for (int i = 0; i < count; i++) {
        filled[i] = inputs[i];
        filled[i].data = zeros;
    }
    vf_status status = vf_session_run(session, filled, count, result, err);
    vf_tensor_clear(result);
    return status;
}

vf_status vf_session_probe(vf_session *session, const vf_tensor *inputs, int count,
                           vf_tensor *result, vf_error **err)
{
    g_autoptr(GString) key = g_string_new(result->name);
    for (int i = 0; i < count; i++)
        g_string_append(key, vf_describe_tensor(&inputs[i]).text);
    VF_HOLD(&lock);
    vf_tensor *shape = g_hash_table_lookup(session->probed, key->str);
    if (!shape) {
        VF_TRY(run_on_zeros(session, inputs, count, result, err));
        shape = g_memdup2(result, sizeof *result);
        g_hash_table_insert(session->probed, g_strdup(key->str), shape);
    }
    result->rank = shape->rank;
    memcpy(result->size, shape->size, sizeof result->size);
    return VF_OK;
}

void vf_tensor_clear(vf_tensor *tensor)
{
    if (tensor->value)
        vf_ort->ReleaseValue(g_steal_pointer(&tensor->value));
    tensor->data = NULL;
}
