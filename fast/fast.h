/* FAST's pipeline files. Their variables are params, and their objects become nodes. */
#ifndef VF_FAST_H
#define VF_FAST_H

#include <voxflow/pipeline.h>

/* Gives an empty pipeline the file's variables, and the translator that makes its nodes. */
vf_status vf_fpl_read(vf_pipeline *pipeline, const char *text, const char *path, vf_error **err);

#endif
