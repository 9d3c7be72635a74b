/* Reads a series on a server as the folder of its files. This is part of the library. */
#ifndef VF_IO_DICOMWEB_READING_H
#define VF_IO_DICOMWEB_READING_H

#include "io/common/format.h"

typedef vf_status vf_open_path_fn(const vf_read_request *request, vf_source *source,
                                  const char **format, vf_error **err);

/* `open_path` opens that folder, which lasts as long as the source. For `info`, a search is listed.
 */
vf_status vf_dicomweb_open(const vf_read_request *request, vf_open_path_fn *open_path,
                           vf_source *source, const char **format, vf_error **err);

#endif
