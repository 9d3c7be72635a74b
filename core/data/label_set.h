#ifndef VF_CORE_LABEL_SET_H
#define VF_CORE_LABEL_SET_H

#include <voxflow/labels.h>

/* The end of a message that refuses overlapping segments. */
#define VF_LAYERS_REMEDY "take one segment with `read segment=`, or one layer with `split`"

/* Whether an image of this shape can carry the set. */
bool vf_label_set_suits(const vf_label_set *set, const vf_shape *shape);

#endif
