/* What paths name. Extensions match in any letter case; those passed in are lower case. */
#ifndef VF_IO_PATHS_H
#define VF_IO_PATHS_H

#include <stdbool.h>

bool vf_path_has_extension(const char *path, const char *extension);

/* The path with `old` replaced, in capitals if `old` is there. Free it with g_free. */
char *vf_path_swap_extension(const char *path, const char *old, const char *new_extension);

/* Less those at its end. Free it with g_free. */
char *vf_path_without_slashes(const char *path);

/* The file .zip or .ozx that it names or leads into, or NULL. Free it with g_free. */
char *vf_zip_in_path(const char *path);

/* The names of the files that make a folder a Zarr array or group, ended by NULL. */
extern const char *const vf_zarr_marks[];

/* Whether it is a folder with the metadata of a Zarr array or group. */
bool vf_is_zarr_folder(const char *path);

#endif
