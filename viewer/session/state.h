/* What a document holds, and what the window learns of it. */
#ifndef VF_VIEWER_SESSION_STATE_H
#define VF_VIEWER_SESSION_STATE_H

#include "core/private/viewer.h"
#include "filters/display/view_keys.h"
#include "viewer/model/content.h"
#include "viewer/session/outline.h"

/* All that the window knows of a document. */
typedef struct vf_answer {
    GPtrArray *contents; /* NULL if there is nothing new to show */
    guint peeked;        /* as for vf_scene_show */
    GArray *nodes;       /* of vf_listed_node; NULL unless it is a pipeline file */
    vf_frames frames;
    int64_t frame;
    bool has_ended; /* an open-ended stream has no such frame */

    unsigned subject; /* changes when other data are opened */
    char *keys_text;  /* changes when the `view` line does */
    vf_view_keys keys;

    char *title, *error, *notice;
    bool can_save, has_unsaved, can_write;
} vf_answer;

typedef struct vf_document {
    const vf_view_request *request;
    vf_display display;
    vf_run_options options;

    char *path, *text; /* of the pipeline file as it was last read; NULL for images */
    vf_table *sources; /* of that file and those it uses, at that time; NULL if one was wrong */
    bool is_requested; /* it is the request's pipeline, and no dropped one */
    char *input;       /* a dropped file, for the param of that name */
    GPtrArray *words;  /* for images, as in the request */

    vf_pipeline *pipeline;
    GArray *tunings;
    GPtrArray *layers, *peeked; /* names of outputs */
    GPtrArray *contents;        /* of the last answer */
    vf_history history;
    vf_view_keys keys;
    char *keys_text;
    unsigned subject;
    int64_t frame;
    char *file_error, *notice; /* the error lasts until the file is mended */
} vf_document;

#endif
