/* One `write` may make many files. Those that its path stands for are its place. */
#ifndef VF_CLI_BATCH_PLACES_H
#define VF_CLI_BATCH_PLACES_H

#include "cli/batch/batch.h"

bool place_is_zarr(const char *target);

/* Whether `target` is a folder for a DICOM series, which other files may share. */
bool place_is_series(const char *target);

/*
 * Appends the files that now lie in the place of `target`: all in a Zarr, the slices that voxflow
 * has named in a series, the frames of a numbered name, or a file and the other half of its pair.
 */
void place_list_files(const char *target, GPtrArray *files);

/* A text that the files of one image have in common; for a Zarr, its path. Free it with g_free. */
char *place_image_of(const char *path);

#endif
