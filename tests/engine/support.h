#ifndef VF_TESTS_SUPPORT_H
#define VF_TESTS_SUPPORT_H

#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>
#include <voxflow/kernel.h>
#include <voxflow/voxflow.h>

/* `call` passes &error. */
#define ASSERT_OK(call)                                                                            \
    do {                                                                                           \
        vf_error *error = NULL;                                                                    \
        vf_status status = (call);                                                                 \
        cr_assert_eq(status, VF_OK, "%s", error ? vf_error_message(error) : "");                   \
    } while (0)

#define ASSERT_FAILS(call, expected_status, expected_text)                                         \
    do {                                                                                           \
        VF_AUTO(vf_error) error = NULL;                                                            \
        vf_status status = (call);                                                                 \
        cr_assert_eq(status, expected_status, "%s",                                                \
                     error ? vf_error_message(error) : "it worked");                               \
        cr_assert(strstr(vf_error_message(error), expected_text), "%s", vf_error_message(error));  \
    } while (0)

/* Seeded float32 values from 0 to 100. */
vf_image *noise_image(int64_t nx, int64_t ny, int64_t nz);

/* A pipeline in which the node `in` gives the image. */
vf_pipeline *pipeline_on(vf_image *in, const char *text);

vf_image *pull_image(vf_pipeline *pipeline, const char *node, const vf_run_options *options);
const void *voxels_of(vf_image *image);
bool same_bits(vf_image *a, vf_image *b);

/* From the last run's profile. The nodes are joined by spaces; free them with g_free. */
char *nodes_that_ran(const vf_pipeline *pipeline);
char *profile_text(const vf_pipeline *pipeline, const char *node, const char *column);
double profile_number(const vf_pipeline *pipeline, const char *node, const char *column);

/* The device of the tests, opened. */
vf_device *test_device(void);

/* Makes a CPU device use the GPU schedules and memory of its own. */
void act_as_gpu(void);

#endif
