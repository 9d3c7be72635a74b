/*
 * One file from a stream of unknown length. Headers state the count, and compression hides them,
 * so the frames wait in a nameless file beside the output until the stream ends.
 */
#ifndef VF_IO_SPOOL_H
#define VF_IO_SPOOL_H

#include "io/common/format.h"

extern const vf_format_entry vf_spool_format;

#endif
