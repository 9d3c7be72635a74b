/* Tables as CSV, or as a JSON array with an object for each row. */
#ifndef VF_IO_TABLE_FILE_H
#define VF_IO_TABLE_FILE_H

#include <voxflow/table.h>

typedef struct vf_table_file vf_table_file;

bool vf_is_table_name(const char *path);

vf_status vf_table_file_new(const char *path, vf_table_file **out, vf_error **err);

/* Removes the file unless it was committed. Accepts NULL. */
void vf_table_file_free(vf_table_file *file);

/* Adds the rows. Every table must have the columns of the first. */
vf_status vf_table_file_append(vf_table_file *file, const vf_table *table, vf_error **err);

vf_status vf_table_file_commit(vf_table_file *file, vf_error **err);

#endif
