/* A file in another language, whose statements are made again whenever a param changes. */
#ifndef VF_CORE_TRANSLATOR_H
#define VF_CORE_TRANSLATOR_H

#include <voxflow/pipeline.h>

/* Finding paths must open no file, so a translation reads headers only once it is checked. */
typedef enum vf_translation { VF_STALE, VF_FROM_TEXT, VF_FROM_HEADERS } vf_translation;

typedef struct vf_translator {
    /* Nodes that stay the same keep their results. */
    vf_status (*translate)(vf_pipeline *pipeline, bool reads_headers, vf_error **err);
    void (*free)(struct vf_translator *translator);
    const char *main_input;  /* the param that `input` stands for, or NULL */
    bool depends_on_headers; /* the nodes suit only inputs of the present type, axes and spacing */
    vf_translation stage;
    bool has_read_headers;
} vf_translator;

/* These accept a pipeline without a translator, and then change nothing. */
vf_status vf_graph_translate(vf_pipeline *pipeline, vf_translation stage, vf_error **err);
void vf_graph_note_new_value(vf_pipeline *pipeline);
const char *vf_graph_param_name(const vf_pipeline *pipeline, const char *name);

#endif
