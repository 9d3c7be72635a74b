/*
 * A thread per argument loads the plugin NAME.so, and again and again runs its filter in a pipeline
 * of its own, on an image that all share. The nth has the gain n, and writes NAME.nii.
 */
#include <pthread.h>
#include <stdio.h>
#include <voxflow/voxflow.h>

enum { MOST_THREADS = 8, ROUNDS = 25 };

static vf_image *scan;

struct worker {
    pthread_t thread;
    const char *name;
    double gain;
    vf_error *error;
};

static vf_status run_once(const struct worker *worker, vf_error **err)
{
    char plugin[64], output[64];
    snprintf(plugin, sizeof plugin, "%s.so", worker->name);
    snprintf(output, sizeof output, "%s.nii", worker->name);
    VF_TRY(vf_plugin_load(plugin, err));
    VF_AUTO(vf_pipeline) p = vf_pipeline_new();
    VF_TRY(vf_pipeline_set_image(p, "scan", scan, err));
    VF_TRY(vf_pipeline_parse(p, "smooth = gaussian scan sigma=1vox", NULL, err));
    VF_TRY(vf_pipeline_add(p, "result", worker->name, VF_WORDS("smooth"),
                           VF_SETTINGS({ "gain", .number = worker->gain }), err));
    VF_TRY(vf_pipeline_add(p, NULL, "write", VF_WORDS("result"), VF_SETTINGS({ "path", output }),
                           err));
    return vf_pipeline_run(p, NULL, err);
}

static void *work(void *data)
{
    struct worker *worker = data;
    for (int round = 0; round < ROUNDS && !worker->error; round++)
        run_once(worker, &worker->error);
    return NULL;
}

int main(int argc, char **argv)
{
    VF_AUTO(vf_pipeline) reader = vf_pipeline_new();
    if (argc > MOST_THREADS || vf_pipeline_parse(reader, "scan = read path=scan.nii", NULL, NULL) ||
        vf_pipeline_image(reader, "scan", 0, NULL, &scan, NULL))
        return 2;
    struct worker workers[MOST_THREADS];
    for (int i = 1; i < argc; i++) {
        workers[i] = (struct worker){ .name = argv[i], .gain = i };
        pthread_create(&workers[i].thread, NULL, work, &workers[i]);
    }
    int status = 0;
    for (int i = 1; i < argc; i++) {
        pthread_join(workers[i].thread, NULL);
        if (workers[i].error) {
            fprintf(stderr, "%s\n", vf_error_message(workers[i].error));
            status = 1;
        }
    }
    return status;
}
