/* What the filters that pick, drop, merge and rename labels share. */
#ifndef VF_FILTERS_LABEL_EDIT_H
#define VF_FILTERS_LABEL_EDIT_H

#include "filters/labels/name_list.h"

typedef enum vf_label_action {
    VF_PICK_LABELS,
    VF_DROP_LABELS,
    VF_MERGE_LABELS,
    VF_RENAME_LABELS,
} vf_label_action;

struct vf_label_edit_args {
    const char *names, *to;
};

#define VF_NAMES_PARAM                                                                             \
    {                                                                                              \
        VF_PARAM(TEXT, struct vf_label_edit_args, names), .required = true,                        \
                                                          .help = VF_NAME_LIST_HELP                \
    }

/* The rest of such a filter's descriptor, after `params` and `plan`. */
#define VF_LABEL_EDIT_FILTER                                                                       \
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Labels", .scalar = true, .layers = true }),              \
    .outputs = VF_PORTS({ "out", VF_IMAGE, "Labels of the input's type" }),                        \
    .args_size = sizeof(struct vf_label_edit_args), .run = vf_run_label_edit,                      \
    .label_set = vf_edited_label_set

vf_status vf_plan_label_edit(vf_plan *plan, vf_label_action action);
vf_status vf_run_label_edit(vf_job *job, const void *args);
vf_label_set *vf_edited_label_set(const vf_plan *plan, const void *args,
                                  vf_label_set *const *inputs);

#endif
