/* Two segmentations may number the same structures differently. Their names then tell the pairs. */
#ifndef VF_FILTERS_LABEL_PAIRING_H
#define VF_FILTERS_LABEL_PAIRING_H

#include "filters/measure/label_layers.h"

/*
 * A label of `set` whose name `reference` gives another value, or NULL. Case, and spaces against
 * underscores or hyphens, make no difference. A name that either set repeats pairs nothing.
 */
const vf_label *vf_find_renumbered_label(const vf_label_set *set, const vf_label_set *reference);

/* Whether both sets name that value, and differently. */
bool vf_label_names_differ(const vf_label_set *a, const vf_label_set *b, double value);

/*
 * Gives each label of `layers` the reference's value for its name. One without a partner keeps its
 * value, unless the reference names that otherwise: then it gets one that neither image uses.
 * *renumbered names the new values; the caller owns it.
 */
vf_status vf_renumber_by_name(vf_job *job, vf_label_layers *layers, const vf_label_set *set,
                              const vf_label_layers *reference_layers,
                              const vf_label_set *reference, vf_label_set **renumbered);

/* The labels of `first`, and those of `second` whose values it does not name. NULL if both are. */
vf_label_set *vf_label_set_union(const vf_label_set *first, const vf_label_set *second);

#endif
