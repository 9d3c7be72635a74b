/* What the text headers of MetaImage and NRRD share: lines and named fields. */
#ifndef VF_IO_TEXT_HEADER_H
#define VF_IO_TEXT_HEADER_H

#include "io/files/input_file.h"

#include <glib.h>

typedef struct vf_text_header vf_text_header;

vf_status vf_text_header_open(const char *path, vf_text_header **out, vf_error **err);
void vf_text_header_free(vf_text_header *header);
VF_DEFINE_AUTO(vf_text_header, vf_text_header_free)

const char *vf_text_header_path(const vf_text_header *header);

/* The next line without outer white space, or NULL at the end. It lasts until the next call. */
vf_status vf_text_header_line(vf_text_header *header, char **line, vf_error **err);

/* Where the line after that starts in the file. */
uint64_t vf_text_header_position(const vf_text_header *header);

/* In names, letter case and any kind of space do not count. Free the result with g_free. */
char *vf_plain_field_name(const char *name);

/* Of a repeated field the last holds. */
void vf_text_header_set(vf_text_header *header, const char *name, const char *value);
const char *vf_text_header_get(const vf_text_header *header, const char *name);

/* Entry `index` of a field of words, quoted or not, or NULL. Free it with g_free. */
char *vf_text_header_entry(const vf_text_header *header, const char *name, int index);

/* Fails with "PATH: NAME is 'VALUE', but it must be WANTED", or says that the field is missing. */
vf_status vf_text_header_refuse(const vf_text_header *header, const char *name, const char *wanted,
                                vf_error **err);

/* Exactly `count` values, at most VF_MOST_FIELD_VALUES. They stay if the field is absent. */
enum { VF_MOST_FIELD_VALUES = 16 };
vf_status vf_text_header_numbers(const vf_text_header *header, const char *name, int count,
                                 double *values, vf_error **err);

/* As above. The values must be at least `least` afterwards, so a lower start means "required". */
vf_status vf_text_header_integers(const vf_text_header *header, const char *name, int count,
                                  int64_t least, int64_t most, int64_t *values, vf_error **err);

/* Appends the numbers, which read back exactly, with `separator` between them. */
void vf_append_numbers(GString *text, const double *values, int count, char separator);

/* The words between white space. Free them with g_strfreev. */
char **vf_split_words(const char *text);

#endif
