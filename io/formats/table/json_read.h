/* A table from JSON, in the shapes that voxflow, pandas and most scripts write. */
#ifndef VF_IO_JSON_READ_H
#define VF_IO_JSON_READ_H

#include <jansson.h>
#include <voxflow/table.h>

/* `text` is the file as UTF-8. The caller owns *out. */
vf_status vf_table_json_parse(const char *path, const char *text, json_t **out, vf_error **err);

/* The caller owns *out. */
vf_status vf_json_table_read(json_t *json, vf_table **out, vf_error **err);

#endif
