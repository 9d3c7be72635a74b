/* The pipeline that the viewer shows, and what the user has changed in it. One thread at a time. */
#ifndef VF_VIEWER_DOCUMENT_H
#define VF_VIEWER_DOCUMENT_H

#include "core/private/viewer.h"
#include "filters/display/view_keys.h"
#include "viewer/model/content.h"
#include "viewer/session/outline.h"

#include <voxflow/nesting.h>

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

/* document.c. Opening checks the pipeline. Clear the document even if that fails. */
vf_status vf_document_open(vf_document *document, const vf_view_request *request, vf_error **err);
void vf_document_clear(vf_document *document);
bool vf_document_uses_a_device(const vf_document *document);

/* Reads the files again. False if none has changed. If one is wrong, the pipeline stays as it was.
 */
bool vf_document_reload(vf_document *document);

/* Adds an output to the layers, or takes it away again. */
void vf_document_peek(vf_document *document, const char *output);

/* Makes a pipeline of `path` and `input`, or of `words`, and takes it if it passes the check. */
vf_status vf_document_load(vf_document *document, vf_error **err);

/* Only makes the pipeline, with the tuned values. Free *out even if it fails. */
vf_status vf_document_read(vf_document *document, vf_pipeline **out, vf_error **err);

/* tunings.c. Freeing names the unsaved values in a warning. */
GArray *vf_tunings_new(void);
void vf_tunings_free(GArray *tunings, const vf_run_options *options);

/* Sets a key, or a param if `node` is NULL. */
vf_status vf_document_tune(vf_document *document, const char *node, const char *key,
                           const char *value, vf_error **err);
vf_status vf_document_save(vf_document *document, vf_error **err);
bool vf_document_has_unsaved(const vf_document *document);

/* Sets the tuned values in a pipeline that was read again, except those that were edited. */
void vf_document_carry_tunings(vf_document *document, vf_pipeline *fresh);

/* Forgets those, once that pipeline has proved good: a slip in the editor loses no value. */
void vf_document_drop_outdated_tunings(vf_document *document);

/* files.c */
vf_status vf_pipeline_of_files(const GPtrArray *words, vf_pipeline **out, vf_error **err);
vf_status vf_document_drop(vf_document *document, const char *const *paths, vf_error **err);
char *vf_document_title(const vf_document *document);

/* answer.c: computes what is stale. It fills the answer even if that fails. */
vf_status vf_document_answer(vf_document *document, vf_answer *answer, vf_error **err);
void vf_answer_clear(vf_answer *answer);

#endif
