/* Working memory whose size a file decides, so that running out must be an error. */
#ifndef VF_IO_BULK_H
#define VF_IO_BULK_H

#include <stdlib.h>
#include <voxflow/base.h>

enum { VF_HUGE_PAGE = 2 << 20 };

typedef unsigned char vf_bulk;
VF_DEFINE_AUTO(vf_bulk, free)

/* Undefined bytes; a huge page or more of them starts on one. Release them with free. */
vf_status vf_bulk_new(size_t bytes, vf_bulk **out, vf_error **err);

#endif
