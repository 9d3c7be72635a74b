/* What the text of a cell without quotes stands for. */
#ifndef VF_IO_TABLE_CELLS_H
#define VF_IO_TABLE_CELLS_H

#include <glib.h>
#include <stdbool.h>

typedef enum vf_cell_form {
    VF_CELL_TEXT,
    VF_CELL_MISSING, /* blank, or a word such as n/a */
    VF_CELL_CODE,    /* digits that a number would not keep: 007, or more than a double holds */
    VF_CELL_NUMBER,  /* without a decimal mark: 12, 1e3, NaN, -Inf */
    VF_CELL_DECIMAL, /* 1.5 or 1,5, also 1.234,5 */
    VF_CELL_UNSURE,  /* 1.234 or 1,234: the mark may group thousands */
} vf_cell_form;

/* *mark becomes '.' or ',' for the last two forms. */
vf_cell_form vf_cell_form_of(const char *text, char *mark);

/* The value of one of the last three forms. The mark that is not `decimal_mark` groups digits. */
double vf_cell_number(const char *text, char decimal_mark);

/* Whole numbers have no decimals, and all read back exactly. */
void vf_cell_append_number(GString *line, double value);

#endif
