/* A user's list of labels, such as "liver, kidney*, 7". */
#ifndef VF_FILTERS_NAME_LIST_H
#define VF_FILTERS_NAME_LIST_H

#include "filters/skeletons/common.h"

#define VF_NAME_LIST_HELP "Names or values, with commas between them; * stands for any text"

/* A label that the list stands for, and which of its items, from 0, first does. */
typedef struct vf_listed_label {
    int64_t value;
    int item;
} vf_listed_label;

/*
 * Appends vf_listed_label to `out`, each value once, and counts the list's items. A name that the
 * set lacks is an error, and a number need not be in it. The set and `err` may be NULL.
 */
vf_status vf_find_listed_labels(const vf_label_set *set, const char *list, GArray *out, int *items,
                                vf_error **err);

#endif
