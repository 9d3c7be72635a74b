/* The pipeline for the files and keys of a command line. */
#ifndef VF_VIEWER_SESSION_WORDS_H
#define VF_VIEWER_SESSION_WORDS_H

#include "viewer/session/state.h"

/* Whether the word is a key=value, and no file. */
bool vf_word_is_key(const char *word);

vf_status vf_pipeline_of_files(const GPtrArray *words, vf_pipeline **out, vf_error **err);

#endif
