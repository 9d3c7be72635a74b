#include "core/base/parallel.h"

#include <glib.h>
#include <sched.h>
#include <stdatomic.h>

struct loop {
    vf_task_fn *task;
    void *user;
    size_t count;
    atomic_size_t next;
};

int vf_core_count(void)
{
    /* GLib counts the machine's cores, not those that a scheduler such as Slurm has granted. */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
    return (int)g_get_num_processors();
}

static void *take_tasks(void *data)
{
    struct loop *loop = data;
    for (size_t index = loop->next++; index < loop->count; index = loop->next++)
        loop->task(loop->user, index);
    return NULL;
}

void vf_parallel_for(size_t count, vf_task_fn *task, void *user)
{
    struct loop loop = { .task = task, .user = user, .count = count };
    size_t workers = MIN(count, (size_t)vf_core_count());
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (size_t i = 1; i < workers; i++) {
        GThread *thread = g_thread_try_new("vf-worker", take_tasks, &loop, NULL);
        if (thread)
            g_ptr_array_add(threads, thread);
    }
    take_tasks(&loop);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}
