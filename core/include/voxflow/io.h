/** Files and their text. Pipelines read and write files with the `read` and `write` nodes. */
#ifndef VF_IO_H
#define VF_IO_H

#include <voxflow/table.h>

VF_BEGIN_DECLS

/**
 * Describes a file or folder from its headers, as the JSON object of `voxflow info --json`.
 * `keys` holds "key=value" words of `read` and ends with NULL; it and `warning` may be NULL.
 * Opens no device. Thread-safe. Free *json with vf_free.
 */
VF_API vf_status vf_file_describe(const char *path, const char *const *keys, vf_warning_fn *warning,
                                  void *user, char **json, vf_error **err);

/** The lines of CSV that `write` would give, with or without the first. Free them with vf_free. */
VF_API char *vf_table_to_csv(const vf_table *table, bool with_headings);

VF_END_DECLS
#endif
