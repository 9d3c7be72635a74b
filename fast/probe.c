/* Some of FAST's rules depend on an image's type or axes, which a trial graph finds. */
#include "core/base/text.h"
#include "fast/draft.h"

static const vf_shape *tried_shape(const fpl_draft *draft, const char *name)
{
    const vf_shape *shape = NULL;
    vf_translation_planned(draft->translation, name, &shape, &(vf_frames){ 0 });
    return shape;
}

static bool try_resample(const fpl_draft *draft, const char *name, const char *input, vf_token how)
{
    vf_token_line line = { name, "resample", .tokens = (vf_token[]){ { NULL, input }, how },
                           .token_count = 2 };
    return vf_translation_try(draft->translation, &line);
}

static const char *first_input(const fpl_statement *statement)
{
    FPL_FOR_EACH(vf_token, word, statement->words) {
        if (!word->key)
            return word->text;
    }
    return "";
}

/* The result has the extent of what was cut, and the type and spacing of the patches. */
static bool try_in_place_of_stitch(const fpl_draft *draft, const fpl_statement *stitch)
{
    const char *pieces = first_input(stitch);
    const fpl_statement *cutter = stitch;
    while (cutter && !g_str_equal(cutter->filter, "patches"))
        cutter = g_hash_table_lookup(draft->named, first_input(cutter));
    const vf_shape *shape = tried_shape(draft, pieces);
    if (!cutter || !shape)
        return false;
    const double *spacing = shape->grid.spacing;
    g_autofree char *grid = vf_format("%s-grid", stitch->name);
    g_autofree char *steps =
        vf_format("%s,%s,%s", vf_number_text(spacing[0]).text, vf_number_text(spacing[1]).text,
                  vf_number_text(spacing[2]).text);
    return try_resample(draft, grid, first_input(cutter), (vf_token){ "spacing", steps }) &&
           try_resample(draft, stitch->name, pieces, (vf_token){ NULL, grid });
}

/* `level` and `stitch` have no shape before they run, so other filters stand in. */
static bool try_statement(const fpl_draft *draft, const fpl_statement *statement)
{
    if (g_str_equal(statement->filter, "stitch"))
        return try_in_place_of_stitch(draft, statement);
    vf_token_line line = fpl_line_of(statement);
    if (g_str_equal(line.filter, "level")) {
        line.filter = "frame";
        line.token_count = 1;
    }
    return vf_translation_try(draft->translation, &line);
}

/* Tries the node and its sources, each once in a translation. False if one of them is wrong. */
static bool try_with_sources(const fpl_draft *draft, const char *name)
{
    fpl_statement *statement = g_hash_table_lookup(draft->named, name);
    if (!statement)
        return true; /* the caller's data */
    if (statement->trial == FPL_UNTRIED) {
        statement->trial = FPL_WRONG;
        FPL_FOR_EACH(vf_token, word, statement->words) {
            g_autofree char *source = fpl_node_read_by(word);
            if (source && !try_with_sources(draft, source))
                return false;
        }
        statement->trial = try_statement(draft, statement) ? FPL_RIGHT : FPL_WRONG;
    }
    return statement->trial == FPL_RIGHT;
}

const vf_shape *fpl_shape(fpl_object *o, const char *name)
{
    fpl_draft *draft = o->draft;
    draft->depends_on_headers = true;
    return draft->status == VF_OK && try_with_sources(draft, name) ? tried_shape(draft, name)
                                                                   : NULL;
}

bool fpl_is_volume(fpl_object *o, const char *name)
{
    const vf_shape *shape = fpl_shape(o, name);
    return shape && shape->grid.size[2] > 1;
}

bool fpl_has_fourth_axis(fpl_object *o, const char *name)
{
    vf_frames frames = { 0 };
    if (o->draft->status == VF_OK && try_with_sources(o->draft, name))
        vf_translation_planned(o->draft->translation, name, &(const vf_shape *){ NULL }, &frames);
    return frames.count > 0;
}
