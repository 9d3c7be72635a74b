#include <glib.h>
#include <voxflow/base.h>

const char *vf_version(void)
{
    return VF_VERSION;
}

void vf_free(void *memory)
{
    g_free(memory);
}
