#include "core/device/trial.h"

#include "core/base/library_files.h"
#include "core/base/lock.h"
#include "core/base/text.h"
#include "core/device/description.h"
#include "core/device/store.h"
#include "core/device/tried_drivers.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

typedef enum verdict_life { UNTIL_ASKED_AGAIN, FOR_THIS_PROCESS, FOR_THIS_DRIVER } verdict_life;

typedef struct verdict {
    char *text; /* VF_TRIAL_PASSED, or what went wrong */
    verdict_life life;
} verdict;

/* The kernels are part of the library, so its file stands for their version. */
static char *verdict_path(vf_device *device)
{
    struct stat library = { 0 };
    stat(vf_library_path(), &library);
    g_autofree char *subject =
        vf_format("trial of %s, %lld bytes from %lld, on %s, GPU schedule %d", vf_version(),
                  (long long)library.st_size, (long long)library.st_mtime, device->info.uuid,
                  vf_site_on(device).gpu_schedule);
    return vf_store_path(&device->info, subject, "");
}

static char *last_line_from(int descriptor)
{
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(descriptor);
    g_io_channel_set_close_on_unref(channel, TRUE);
    g_io_channel_set_encoding(channel, NULL, NULL);
    g_autofree char *all = NULL;
    gsize length = 0;
    if (g_io_channel_read_to_end(channel, &all, &length, NULL) != G_IO_STATUS_NORMAL)
        return g_strdup("");
    const char *line = strrchr(g_strchomp(all), '\n');
    return g_utf8_make_valid(line ? line + 1 : all, -1);
}

/* 0 if it exited, or if the host program has taken its status. */
static int signal_that_ended(GPid process)
{
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static verdict judge(const char *last_line, int signal)
{
    if (g_str_equal(last_line, VF_TRIAL_PASSED) || g_str_has_prefix(last_line, VF_TRIAL_WRONG))
        return (verdict){ g_strdup(last_line), FOR_THIS_DRIVER };
    if (signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGKILL)
        return (verdict){ g_strdup("the test was interrupted"), UNTIL_ASKED_AGAIN };
    if (!g_str_has_prefix(last_line, VF_TRIAL_RUNNING))
        return (verdict){ g_strdup(*last_line ? last_line : "the test did not start"),
                          FOR_THIS_PROCESS };
    return (verdict){ vf_format("it %s in %s", signal == SIGALRM ? "hangs" : "crashes",
                                last_line + strlen(VF_TRIAL_RUNNING)),
                      signal ? FOR_THIS_DRIVER : FOR_THIS_PROCESS };
}

static verdict hold_trial(const vf_device *device)
{
    g_autofree char *program = vf_library_file("cli/trial", "try-device");
    g_autofree char *description = vf_json_finish(vf_device_description(device));
    /* A plugin could take the place of a built-in filter. */
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "VOXFLOW_PLUGIN_PATH");
    g_autoptr(GError) failure = NULL;
    GPid process = 0;
    int output = -1;
    if (!g_spawn_async_with_pipes(NULL, (char **)VF_WORDS(program, description), environment,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL |
                                      G_SPAWN_CLOEXEC_PIPES,
                                  NULL, NULL, &process, NULL, &output, NULL, &failure))
        return (verdict){ g_strdup(failure->message), FOR_THIS_PROCESS };
    g_autofree char *last_line = last_line_from(output);
    return judge(last_line, signal_that_ended(process));
}

static verdict recall_or_hold_trial(vf_device *device)
{
    g_autofree char *path = verdict_path(device);
    g_autoptr(GBytes) stored = vf_drivers_are_retested() ? NULL : vf_store_load(path);
    if (stored)
        return (verdict){ g_strndup(g_bytes_get_data(stored, NULL), g_bytes_get_size(stored)),
                          FOR_THIS_DRIVER };
    verdict fresh = hold_trial(device);
    g_autoptr(GBytes) text = g_bytes_new(fresh.text, strlen(fresh.text));
    if (fresh.life == FOR_THIS_DRIVER)
        vf_store_save(path, text);
    return fresh;
}

const char *vf_device_fault(vf_device *device)
{
    VF_HOLD(&device->trial_lock);
    if (!device->needs_trial)
        return device->fault;
    verdict found = recall_or_hold_trial(device);
    g_autofree char *fault =
        g_str_equal(found.text, VF_TRIAL_PASSED)
            ? NULL
            : vf_format("its driver, %s %s, did not pass voxflow's test: %s%s",
                        device->info.platform, device->info.driver, found.text,
                        found.life == FOR_THIS_DRIVER
                            ? ". Update the driver or take another device; VOXFLOW_RETEST=1 tests "
                              "it again"
                            : "");
    g_free(found.text);
    device->needs_trial = found.life == UNTIL_ASKED_AGAIN;
    device->fault = g_intern_string(fault);
    return device->fault;
}

const char *vf_device_known_fault(vf_device *device)
{
    VF_HOLD(&device->trial_lock);
    return device->fault;
}

void vf_devices_waive_trials(void)
{
    for (vf_device *const *device = vf_devices(); *device; device++) {
        VF_HOLD(&(*device)->trial_lock);
        (*device)->needs_trial = false;
    }
}
