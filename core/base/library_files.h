/* Where libvoxflow and the files that come with it lie. */
#ifndef VF_CORE_LIBRARY_FILES_H
#define VF_CORE_LIBRARY_FILES_H

/* Empty if it was not found. */
const char *vf_library_path(void);

/* A file below the library's folder: in voxflow-0/, or in `build_folder` of a build tree. */
char *vf_library_file(const char *build_folder, const char *name);

#endif
