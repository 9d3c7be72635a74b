/* A file for each frame, named by a pattern. */
#ifndef VF_IO_NUMBERED_H
#define VF_IO_NUMBERED_H

#include "io/common/read_args.h"

/*
 * As vf_open_one_file, unless the path is such a pattern and names no file as it stands. Then
 * `start` and `step` count file numbers.
 */
vf_status vf_open_files(const vf_read_args *args, bool describing, const vf_warnings *warnings,
                        vf_source *source, const char **format, vf_error **err);

/* A # is an ordinary character in the name of a single image. */
bool vf_writes_numbered(const vf_write_request *request);

extern const vf_format_entry vf_numbered_format;

#endif
