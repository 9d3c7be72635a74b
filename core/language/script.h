/* A pipeline as it was written: statements of words that remember their place. */
#ifndef VF_CORE_SCRIPT_H
#define VF_CORE_SCRIPT_H

#include "core/base/lines.h"

/* A vf_token with what the engine adds. Its place is all zero if it came from a command or a call.
 */
typedef struct vf_word {
    const char *key; /* NULL for an input */
    const char *text;
    vf_word_kind kind;
    vf_place place;
    int start, end;     /* the bytes of its line that hold the text, quotes included */
    const char *scope;  /* in an inner pipeline: the prefix of the nodes that the text names */
    bool is_translated; /* a translator made it, and may replace it */
} vf_word;

typedef struct vf_inner vf_inner;

typedef struct vf_statement {
    vf_word name; /* its text is NULL if the node has none */
    vf_word filter;
    GArray *words;
    const char *folder;    /* where its filter may be a .flow file; NULL if it was in no file */
    const vf_inner *inner; /* the pipeline that its filter has been found to be */
} vf_statement;

#define VF_FOR_EACH_IN_(type, item, array)                                                         \
    for (type *item = (void *)(array)->data;                                                       \
         (array)->len && (item) < (type *)(void *)(array)->data + (array)->len; (item)++)
#define VF_FOR_EACH_WORD(word, statement) VF_FOR_EACH_IN_(const vf_word, word, (statement)->words)
#define VF_FOR_EACH_SCRIPT_PARAM(param, script)                                                    \
    VF_FOR_EACH_IN_(const vf_script_param, param, (script)->params)

typedef struct vf_script_param {
    const char *name;
    vf_word value; /* its text is NULL while there is none */
    vf_place place;
    const char *comment; /* at the end of its line; or NULL */
    bool holds_data;     /* it stands for the caller's data or for a node, and for no text */
    bool is_computed;    /* it stands for `@node.column` */
} vf_script_param;

typedef struct vf_script_output {
    const char *name, *comment;
    vf_word word; /* "node" or "node.port" */
} vf_script_output;

typedef struct vf_script {
    GPtrArray *statements;
    GArray *params;
    GArray *outputs;
    const char *heading;       /* the comment that opens it, as one line; or NULL */
    const char *main_input;    /* the param that callers may also set as `input`; or NULL */
    GHashTable *param_indices; /* by name, from 1 */
    GStringChunk *texts;       /* owns every string above */
} vf_script;

vf_script *vf_script_new(void);
void vf_script_free(vf_script *script);

/* A copy that lasts as long as the script. */
const char *vf_script_keep(vf_script *script, const char *text);
vf_word vf_script_literal(vf_script *script, const char *key, const char *text);

vf_statement *vf_script_add(vf_script *script, vf_word name, vf_word filter);
const vf_word *vf_statement_find_key(const vf_statement *statement, const char *key); /* or NULL */

/* ---- params.c ---- */

void vf_script_add_param(vf_script *script, vf_script_param param);
void vf_script_keep_params(vf_script *script, guint count); /* drops the later ones */
vf_script_param *vf_script_find_param(const vf_script *script, const char *name);

/* The same for a name that a caller gives a value to, where `input` may stand for another. */
vf_script_param *vf_script_find_settable_param(const vf_script *script, const char *name);
guint vf_script_param_index(const vf_script *script, const vf_script_param *param);

/* The param that is all of the word, as in `$name`, or NULL. */
const vf_script_param *vf_script_sole_param(const vf_script *script, const vf_word *word);

/* The failure for a name that is no param, with the nearest that is. */
vf_status vf_script_unknown_param(const vf_script *script, const char *name, vf_error **err);

/*
 * The word with its params filled in. *text is NULL if one of them has no value yet. Whoever fills
 * many words counts in *filled_bytes, from 0; for a single word it may be NULL.
 */
vf_status vf_script_expand(const vf_script *script, const vf_word *word, size_t *filled_bytes,
                           char **text, vf_error **err);

/* The set of params that the statements use, also through defaults. */
GHashTable *vf_script_used_params(const vf_script *script);

/* ---- print.c ---- */

/* Appends the word's text, spelt so that it reads back as itself. */
vf_status vf_word_print(const vf_word *word, GString *flow, vf_error **err);

/* Appends the script as it was written, with the params that it uses. */
vf_status vf_script_print(const vf_script *script, GString *flow, vf_error **err);

/* flow.c: appends to the script. `origin` is the file's path, or NULL. */
vf_status vf_flow_parse(vf_script *script, const char *text, const char *origin, vf_error **err);

/* rewrite.c: changes one value in the text of a .flow file. Without `node` it is a param. */
vf_status vf_flow_set(GString *text, const char *node, const char *key, const char *value,
                      vf_error **err);

#endif
