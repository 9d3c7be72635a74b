/* Slicer's older .fcsv: a list of points under remarks that name their coordinate system. */
#ifndef VF_IO_FCSV_H
#define VF_IO_FCSV_H

#include <glib.h>
#include <voxflow/table.h>

/* Whether the text starts with such remarks. */
bool vf_is_fcsv(const char *text);

/* `text` is the file as UTF-8. The caller owns *out. */
vf_status vf_fcsv_read(const char *path, const char *text, vf_table **out, vf_error **err);

/* Appends the whole file for a table of points. */
vf_status vf_fcsv_write(const vf_table *table, GString *text, vf_error **err);

#endif
