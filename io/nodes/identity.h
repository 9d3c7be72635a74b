/* Tells one input from another, also from one that takes its path later. */
#ifndef VF_IO_IDENTITY_H
#define VF_IO_IDENTITY_H

#include <glib.h>

/*
 * The whole path, with the sizes and times of change of what it holds and of the `files` that are
 * read with it, which may be NULL. Free it with g_free.
 */
char *vf_input_identity(const char *path, const char *format, const GPtrArray *files);

#endif
