/* Commits the fault that its argument names, to show that the checkers see it. */
#include <glib.h>
#include <limits.h>
#include <voxflow/voxflow.h>

static GMutex locks[2];
static int counter;

/* More than once, since TSan may miss two accesses in the very same instant. */
static void *count_under(void *lock)
{
    for (int i = 0; i < 1000; i++) {
        g_mutex_lock(lock);
        counter++;
        g_mutex_unlock(lock);
    }
    return NULL;
}

static void count_in_two_threads(GMutex *one, GMutex *other)
{
    GThread *thread = g_thread_new(NULL, count_under, one);
    count_under(other);
    g_thread_join(thread);
}

int main(int argc, char **argv)
{
    /* Large enough to be mapped, and no whole number of pages. */
    const vf_shape shape = { vf_grid_make(2, 2001, 2001, 1), VF_U8, 1 };
    vf_image *image = NULL;
    char *voxels = NULL;
    if (argc != 2 || vf_image_new(&shape, &image, NULL) ||
        vf_image_write(image, (void **)&voxels, NULL))
        return 2;
    const char *fault = argv[1];
    voxels[vf_shape_bytes(&shape) - !g_str_equal(fault, "overrun")] = 1;
    vf_image_unref(image);
    if (g_str_equal(fault, "stale"))
        voxels[0] = 1;
    for (int i = 0; g_str_equal(fault, "leak") && i < 9; i++)
        vf_pipeline_new();
    if (g_str_equal(fault, "overflow"))
        counter = INT_MAX - 1 + argc;
    count_in_two_threads(locks, locks + g_str_equal(fault, "race"));
    return counter == 0;
}
