/* The B-mode picture that FAST's UFFStreamer makes of a file's beams. */
#include "fast/object.h"

#include <jansson.h>
#include <voxflow/io.h>

/* FAST adds a gain of 10 dB, and shows a range of 60. */
enum { PICTURE_SIZE = 1024, BLACK_DB = -70, WHITE_DB = -10 };

/* Where the beams lie is metadata, which a trial graph does not give. NULL if it is unknown. */
static json_t *describe(fpl_object *o, const char *group)
{
    const char *keys[] = { *group ? fpl_format(o, "series=%s", group) : NULL, NULL };
    char *text = NULL;
    vf_file_describe(fpl_text(o, "filename"), keys, NULL, NULL, &text, NULL);
    json_t *description = text ? json_loads(text, 0, NULL) : NULL;
    vf_free(text);
    return description;
}

void fpl_make_b_mode(fpl_object *o, const char *group)
{
    const vf_shape *shape = fpl_shape(o, o->out.node);
    if (!shape)
        return;
    const bool is_iq = shape->components == 2;
    json_auto_t *description = describe(o, group);
    const char *angles = NULL, *positions = NULL, *depths = NULL;
    if (json_unpack(description, "{s{s?s s?s ss}}", "metadata", "beam_angles", &angles,
                    "beam_positions", &positions, "depths", &depths) != 0) {
        fpl_fail(o, "filename", "this is no UFF file");
        return;
    }
    if (is_iq)
        fpl_node(o, "log-compress %s range=1000 peak=stream", o->out.node);
    fpl_node(o, "scan-convert %s depth=%s size=%d interpolation=linear outside=%d", o->out.node,
             depths, PICTURE_SIZE, is_iq ? BLACK_DB : 0);
    fpl_words(o, angles ? "angle=%s" : "width=%s", angles ? angles : positions);
    if (is_iq)
        fpl_node(o, "window %s lower=%d upper=%d max=255 type=uint8", o->out.node, BLACK_DB,
                 WHITE_DB);
}
