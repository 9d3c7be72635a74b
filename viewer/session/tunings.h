/* The values that the user has changed. */
#ifndef VF_VIEWER_SESSION_TUNINGS_H
#define VF_VIEWER_SESSION_TUNINGS_H

#include "viewer/session/state.h"

/* It outlasts a reload for as long as the file goes on saying what it said before. */
struct tuning {
    char *node, *key, *value, *before;
    bool is_saved, is_outdated;
};

/* Freeing names the unsaved values in a warning. */
GArray *vf_tunings_new(void);
void vf_tunings_free(GArray *tunings, const vf_run_options *options);

/* Sets a key, or a param if `node` is NULL. */
vf_status vf_document_tune(vf_document *document, const char *node, const char *key,
                           const char *value, vf_error **err);
bool vf_document_has_unsaved(const vf_document *document);

/* Sets the tuned values in a pipeline that was read again, except those that were edited. */
void vf_document_carry_tunings(vf_document *document, vf_pipeline *fresh);

/* Forgets those, once that pipeline has proved good: a slip in the editor loses no value. */
void vf_document_drop_outdated_tunings(vf_document *document);

#endif
