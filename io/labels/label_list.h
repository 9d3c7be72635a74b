/* Collects labels while a file is parsed, and names their fields as files spell them. */
#ifndef VF_IO_LABEL_LIST_H
#define VF_IO_LABEL_LIST_H

#include "io/common/format.h"

#include <voxflow/labels.h>

/* Starts as zero. */
typedef struct vf_label_list {
    GArray *labels;
    GStringChunk *text;
} vf_label_list;

void vf_label_list_clear(vf_label_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_label_list, vf_label_list_clear)

/* Copies the label, but not its text, which must last as long as the list. */
vf_status vf_label_list_add(vf_label_list *list, const vf_label *label, vf_error **err);

/* A copy that lasts as long as the list. Text that is not UTF-8 is taken for Windows-1252. */
const char *vf_label_list_keep(vf_label_list *list, const char *text);

/* *out stays as it is if the list is empty. */
vf_status vf_label_list_finish(const vf_label_list *list, vf_label_set **out, vf_error **err);

/* Takes "7" and "7.0". */
vf_status vf_parse_label_value(const char *text, int64_t *value, vf_error **err);

/* A channel of a colour, from a number between 0 and `full`. */
uint8_t vf_colour_channel(double number, double full);

/* Sets the field that a column or key names, such as "color". Passes over any other. */
vf_status vf_label_set_field(vf_label_list *list, vf_label *label, const char *heading,
                             const char *text, vf_error **err);

/* In lower case, with only its letters and digits. Free it with g_free. */
char *vf_plain_heading(const char *heading);

/* An object of the fields that are known, other than value, name and colour. */
json_t *vf_label_details(const vf_label *label);

/* For formats in which each label needs a name: its own, or else "label 7". Free it with g_free. */
char *vf_label_stored_name(const vf_label *label);

/* Takes away a name that vf_label_stored_name made up. */
void vf_label_drop_made_up_name(vf_label *label);

/*
 * Makes the source one of labels, with that set. If there is a `fault` or the set does not fit the
 * shape, it only warns, since the voxels are right without names. Takes over the set and the fault.
 */
void vf_source_take_label_set(vf_source *source, const vf_read_request *request, vf_label_set *set,
                              vf_error *fault);

#endif
