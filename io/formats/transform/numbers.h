/* Lists of numbers, and the lines of text that hold them. */
#ifndef VF_IO_TRANSFORM_NUMBERS_H
#define VF_IO_TRANSFORM_NUMBERS_H

#include <glib.h>
#include <voxflow/base.h>

/* A file decides its length, so running out of memory is an error. All zeros is an empty list. */
typedef struct vf_number_list {
    double *values;
    size_t count, room;
} vf_number_list;

void vf_number_list_clear(vf_number_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_number_list, vf_number_list_clear)

/* Adds `count` undefined numbers at the end. */
vf_status vf_number_list_extend(vf_number_list *list, size_t count, vf_error **err);

vf_status vf_number_list_append(vf_number_list *list, const double *values, size_t count,
                                vf_error **err);

/* Appends the words of the text, which must all be numbers. */
vf_status vf_number_list_parse(vf_number_list *list, const char *text, vf_error **err);

vf_status vf_number_list_check_finite(const vf_number_list *list, vf_error **err);

/* Cuts the next line that is neither blank nor a comment out of the text. NULL at its end. */
char *vf_take_line(char **text);

/* Appends the numbers with spaces between them, and ends the line. */
void vf_print_numbers(GString *text, const double *values, size_t count);

#endif
