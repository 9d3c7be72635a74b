/* The engine's side of <voxflow/translator.h>. */
#ifndef VF_CORE_TRANSLATION_H
#define VF_CORE_TRANSLATION_H

#include "core/graph/graph.h"

struct vf_translation {
    vf_pipeline *pipeline;
    vf_script *lines;   /* those added so far; their texts are the pipeline's */
    vf_pipeline *trial; /* NULL if headers may not be read */
    const char *comment;
};

/* Clear it with vf_translation_clear. */
vf_translation vf_translation_begin(vf_pipeline *pipeline, bool reads_headers);
void vf_translation_clear(vf_translation *translation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_translation, vf_translation_clear)

/* The word's texts last as long as the script. */
vf_word vf_word_of_token(vf_script *script, const vf_token *token);

#endif
