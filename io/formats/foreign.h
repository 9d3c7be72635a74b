/* Files that are sound, but of a format that is not read or that their name does not tell. */
#ifndef VF_IO_FORMATS_FOREIGN_H
#define VF_IO_FORMATS_FOREIGN_H

#include "io/common/format.h"

/*
 * For a file that was refused: if it is known for what it is, that replaces the error. Its
 * extension counts only `by_name`, since scanners name their DICOM files freely.
 */
bool vf_name_foreign_format(const char *path, bool by_name, vf_error **err);

#endif
