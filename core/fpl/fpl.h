/* FAST's pipeline files. Their variables are params, and their objects are translated into nodes.
 */
#ifndef VF_CORE_FPL_H
#define VF_CORE_FPL_H

#include "core/language/script.h"

#include <voxflow/pipeline.h>

typedef struct vf_fpl vf_fpl;

/* Finding paths must open no file, so a translation reads headers only once it is checked. */
typedef enum vf_fpl_stage { VF_FPL_STALE, VF_FPL_FROM_TEXT, VF_FPL_FROM_HEADERS } vf_fpl_stage;

/* Declares the file's variables in the script, which must outlive *out. */
vf_status vf_fpl_read(vf_script *script, const char *text, const char *path, vf_fpl **out,
                      vf_error **err);

/* The others accept a pipeline that has no .fpl file, and then do nothing. */
void vf_fpl_free(vf_fpl *fpl);

/* The param that a name stands for: `input` may be a second name of the file's main input. */
const char *vf_fpl_param_name(const vf_pipeline *pipeline, const char *name);

void vf_fpl_note_new_value(vf_pipeline *pipeline);

/* Brings the nodes up to that stage. Those that stay the same keep their results. */
vf_status vf_fpl_translate(vf_pipeline *pipeline, vf_fpl_stage stage, vf_error **err);

/* Whether the nodes suit only inputs of the present type, axes and spacing. */
bool vf_fpl_depends_on_headers(const vf_pipeline *pipeline);

#endif
