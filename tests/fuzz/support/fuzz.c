#include "tests/fuzz/support/fuzz.h"

#include <stdio.h>
#include <sys/socket.h>

void fuzz_write_file(const char *name, const void *data, size_t size)
{
    g_autofree char *folder = g_path_get_dirname(name);
    g_mkdir_with_parents(folder, 0700);
    /* Some file systems flush a file that is emptied and written again. */
    (void)remove(name);
    if (!g_file_set_contents_full(name, size ? data : "", (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                  0600, NULL))
        g_error("cannot write %s", name);
}

bool fuzz_succeeded(vf_status status, vf_error **err)
{
    if (status == VF_OK && *err)
        g_error("a success left an error: %s", vf_error_message(*err));
    if (status != VF_OK && (!*err || !*vf_error_message(*err)))
        g_error("a failure came without a message");
    g_clear_pointer(err, vf_error_free);
    return status == VF_OK;
}

/* In place of the C library's, so that no input can lead to the network. */
int socket(int domain, int type, int protocol)
{
    g_error("a fuzz target asked for a socket (%d, %d, %d)", domain, type, protocol);
}
