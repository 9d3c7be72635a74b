/*
 * What the translation of one of FAST's types is written against. The first failure is kept, and
 * later calls give harmless values, so a translation reads as a plain list of nodes.
 */
#ifndef VF_FPL_OBJECT_H
#define VF_FPL_OBJECT_H

#include "fast/source.h"

#include <math.h>

/* What flows from a port. */
typedef struct fpl_data {
    const char *node;
    vf_kind kind;
    bool is_pyramid, is_tensor;
    bool from_slide; /* it is a slide, or was made of one */
    bool has_frames; /* here; FAST's stitcher also streams what is one image here */
    bool follows_stream;
} fpl_data;

typedef struct fpl_draft fpl_draft;
typedef struct fpl_object fpl_object;

typedef struct fpl_type {
    const char *name;
    void (*translate)(fpl_object *o); /* NULL if it is not supported */
    int least_inputs, most_inputs;
    const char *attributes; /* `name`, `name=default` or, if required, `name!`; spaces between */
    const char *nodes;      /* these three are for docs/fast.md too */
    const char *note;
    const char *differs; /* from FAST in its values, which gets a warning */
} fpl_type;

struct fpl_object {
    fpl_draft *draft;
    const fpl_block *block;
    const char *attributes;
    int input_count, output_count; /* the latter is how many the file asks for, at least 1 */
    fpl_data in[VF_MAX_INPUTS];
    fpl_data out;                  /* starts as the first input; `node` follows fpl_node */
    fpl_data ports[VF_MAX_INPUTS]; /* the outputs after the first */
};

/* types.c: each family's table ends with a zeroed entry. */
extern const fpl_type fpl_file_types[], fpl_geometry_types[], fpl_intensity_types[],
    fpl_network_types[], fpl_segmentation_types[], fpl_slide_types[], fpl_stream_types[],
    fpl_unsupported_types[];
vf_status fpl_find_type(const fpl_block *block, const fpl_type **out, vf_error **err);

/* ---- attributes.c ---- */

/* The text lasts as long as the pipeline. */
const char *fpl_format(fpl_object *o, const char *format, ...) VF_PRINTF(2, 3);

/* Both point at the attribute's line, or at the object's if it is NULL or not set. */
void fpl_fail(fpl_object *o, const char *attribute, const char *format, ...) VF_PRINTF(3, 4);
void fpl_warn(fpl_object *o, const char *attribute, const char *format, ...) VF_PRINTF(3, 4);

void fpl_check_attributes(fpl_object *o);
bool fpl_is_set(const fpl_object *o, const char *name);
bool fpl_bool(fpl_object *o, const char *name);
double fpl_real(fpl_object *o, const char *name, double least, double most);
int fpl_integer(fpl_object *o, const char *name, int least, int most);
int fpl_radius(fpl_object *o, const char *name); /* of an odd width from 3 up */
vf_numbers fpl_integers(fpl_object *o, const char *name);
const char *fpl_text(fpl_object *o, const char *name);
char **fpl_texts(fpl_object *o, const char *name); /* the caller frees them */

/* A path keeps its variables, and may lack their values. */
vf_token fpl_path(fpl_object *o, const char *name);
bool fpl_path_is_known(const fpl_object *o, const vf_token *path);

/* Whether it ends with one of these, in any case. False while that is unknown. */
bool fpl_path_ends(const fpl_object *o, const vf_token *path, const char *const *endings);

/* ---- nodes.c ---- */

/*
 * Adds a node, and returns its name. The line is split at spaces before %s, %d and %g are filled
 * in, so their values never add words.
 */
const char *fpl_node(fpl_object *o, const char *line, ...) VF_PRINTF(2, 3);

/* Add words to the latest node. */
void fpl_words(fpl_object *o, const char *words, ...) VF_PRINTF(2, 3);
void fpl_list_key(fpl_object *o, const char *key, const vf_numbers *numbers);
void fpl_path_key(fpl_object *o, const char *key, vf_token path);

/* Whether the file exports or publishes anything, and so must come to an end. */
bool fpl_has_results(const fpl_object *o);

/* ---- probe.c: from the files' headers. After `level` the grid is the slide's. ---- */

const vf_shape *fpl_shape(fpl_object *o, const char *name); /* NULL while it is unknown */
bool fpl_is_volume(fpl_object *o, const char *name);
bool fpl_has_fourth_axis(fpl_object *o, const char *name);

/* ---- Steps that several families take ---- */

void fpl_pass(fpl_object *o);
void fpl_take_last_frame(fpl_object *o, fpl_data *data);
void fpl_read_supplied(fpl_object *o, vf_token path);

/* These go on from `out`. */
void fpl_make_b_mode(fpl_object *o, const char *group); /* from a UFF file; the name may be "" */
void fpl_make_grey(fpl_object *o);
void fpl_make_isotropic(fpl_object *o);
void fpl_mix_channels(fpl_object *o, const char *expr, const char *rounding);
const char *fpl_first_channel(fpl_object *o);

#endif
