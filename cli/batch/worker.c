#include "cli/batch/worker.h"

#include "cli/batch/files.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

static vf_status fetch_file(void *budget, const char *path, const char *within G_GNUC_UNUSED,
                            const struct stat *about, vf_error **err G_GNUC_UNUSED)
{
    /* The kernel cuts each request down to the disk's usual read-ahead. */
    enum { STEP = 128 << 10 };
    off_t *left = budget;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    for (off_t at = 0; *left > 0 && at < about->st_size; at += STEP, *left -= STEP)
        posix_fadvise(file, at, STEP, POSIX_FADV_WILLNEED);
    close(file);
    return *left > 0 ? VF_OK : VF_ECANCELLED;
}

/* Brings an input into the system's cache while another case is computed. */
static void fetch_input(void *path, void *unused G_GNUC_UNUSED)
{
    off_t budget = 512 << 20;
    walk_files(path, fetch_file, &budget, NULL);
}

void worker_serve(const batch *b, const placement *place, int index, int socket)
{
    workbench bench = { b->options, .last_inputs = json_object() };
    placement_settle(place, index, &bench);
    GThreadPool *fetcher = g_thread_pool_new(fetch_input, NULL, 1, TRUE, NULL);
    for (worker_order order; recv(socket, &order, sizeof order, 0) == sizeof order;) {
        const batch_case *upcoming = b->cases->pdata[order.upcoming];
        const char *input = text_at(upcoming->parameters, "input");
        if (input && order.upcoming != order.index && g_thread_pool_unprocessed(fetcher) == 0)
            g_thread_pool_push(fetcher, (char *)input, NULL);

        worker_answer answer = { 0 };
        VF_AUTO(vf_error) error = NULL;
        answer.status =
            attempt_case(b, b->cases->pdata[order.index], &bench, &answer.skipped, &error);
        if (error)
            g_strlcpy(answer.failure, vf_error_message(error), sizeof answer.failure);
        send(socket, &answer, sizeof answer, MSG_NOSIGNAL);
    }
    _exit(0);
}
