/* Tables of names with headings or keys: BIDS, Slicer's colour CSV, and plain CSV or JSON. */
#ifndef VF_IO_NAME_COLUMNS_H
#define VF_IO_NAME_COLUMNS_H

#include <voxflow/labels.h>

/* `text` is what the file holds. *out stays as it is if there is no label. */
vf_status vf_read_name_columns(const char *path, const char *text, vf_label_set **out,
                               vf_error **err);

#endif
