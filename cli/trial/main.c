/* The program that the library starts to try a driver. core/device/trial.h says what it prints. */
#include "cli/trial/answers.h"
#include "cli/trial/phantoms.h"
#include "core/private/engine.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Gives the line that tells of the first wrong voxel, or leaves *wrong NULL. */
static vf_status compare(const trial_case *test, vf_image *image, char **wrong, vf_error **err)
{
    const void *voxels = NULL;
    VF_TRY(vf_image_read(image, &voxels, err));
    const vf_shape *shape = vf_image_shape(image);
    vf_affine to_world = vf_grid_index_to_world(&shape->grid);
    int64_t width = shape->grid.size[0], height = shape->grid.size[1];
    for (int64_t i = 0; i < vf_grid_voxels(&shape->grid) && !*wrong; i++) {
        int64_t x = i % width, y = i / width % height, z = i / width / height;
        double point[3];
        vf_affine_apply(&to_world, (double[]){ (double)x, (double)y, (double)z }, point);
        double got = vf_type_load(shape->type, voxels, i), right = test->answer(point);
        if (!(fabs(got - right) <= test->tolerance))
            *wrong = g_strdup_printf(VF_TRIAL_WRONG "%s (%g for %g)", test->name, got, right);
    }
    return VF_OK;
}

static vf_status run_case(const trial_case *test, const char *device, char **wrong, vf_error **err)
{
    VF_AUTO(vf_pipeline) pipeline = vf_pipeline_new();
    VF_TRY(add_phantoms(pipeline, err));
    VF_TRY(vf_pipeline_parse(pipeline, test->lines, test->name, err));
    VF_AUTO(vf_image) out = NULL;
    VF_TRY(vf_pipeline_image(pipeline, "out", 0, VF_RUN_OPTIONS(.device = device), &out, err));
    return compare(test, out, wrong, err);
}

static void announce(int report, const char *step)
{
    dprintf(report, VF_TRIAL_RUNNING "%s\n", step);
    alarm(VF_TRIAL_MOST_SECONDS);
}

static vf_status run_cases(const char *description, int report, char **wrong, vf_error **err)
{
    announce(report, "its start");
    vf_private_engine.devices_waive_trials();
    vf_device *device = NULL;
    VF_TRY(vf_device_from_json(description, &device, err));
    g_autofree char *index = g_strdup_printf("%d", vf_device_info_of(device)->index);
    for (const trial_case *test = trial_cases; test->name && !*wrong; test++) {
        announce(report, test->name);
        VF_TRY(run_case(test, index, wrong, err));
    }
    return VF_OK;
}

/* Whatever the starting program has ignored or blocked, a hang ends, and a crash leaves no core. */
static void prepare_for_failure(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("voxflow starts this program by itself; see `voxflow devices`\n", stderr);
        return 2;
    }
    prepare_for_failure();
    /* Drivers print too. */
    int report = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);

    VF_AUTO(vf_error) error = NULL;
    g_autofree char *wrong = NULL;
    if (run_cases(argv[1], report, &wrong, &error) == VF_OK) {
        dprintf(report, "%s\n", wrong ? wrong : VF_TRIAL_PASSED);
        return wrong != NULL;
    }
    const char *message = vf_error_message(error);
    dprintf(report, "%.*s\n", (int)strcspn(message, "\n"), message);
    return 1;
}
