/* Label sets, for the filters that remap them or show them in tables. */
#ifndef VF_FILTERS_LABEL_NAMES_H
#define VF_FILTERS_LABEL_NAMES_H

#include "filters/skeletons/common.h"

/* "" if the set, which may be NULL, has no name for the value. */
const char *vf_label_name(const vf_label_set *set, double value);

/* Without what does not count in a name: case, the encoding of accents, and _ or - for a space. */
char *vf_plain_label_name(const char *name);

/* An array of vf_label, and a set of copies of them; that is NULL if a value repeats. */
GArray *vf_label_array_new(void);
vf_label_set *vf_label_set_of_array(const GArray *labels);

/* A descriptor's `label_set` if the names depend on the voxels, so that `run` gives the set. */
vf_label_set *vf_label_set_from_run(const vf_plan *plan, const void *args,
                                    vf_label_set *const *inputs);

/* For an output made of frames that name their labels differently. It keeps its layers. */
void vf_forget_label_names(vf_image *image);

/*
 * Gives the job's first output: a table whose first column is the label. If the set has names, a
 * column `name` follows that one. So it does for any set of a frame, since frames share columns.
 */
void vf_job_set_table_of_labels(vf_job *job, vf_table *table, const vf_label_set *set);

#endif
