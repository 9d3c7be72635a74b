/**
 * Pipelines in another language, as FAST's .fpl files are. A translator declares params, and makes
 * the pipeline's lines again whenever one of them changes. Nodes that stay keep their results.
 */
#ifndef VF_TRANSLATOR_H
#define VF_TRANSLATOR_H

#include <voxflow/pipeline.h>

VF_BEGIN_DECLS

/** Where something is written, for messages. Its texts must outlast the pipeline. */
typedef struct vf_place {
    const char *origin, *line_text; /**< the file's name and the whole line; or both NULL */
    int line, column;               /**< from 1 */
    const struct vf_place *user;    /**< the line that uses this file as a filter; or NULL */
} vf_place;

typedef enum vf_word_kind {
    VF_WORD_LITERAL = 0,
    VF_WORD_TEMPLATE = 1,  /**< `${name}` is still to be filled in, and `$$` is a dollar sign */
    VF_WORD_REFERENCE = 2, /**< a template that gives `node.column`, as after an @ */
} vf_word_kind;

/** An input, or a key and its value. */
typedef struct vf_token {
    const char *key; /**< NULL for an input */
    const char *text;
    vf_word_kind kind;
    vf_place place;
} vf_token;

/** `name = filter tokens...` */
typedef struct vf_token_line {
    const char *name, *filter;
    vf_place place;
    const vf_token *tokens;
    size_t token_count;
} vf_token_line;

/** One making of the lines. It is valid during the call that gets it. */
typedef struct vf_translation vf_translation;

typedef struct vf_translator {
    size_t size; /**< sizeof(vf_translator) */
    /** Adds all lines. After a failure the pipeline keeps those that it had. */
    vf_status (*translate)(void *user, vf_translation *translation, vf_error **err);
    vf_release_fn *release; /**< called with `user` when the pipeline is freed; may be NULL */
    void *user;
    const vf_token *params; /**< each key is a name, and each text a default or NULL */
    size_t param_count;
    const char *main_input;    /**< the param that `input` stands for; or NULL */
    const char *without_sinks; /**< the warning of a run that has nothing to do; or NULL */
} vf_translator;

/** For an empty pipeline. It copies the texts, and on success owns `user`. */
VF_API vf_status vf_pipeline_set_translator(vf_pipeline *p, const vf_translator *translator,
                                            vf_error **err);

/** Copies the line. Each needs a name, by which it is known from one translation to the next. */
VF_API vf_status vf_translation_add(vf_translation *t, const vf_token_line *line, vf_error **err);

/** A comment, with which vf_pipeline_flow starts. */
VF_API void vf_translation_comment(vf_translation *t, const char *comment);

VF_API void vf_translation_warn(vf_translation *t, const char *message);

/** The token's text with the params filled in, or NULL if one has no value. Free it with vf_free.
 */
VF_API vf_status vf_translation_fill(vf_translation *t, const vf_token *token, char **text,
                                     vf_error **err);

/** The kind of the data that the caller has given under this name; 0 if there are none. */
VF_API vf_kind vf_translation_given(const vf_translation *t, const char *name);

/**
 * Checks a line in a trial graph, which starts with the caller's data, to learn what it would give.
 * False if it is wrong, and always before the pipeline's first check, as no file is opened till
 * then.
 */
VF_API bool vf_translation_try(vf_translation *t, const vf_token_line *line);

/** False unless that node of the trial graph is planned. *shape is NULL if it is unknown. */
VF_API bool vf_translation_planned(const vf_translation *t, const char *name,
                                   const vf_shape **shape, vf_frames *frames);

VF_END_DECLS
#endif
