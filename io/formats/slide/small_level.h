/*
 * OpenSlide asks libtiff for whole tiles, and Debian 12's libtiff then lays the rows out for the
 * picture's size if that is smaller along either axis. So such a level is read apart.
 */
#ifndef VF_IO_SLIDE_SMALL_LEVEL_H
#define VF_IO_SLIDE_SMALL_LEVEL_H

#include "io/files/bulk.h"

/* All pixels, in OpenSlide's form. *out stays NULL if the file has no such page of that size. */
vf_status slide_read_small_level(const char *path, const int64_t size[2], vf_bulk **out,
                                 vf_error **err);

#endif
