#include "support.h"

#include "core/device/device.h"

vf_image *noise_image(int64_t nx, int64_t ny, int64_t nz)
{
    vf_image *image = NULL;
    float *voxels = NULL;
    ASSERT_OK(vf_image_new(&(vf_shape){ vf_grid_make(3, nx, ny, nz), VF_F32, 1 }, &image, &error));
    ASSERT_OK(vf_image_write(image, (void **)&voxels, &error));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int64_t i = 0; i < nx * ny * nz; i++)
        voxels[i] = (float)g_rand_double_range(random, 0, 100);
    return image;
}

vf_pipeline *pipeline_on(vf_image *in, const char *text)
{
    vf_pipeline *pipeline = vf_pipeline_new();
    ASSERT_OK(vf_pipeline_set_image(pipeline, "in", in, &error));
    ASSERT_OK(vf_pipeline_parse(pipeline, text, "test.flow", &error));
    return pipeline;
}

vf_image *pull_image(vf_pipeline *pipeline, const char *node, const vf_run_options *options)
{
    vf_image *image = NULL;
    ASSERT_OK(vf_pipeline_image(pipeline, node, 0, options, &image, &error));
    return image;
}

const void *voxels_of(vf_image *image)
{
    const void *voxels = NULL;
    ASSERT_OK(vf_image_read(image, &voxels, &error));
    return voxels;
}

bool same_bits(vf_image *a, vf_image *b)
{
    size_t bytes = vf_shape_bytes(vf_image_shape(a));
    return bytes == vf_shape_bytes(vf_image_shape(b)) &&
           memcmp(voxels_of(a), voxels_of(b), bytes) == 0;
}

char *nodes_that_ran(const vf_pipeline *pipeline)
{
    VF_AUTO(vf_table) profile = vf_pipeline_profile(pipeline);
    GString *names = g_string_new("");
    for (size_t row = 0; row < vf_table_row_count(profile); row++)
        g_string_append_printf(names, "%s%s", row ? " " : "", vf_table_text(profile, row, 0));
    return g_string_free(names, FALSE);
}

static void find_cell(const vf_table *table, const char *node, const char *name, size_t *row,
                      size_t *column)
{
    for (*row = 0;
         *row < vf_table_row_count(table) && !g_str_equal(vf_table_text(table, *row, 0), node);)
        ++*row;
    cr_assert_lt(*row, vf_table_row_count(table), "%s did not run", node);
    for (*column = 0; !g_str_equal(vf_table_column_name(table, *column), name);)
        ++*column;
}

char *profile_text(const vf_pipeline *pipeline, const char *node, const char *column)
{
    VF_AUTO(vf_table) profile = vf_pipeline_profile(pipeline);
    size_t row = 0, index = 0;
    find_cell(profile, node, column, &row, &index);
    return g_strdup(vf_table_text(profile, row, index));
}

double profile_number(const vf_pipeline *pipeline, const char *node, const char *column)
{
    VF_AUTO(vf_table) profile = vf_pipeline_profile(pipeline);
    size_t row = 0, index = 0;
    find_cell(profile, node, column, &row, &index);
    return vf_table_number(profile, row, index);
}

vf_device *test_device(void)
{
    vf_device *device = NULL;
    ASSERT_OK(vf_device_choose(NULL, 0, &device, &error));
    ASSERT_OK(vf_device_open(device, &error));
    return device;
}

void act_as_gpu(void)
{
    g_setenv("VOXFLOW_SCHEDULE", "gpu", TRUE);
}
