/* What the pipeline languages share: their limits, lines and names, and errors at a place. */
#ifndef VF_CORE_LINES_H
#define VF_CORE_LINES_H

#include <glib.h>
#include <voxflow/translator.h>

enum {
    VF_MAX_STATEMENTS = 4096,
    VF_MAX_SCRIPT_BYTES = 4 << 20,
    VF_MAX_LINE_WORDS = 256,
    VF_MAX_FILLED_BYTES = 8 << 20, /* that params add to all the words together */
};

/*
 * Adds `file:line:column`, the line and a caret to an error that is set, and then the lines that
 * use that file. Returns `status`.
 */
vf_status vf_place_error(const vf_place *place, vf_status status, vf_error **err);

/* Adds only a line that uses the file which the error is in. */
void vf_place_error_user(const vf_place *place, vf_error **err);

/* Fails unless a node or a param may be called that. */
vf_status vf_check_name(const char *name, vf_error **err);

/* The text, changed as far as a name needs it. Free it with g_free. */
char *vf_name_like(const char *text);

/* Takes the next line off the text, keeps it in `texts`, and moves the place on to it. */
vf_status vf_place_take_line(GStringChunk *texts, const char **text, vf_place *place,
                             vf_error **err);

/* Fails unless a word or a line at that place is UTF-8. Comments need not be. */
vf_status vf_check_encoding(const char *text, const vf_place *place, vf_error **err);

#endif
