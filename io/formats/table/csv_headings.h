/* The start of a CSV file: its delimiter, its remarks and the names of its columns. */
#ifndef VF_IO_CSV_HEADINGS_H
#define VF_IO_CSV_HEADINGS_H

#include "core/base/csv.h"

/*
 * Sets the reader's delimiter, and leaves it at the first row of data. The reader must record
 * quotes, and stops doing so if every cell has them. The caller owns *out.
 */
vf_status vf_csv_take_headings(vf_csv_reader *reader, GStrv *out, vf_error **err);

/*
 * The same with the user's `names`, which replace a first row of words. Cells may also be split by
 * runs of spaces: then the reader gets another text, *copy, which the caller frees.
 */
vf_status vf_csv_impose_headings(vf_csv_reader *reader, char **names, char **copy, vf_error **err);

#endif
