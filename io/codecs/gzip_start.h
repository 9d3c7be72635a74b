/* The first bytes inside a gzip file, which tell what kind of file was packed. */
#ifndef VF_IO_GZIP_START_H
#define VF_IO_GZIP_START_H

#include "io/files/input_file.h"

/* Unpacks up to `room` bytes, and returns their count: 0 unless the file starts as sound gzip. */
size_t vf_gzip_start(const vf_input_file *file, uint8_t *bytes, size_t room);

#endif
