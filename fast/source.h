/* An .fpl file as lines, and as blocks once its variables have values. */
#ifndef VF_FPL_SOURCE_H
#define VF_FPL_SOURCE_H

#include "core/base/lines.h"

#define FPL_SPACES " \t"

/* Variables are written ${name} in `rest`, so that the words are split before they are filled. */
typedef struct fpl_line {
    vf_place place;
    const char *rest;
} fpl_line;

typedef struct fpl_source {
    GArray *lines;
    GArray *variables;      /* of vf_token, as vf_translator has its params */
    GStringChunk *texts;    /* owns every string, also those of translations */
    const char *main_input; /* the variable that `input` stands for, or NULL */
    bool owns_out;          /* `out` is the folder for outputs, and no variable of the file */
} fpl_source;

typedef struct fpl_input {
    int port, source_port; /* the latter is -1 if the line has none */
    const char *source;
    vf_place place;
} fpl_input;

typedef enum fpl_role { FPL_OBJECT, FPL_RENDERER, FPL_VIEW, FPL_WINDOW } fpl_role;

typedef struct fpl_attribute {
    vf_token value; /* its key is the attribute's name */
    bool follows_input;
} fpl_attribute;

typedef struct fpl_block {
    fpl_role role;
    const char *id, *type;
    vf_place place, type_place;
    GArray *attributes, *inputs;
} fpl_block;

/* Data that the caller supplies, or with a `source`, an output. */
typedef struct fpl_named {
    const char *name;
    fpl_input from;
} fpl_named;

typedef struct fpl_file {
    GPtrArray *blocks;
    GArray *supplied, *published;
} fpl_file;

#define FPL_FAIL_AT(err, place, ...)                                                               \
    vf_place_error(place, vf_fail(err, VF_EUSAGE, __VA_ARGS__), err)

#define FPL_FOR_EACH(type, item, array)                                                            \
    for (type *item = (void *)(array)->data;                                                       \
         (array)->len && (item) < (type *)(void *)(array)->data + (array)->len; (item)++)

/* source.c */
vf_status fpl_source_read(const char *text, const char *path, fpl_source **out, vf_error **err);
void fpl_source_free(fpl_source *source);
VF_DEFINE_AUTO(fpl_source, fpl_source_free)

/* A copy that lasts as long as the source. Equal texts get one address. */
const char *fpl_keep(const fpl_source *source, const char *text);
char *fpl_take_word(fpl_line *line); /* the next one; NULL at the end */
char *fpl_without_quotes(const char *text);

/* blocks.c */
vf_status fpl_parse(const fpl_source *source, vf_translation *translation, fpl_file *file,
                    vf_error **err);
void fpl_file_clear(fpl_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fpl_file, fpl_file_clear)

void fpl_warn_at(vf_translation *translation, const vf_place *place, const char *format, ...)
    VF_PRINTF(3, 4);

/* As vf_translation_fill, but a variable without a value is an error. */
vf_status fpl_fill(const fpl_source *source, vf_translation *translation, const vf_token *word,
                   char **text, vf_error **err);

#endif
