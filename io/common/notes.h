/*
 * What an image's space and vectors mean, where a format has no field for it. Writers put these
 * notes among their free keys, so that a conversion does not turn a guess into a fact.
 */
#ifndef VF_IO_NOTES_H
#define VF_IO_NOTES_H

#include "core/base/vector_convention.h"
#include "core/data/metadata.h"
#include "io/common/format.h"

/* The names of notes in a file. */
#define VF_SPACE_NOTE "voxflow_space"
#define VF_VECTORS_NOTE "voxflow_vectors"

/* By NIfTI's codes, and ended by NULL. */
extern const char *const vf_space_names[];

/* Whether the name, which may be NULL, is "unknown" or "assumed". */
bool vf_space_is_a_guess(const char *name);

/* Sets a key of the source's metadata, unless it has that key or `value` is NULL. */
void vf_source_suggest(vf_source *source, const char *key, const char *value);

/* Passes over a key that names no note. The value may be NULL. */
void vf_source_take_note(vf_source *source, const char *key, const char *value);

/* The value of KEY=VALUE among the words of a text, or NULL. Free it with g_free. */
char *vf_find_note(const char *text, const char *key);

/* An object of strings, which the caller owns. */
json_t *vf_notes_of(const vf_write_request *request);

/* Appends each note as its key, `between`, its value and `after`. */
void vf_append_notes(GString *text, const vf_write_request *request, const char *between,
                     const char *after);

#endif
