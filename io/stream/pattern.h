/* The names of numbered files. They hold the number as %d or %04d, or as # or ####. */
#ifndef VF_IO_PATTERN_H
#define VF_IO_PATTERN_H

#include <glib.h>
#include <stdint.h>

typedef struct vf_pattern {
    const char *path;
    int at, length; /* of the place for the number; 0 long if there is none */
    int digits;
} vf_pattern;

/* The path must outlive the result. */
vf_pattern vf_pattern_parse(const char *path);

/* Free it with g_free. */
char *vf_pattern_path(const vf_pattern *p, int64_t number);

/* The numbers, as int64_t and in order, of the files that exist from `first` on. */
GArray *vf_pattern_list(const vf_pattern *p, int64_t first);

#endif
