/* Slicer's .mrk.json: the control points of lists, lines, angles and curves. */
#ifndef VF_IO_MARKUPS_H
#define VF_IO_MARKUPS_H

#include <glib.h>
#include <jansson.h>
#include <voxflow/table.h>

bool vf_are_markups(const json_t *json);

/* The caller owns *out. */
vf_status vf_markups_read(json_t *json, vf_table **out, vf_error **err);

/* Appends the whole file for a table of points. */
vf_status vf_markups_write(const vf_table *table, GString *text, vf_error **err);

#endif
