#include "io/files/bulk.h"

#include "core/base/text.h"

#include <sys/mman.h>

vf_status vf_bulk_new(size_t bytes, vf_bulk **out, vf_error **err)
{
    bool huge = bytes >= VF_HUGE_PAGE;
    void *memory = NULL;
    if (posix_memalign(&memory, huge ? VF_HUGE_PAGE : sizeof(max_align_t), MAX(bytes, 1)) != 0) {
        vf_fail(err, VF_ENOMEM, "not enough memory for %s", vf_bytes_text((double)bytes).text);
        return VF_ENOMEM;
    }
    if (huge)
        madvise(memory, bytes, MADV_HUGEPAGE);
    *out = memory;
    return VF_OK;
}
