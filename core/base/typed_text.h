/* Text files, and what editors, word processors and web pages put into them. */
#ifndef VF_CORE_TYPED_TEXT_H
#define VF_CORE_TYPED_TEXT_H

#include <voxflow/base.h>

/* A file of at most so many bytes, with a zero after them. `length` may be NULL. */
vf_status vf_read_small_file(const char *path, size_t most, char **bytes, size_t *length,
                             vf_error **err);

/* The same for text. A file that holds a zero, as UTF-16 does, is refused. */
vf_status vf_read_text_file(const char *path, size_t most, char **text, vf_error **err);

/* The bytes of the space that the text starts with, no-break or invisible ones too; else 0. */
size_t vf_blank_length(const char *text);

/* Fails if the text starts with a typographic quote. */
vf_status vf_check_plain_quote(const char *text, vf_error **err);

#endif
