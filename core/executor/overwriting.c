#include "core/executor/overwriting.h"

#include "core/base/web_address.h"
#include "core/executor/frames/step.h"

#include <stdlib.h>
#include <string.h>

static const char *add_real_path(void *paths, const char *path, bool written G_GNUC_UNUSED)
{
    char *real = realpath(path, NULL);
    if (real)
        g_ptr_array_add(paths, real);
    return NULL;
}

/* What a server has stored cannot be taken back if the run then fails. */
static const char *note_server(void *finishes_last, const char *path, bool written G_GNUC_UNUSED)
{
    *(bool *)finishes_last |= vf_is_web_address(path);
    return NULL;
}

static bool lies_in(const char *path, const char *folder)
{
    return g_str_has_prefix(path, folder) && strchr("/", path[strlen(folder)]);
}

static gboolean overlaps(const void *a, const void *b)
{
    return lies_in(a, b) || lies_in(b, a);
}

static GPtrArray *paths_read(const vf_run *run)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(free);
    FOR_EACH_NODE(node, run->pipeline->order) {
        if (vf_task_of(run, node)->needed && !vf_node_is_sink(node))
            vf_node_visit_paths(node, add_real_path, paths);
    }
    return paths;
}

static bool awaits_checksum(const vf_run *run)
{
    FOR_EACH_NODE(node, run->pipeline->order) {
        if (vf_task_of(run, node)->needed && node->plan.verify)
            return true;
    }
    return false;
}

void vf_run_find_overwriters(vf_run *run)
{
    g_autoptr(GPtrArray) read = NULL;
    FOR_EACH_NODE(node, run->pipeline->order) {
        /* Live frames are kept whatever fails, and nothing goes back to them. */
        if (!vf_task_of(run, node)->needed || !vf_node_is_sink(node) || node->plan.frames.live)
            continue;
        node->plan.finishes_last |= awaits_checksum(run);
        vf_node_visit_paths(node, note_server, &node->plan.finishes_last);
        g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(free);
        vf_node_visit_paths(node, add_real_path, written);
        for (guint i = 0; i < written->len; i++) {
            read = read ? read : paths_read(run);
            node->plan.finishes_last |=
                g_ptr_array_find_with_equal_func(read, written->pdata[i], overlaps, NULL);
        }
    }
}

vf_status vf_run_finish_overwriters(vf_run *run, vf_status status)
{
    FOR_EACH_NODE(node, run->pipeline->order) {
        if (status != VF_OK || !node->plan.verify)
            continue;
        node->plan.err = run->err;
        status = vf_node_error(node, NULL, node->plan.verify(&node->plan), run->err);
        /* Results that are kept for the next run came from the damaged voxels. */
        FOR_EACH_NODE(other, run->pipeline->order)
            other->computed &= status == VF_OK || !vf_task_of(run, other)->needed;
    }
    FOR_EACH_NODE(node, run->pipeline->order) {
        if (!node->plan.finishes_last)
            continue;
        node->plan.finishes_last = node->computed = false;
        if (status == VF_OK)
            status = vf_node_error(node, NULL, vf_run_finish_node(run, node), run->err);
    }
    return status;
}
