/* A translation while it is made. */
#ifndef VF_FPL_DRAFT_H
#define VF_FPL_DRAFT_H

#include "fast/object.h"

/* A node, as a vf_token_line that can still grow. */
typedef struct fpl_statement {
    const char *name, *filter;
    vf_place place;
    GArray *words; /* of vf_token */
    enum { FPL_UNTRIED, FPL_RIGHT, FPL_WRONG } trial;
} fpl_statement;

struct fpl_draft {
    const fpl_source *source;
    vf_translation *translation;
    fpl_file file;
    GPtrArray *statements;
    GHashTable *objects;    /* the latest fpl_object of each id */
    GPtrArray *all_objects; /* owns them */
    GHashTable *names;      /* those that nodes have, or will get, and how often each was wanted */
    GHashTable *named;      /* the statements, by the names that they were made with */
    GHashTable *renamed;    /* from a node's name to its final one */
    GPtrArray *results;     /* the names of the nodes that are wanted */
    bool has_results, depends_on_headers;
    vf_status status;
    vf_error **err;
};

/* The first failure is kept. */
#define FPL_FAIL_DRAFT(draft, place, ...)                                                          \
    ((draft)->status = (draft)->status != VF_OK ? (draft)->status                                  \
                                                : FPL_FAIL_AT((draft)->err, place, __VA_ARGS__))

/* translate.c */
void fpl_translate_file(fpl_draft *draft);

/* objects.c */
fpl_object *fpl_new_object(fpl_draft *draft, const fpl_block *block, const char *attributes);
fpl_data fpl_find_source(fpl_draft *draft, const fpl_input *input);

/* views.c */
void fpl_add_renderer(fpl_draft *draft, const fpl_block *block);
void fpl_add_view(fpl_draft *draft);

/* nodes.c: claims the text as a name, changed until it is a valid and a free one. */
const char *fpl_claim_name(fpl_draft *draft, const char *text);

/* The node that an input or a reference reads; NULL for another word. Free it with g_free. */
char *fpl_node_read_by(const vf_token *word);

fpl_statement *fpl_add_statement(fpl_draft *draft, const char *name, const char *filter,
                                 vf_place place);

static inline vf_token_line fpl_line_of(const fpl_statement *s)
{
    return (vf_token_line){ s->name, s->filter, s->place, (const void *)s->words->data,
                            s->words->len };
}

/* lines.c: hands the wanted statements to the engine, under their final names. */
vf_status fpl_add_lines(fpl_draft *draft);

#endif
