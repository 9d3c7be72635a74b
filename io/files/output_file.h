/* Outputs that appear whole or not at all. Files are written as drafts, then renamed. */
#ifndef VF_IO_OUTPUT_FILE_H
#define VF_IO_OUTPUT_FILE_H

#include <voxflow/base.h>

/* Files that belong together, such as a header and its voxels. Use it from one thread at a time. */
typedef struct vf_output vf_output;

/* One of those files. Its output owns it. Different files may be written by different threads. */
typedef struct vf_output_file vf_output_file;

vf_output *vf_output_new(void);

/* Removes what was not committed, and the folders that were made for it. Accepts NULL. */
void vf_output_free(vf_output *output);
VF_DEFINE_AUTO(vf_output, vf_output_free)

/* Opens a file that is to become `path`. The commit makes its missing folders. */
vf_status vf_output_add(vf_output *output, const char *path, vf_output_file **out, vf_error **err);

/* A file near `path`, for an output that is never committed. No kill leaves it behind. */
vf_status vf_output_add_scratch(vf_output *output, const char *path, vf_output_file **out,
                                vf_error **err);

/* A folder, which replaces any other. Fill it with vf_output_folder_put. */
vf_status vf_output_add_folder(vf_output *output, const char *path, vf_output_file **out,
                               vf_error **err);

/* `name` may have folders in it. Several threads may call this at once. */
vf_status vf_output_folder_put(const vf_output_file *folder, const char *name, const void *bytes,
                               size_t count, vf_error **err);

/*
 * Before many files are added that all lie in `folder`: they wait in a hidden one. That becomes the
 * folder if there is none, which not even a kill can split. Otherwise the folder keeps its others.
 */
vf_status vf_output_stage_for(vf_output *output, const char *folder, vf_error **err);

/* After all files are added: an older one that the commit removes. */
void vf_output_remove(vf_output *output, const char *path);

/*
 * Gives the files their names in the order they were added, and waits until all is on the disk.
 * Older files stay intact, unless it is only that last wait which fails.
 */
vf_status vf_output_commit(vf_output *output, vf_error **err);

vf_status vf_output_file_append(vf_output_file *file, const void *bytes, size_t count,
                                vf_error **err);

vf_status vf_output_file_write_at(vf_output_file *file, uint64_t offset, const void *bytes,
                                  size_t count, vf_error **err);

/* The bytes written so far. */
uint64_t vf_output_file_size(const vf_output_file *file);

/* For a library that does all the reading and writing itself, and checks it. */
int vf_output_file_descriptor(const vf_output_file *file);

/* Committing closes the files too; closing early keeps a long series within the open-file limit. */
vf_status vf_output_file_close(vf_output_file *file, vf_error **err);

#endif
