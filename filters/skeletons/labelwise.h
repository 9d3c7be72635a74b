/* For filters that take a mask, or else treat each label of a label image as one. */
#ifndef VF_FILTERS_LABELWISE_H
#define VF_FILTERS_LABELWISE_H

#include "filters/skeletons/bits.h"

typedef enum vf_label_choice {
    VF_LABELS_AUTO,
    VF_LABELS_SEPARATE,
    VF_LABELS_JOINED,
} vf_label_choice;

/* A filter's `labels` key, a vf_label_choice. */
#define VF_LABELS_PARAM(args)                                                                      \
    {                                                                                              \
        VF_PARAM(CHOICE, args, labels),                                                            \
            .def = "auto", .choices = VF_WORDS("auto", "separate", "joined"),                      \
            .help = "Take each label by itself, or all as one mask; auto separates what is "       \
                    "marked as labels or looks like them"                                          \
    }

/* The ports of a filter whose output has the labels of its input. It works layer by layer. */
#define VF_LABELWISE_INPUT "in", VF_IMAGE, "A mask or labels", .scalar = true, .layers = true
#define VF_LABELWISE_OUTPUT "out", VF_IMAGE, "A uint8 mask, or labels of the input's type"

/* The plan's state starts with this. */
typedef struct vf_labelwise {
    vf_label_choice asked;
    bool keeps_labels;
    bool is_separate; /* what the inspection found, for tiles and parts */
    bool is_binary;   /* the same: it found only 0 and 1 */
} vf_labelwise;

/* Call it after the state is made. The first also plans the output, as VF_LABELWISE_OUTPUT says. */
vf_status vf_plan_labelwise(vf_plan *plan, vf_label_choice asked);
void vf_plan_labelwise_input(vf_plan *plan, vf_label_choice asked);

/* After either: whether the input is taken as labels, whatever its voxels. */
bool vf_plan_expects_labels(vf_plan *plan);

/* A descriptor's `label_set`: the names stay, unless the labels are joined. */
vf_label_set *vf_labelwise_label_set(const vf_plan *plan, const void *args,
                                     vf_label_set *const *inputs);

/* What the filter works on. The job owns it all. */
typedef struct vf_subject {
    vf_image *labels; /* integers of at most 32 bits, or NULL if the input is a mask */
    vf_bits bits;     /* of all that is inside, or its inverse; none for layers, or in parts */
    vf_image *out;    /* to be filled: of the type of `labels`, or uint8. Only if they are kept */
} vf_subject;

typedef vf_status vf_subject_fn(vf_job *job, const void *args, const vf_subject *subject);

vf_status vf_run_labelwise(vf_job *job, const void *args, bool invert, vf_subject_fn *work);

/* The subject's labels; a mask is label 1. Its bits must not be inverted. */
vf_status vf_subject_as_labels(vf_job *job, const vf_subject *subject, vf_image **out);

#endif
