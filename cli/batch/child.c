#include "cli/batch/batch.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

struct findings {
    vf_status status;
    char message[4096];
    _Alignas(max_align_t) char result[];
};

static vf_status await(pid_t child, const struct findings *found, vf_error **err)
{
    int ending = 0;
    waitpid(child, &ending, 0);
    if (WIFSIGNALED(ending))
        return vf_fail(err, VF_EDEVICE, "checking the pipeline and the devices ended with: %s",
                       g_strsignal(WTERMSIG(ending)));
    return found->status == VF_OK ? VF_OK : vf_fail(err, found->status, "%s", found->message);
}

vf_status call_in_child(child_fn *function, const batch *b, void *result, size_t bytes,
                        vf_error **err)
{
    size_t size = sizeof(struct findings) + bytes;
    struct findings *shared =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child < 0)
        return vf_fail(err, VF_ENOMEM, "cannot start a process: %s", g_strerror(errno));
    if (child == 0) {
        vf_error *error = NULL;
        shared->status = function(b, shared->result, &error);
        if (error)
            g_strlcpy(shared->message, vf_error_message(error), sizeof shared->message);
        _exit(0);
    }
    vf_status status = await(child, shared, err);
    if (result)
        memcpy(result, shared->result, bytes);
    munmap(shared, size);
    return status;
}
