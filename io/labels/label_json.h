/* A label set as JSON: a list with an object for each label. */
#ifndef VF_IO_LABEL_JSON_H
#define VF_IO_LABEL_JSON_H

#include "io/labels/label_list.h"

/* The key of that list in TIFF and PNG, which have no place of their own for names. */
#define VF_NAMES_NOTE "voxflow_names"

/* One line of ASCII, or NULL for an empty set. Free it with g_free. */
char *vf_label_set_json(const vf_label_set *set);

/* Gives the source the set of such a line, which may be NULL. */
void vf_source_take_label_json(vf_source *source, const vf_read_request *request, const char *text);

/* Sets the name, and each other field for which the object has text. */
vf_status vf_label_take_object(vf_label_list *list, json_t *object, vf_label *label,
                               vf_error **err);

#endif
