/* The file of each label's surface, from a path such as organs/{name}.stl. */
#ifndef VF_IO_LABEL_PATHS_H
#define VF_IO_LABEL_PATHS_H

#include <glib.h>
#include <voxflow/labels.h>

/* Whether the last part of the path holds {name} or {label}. */
bool vf_is_path_of_labels(const char *path);

/* A different path for each entry of the set, all in one folder. An empty set stands for label 1.
 */
GPtrArray *vf_paths_of_labels(const char *path, const vf_label_set *set);

#endif
