/* The pipeline that the viewer shows, and what the user has changed in it. One thread at a time. */
#ifndef VF_VIEWER_DOCUMENT_H
#define VF_VIEWER_DOCUMENT_H

#include "viewer/session/tunings.h"

#include <voxflow/nesting.h>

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

/* saving.c */
vf_status vf_document_save(vf_document *document, vf_error **err);

/* files.c */
vf_status vf_document_drop(vf_document *document, const char *const *paths, vf_error **err);
char *vf_document_title(const vf_document *document);

/* answer.c: computes what is stale. It fills the answer even if that fails. */
vf_status vf_document_answer(vf_document *document, vf_answer *answer, vf_error **err);
void vf_answer_clear(vf_answer *answer);

#endif
