/* Opening the file, folder or link that the keys of `read` name, whatever its format. */
#ifndef VF_IO_ONE_FILE_H
#define VF_IO_ONE_FILE_H

#include "io/common/read_args.h"

/* Reads the headers. The caller clears *source, also after a failure. `format` gets its name. */
vf_status vf_open_one_file(const vf_read_args *args, bool describing, const vf_warnings *warnings,
                           vf_source *source, const char **format, vf_error **err);

#endif
