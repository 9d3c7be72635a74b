/* The tables of names that belong to a NIfTI file by their own names and places. */
#ifndef VF_IO_TABLE_BESIDE_H
#define VF_IO_TABLE_BESIDE_H

#include <stdbool.h>

/* Whether BIDS takes a file of this name for labels. */
bool vf_is_bids_segmentation(const char *path);

/*
 * The path of the BIDS table that applies, or else MRIcron's if the header marks labels. NULL if
 * there is none. Free it with g_free.
 */
char *vf_find_table_beside(const char *path, bool marks_labels);

#endif
