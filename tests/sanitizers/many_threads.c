/* Threads find and open two devices at the same moment, and run pipelines on one image. */
#include <glib.h>
#include <voxflow/voxflow.h>

enum { THREADS = 4, ROUNDS = 10, SIDE = 33 };

static vf_image *ones;

static vf_status scale(const char *device, int factor, vf_error **err)
{
    g_autofree char *text = g_strdup_printf("a = math in expr=a*%d", factor);
    VF_AUTO(vf_pipeline) pipeline = vf_pipeline_new();
    VF_AUTO(vf_image) out = NULL;
    const float *voxels = NULL;
    VF_TRY(vf_pipeline_set_image(pipeline, "in", ones, err));
    VF_TRY(vf_pipeline_parse(pipeline, text, NULL, err));
    VF_TRY(vf_pipeline_image(pipeline, "a", 0, VF_RUN_OPTIONS(.device = device), &out, err));
    VF_TRY(vf_image_read(out, (const void **)&voxels, err));
    g_assert_cmpfloat(voxels[SIDE], ==, factor);
    return VF_OK;
}

static void *work(void *device)
{
    vf_error *error = NULL;
    for (int factor = 1; factor <= ROUNDS; factor++) {
        if (scale(device, factor, &error) != VF_OK)
            g_error("%s", vf_error_message(error));
        if (factor % 3 == 0)
            vf_device_trim(vf_devices()[factor % 2]);
    }
    return NULL;
}

int main(void)
{
    float *voxels = NULL;
    if (vf_image_new(&(vf_shape){ vf_grid_make(2, SIDE, SIDE, 1), VF_F32, 1 }, &ones, NULL) ||
        vf_image_write(ones, (void **)&voxels, NULL))
        return 1;
    for (int i = 0; i < SIDE * SIDE; i++)
        voxels[i] = 1;
    GThread *threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = g_thread_new(NULL, work, i % 2 ? "1" : "0");
    for (int i = 0; i < THREADS; i++)
        g_thread_join(threads[i]);
    vf_image_unref(ones);
    return 0;
}
