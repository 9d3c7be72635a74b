/* The files that a pipeline is made of. Each is read once, so later edits do not reach it. */
#ifndef VF_CORE_SOURCES_H
#define VF_CORE_SOURCES_H

#include <glib.h>
#include <voxflow/table.h>

/* All zero is an empty one. */
typedef struct vf_sources {
    GHashTable *texts; /* by path; NULL where there was no file */
    GPtrArray *used;   /* paths, in the order of vf_sources_use */
    size_t bytes;
    bool is_closed; /* it was given its texts, and looks at no file */
} vf_sources;

void vf_sources_clear(vf_sources *sources);

/* From now on these are the only files. The table is as vf_sources_table makes it. */
vf_status vf_sources_take_table(vf_sources *sources, const vf_table *table, vf_error **err);

bool vf_sources_have(vf_sources *sources, const char *path);

/* The text lasts as long as `sources`. Every failure is VF_EUSAGE. */
vf_status vf_sources_read(vf_sources *sources, const char *path, const char **text, vf_error **err);

/* Lists a file that has been read. */
void vf_sources_use(vf_sources *sources, const char *path);

/* The `path` and `text` of each file that is used. */
vf_table *vf_sources_table(const vf_sources *sources);

#endif
