/* Outputs that appear whole or not at all. Files are written under hidden names, then renamed. */
#ifndef VF_IO_OUTPUT_FILE_H
#define VF_IO_OUTPUT_FILE_H

#include <voxflow/base.h>

#define VF_DRAFT_PREFIX ".voxflow-"

/* Files that belong together, such as a header and its voxels. Use it from one thread at a time. */
typedef struct vf_output vf_output;

/* One of those files. Its output owns it. Different files may be written by different threads. */
typedef struct vf_output_file vf_output_file;

vf_output *vf_output_new(void);

/* Removes what was not committed, and the folders that were made for it. Accepts NULL. */
void vf_output_free(vf_output *output);
VF_DEFINE_AUTO(vf_output, vf_output_free)

/* Opens a file that is to become `path`, and makes its missing folders. */
vf_status vf_output_add(vf_output *output, const char *path, vf_output_file **out, vf_error **err);

/* The same for an output that is never committed. The file has no name, so no kill leaves it. */
vf_status vf_output_add_scratch(vf_output *output, const char *path, vf_output_file **out,
                                vf_error **err);

/*
 * The same for a folder, which replaces any other. Fill *draft, which the output owns. Drafts of
 * that folder that killed runs have left on this machine are removed.
 */
vf_status vf_output_add_folder(vf_output *output, const char *path, const char **draft,
                               vf_error **err);

/* Gives the files their names in the order they were added. On failure older files stay intact. */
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
