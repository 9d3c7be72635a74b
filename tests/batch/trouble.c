/* A plugin whose filter passes its image on, or else misbehaves. */
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <voxflow/plugin.h>

struct trouble {
    enum { NONE, CRASH, EXIT, HANG, WARN } how;
};

static vf_status plan(vf_plan *plan, const void *args)
{
    if (((const struct trouble *)args)->how == WARN)
        vf_plan_warn(plan, "mind the <gap>");
    return vf_plan_output(plan, 0, vf_plan_input(plan, 0));
}

static vf_status run(vf_job *job, const void *args)
{
    const struct trouble *t = args;
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
    if (t->how == CRASH)
        *(volatile int *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
    if (t->how == EXIT)
        exit(7);
    while (t->how == HANG && access("go-on", F_OK) != 0)
        usleep(10000);
    vf_job_set_output(job, 0, vf_job_input(job, 0));
    return VF_OK;
}

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct trouble, how), .def = "none",
      .choices = VF_WORDS("none", "crash", "exit", "hang", "warn"),
      .help = "A hang ends once the file go-on exists" },
    { 0 },
};

static const vf_filter trouble = {
    VF_FILTER_ABI,
    .name = "trouble",
    .summary = "Pass an image on, or misbehave",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same" }),
    .params = params,
    .args_size = sizeof(struct trouble),
    .flags = VF_ON_HOST,
    .plan = plan,
    .run = run,
};

VF_PLUGIN(&trouble);
