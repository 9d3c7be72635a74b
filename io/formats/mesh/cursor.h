/* Reading words and numbers from a file in memory, which may also hold binary data. */
#ifndef VF_IO_MESH_CURSOR_H
#define VF_IO_MESH_CURSOR_H

#include <glib.h>
#include <voxflow/base.h>

/* The bytes that are left. A NUL follows the end of the whole file. */
typedef struct vf_cursor {
    const char *at, *end;
} vf_cursor;

static inline size_t vf_cursor_left(const vf_cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

/* Each takes its part off the cursor. The part is empty at the end. */
vf_cursor vf_cursor_word(vf_cursor *cursor);
vf_cursor vf_cursor_line(vf_cursor *cursor); /* with its line feed */

/* Whether the part is that word, in any letter case. */
bool vf_cursor_is(vf_cursor part, const char *word);

/* Takes the next word only if it is that one. */
bool vf_cursor_accept(vf_cursor *cursor, const char *word);

vf_status vf_cursor_number(vf_cursor *cursor, double *value, vf_error **err);

/* A whole number from 0 to 2^53. */
vf_status vf_cursor_count(vf_cursor *cursor, int64_t *count, vf_error **err);

/* Fails with VF_EFORMAT, and says that `found` is not what was `wanted`. */
vf_status vf_fail_unexpected(vf_cursor found, const char *wanted, vf_error **err);

#endif
