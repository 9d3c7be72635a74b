/* Renderers, views and windows. What they show becomes the layers of one `view` line. */
#include "fast/draft.h"

static const char display_attributes[] = "window=-1 level=-1 min-confidence=0.5";

static const fpl_object *find_renderer(const fpl_draft *draft, const char *id)
{
    const fpl_object *o = g_hash_table_lookup(draft->objects, id);
    return o && o->block && o->block->role == FPL_RENDERER ? o : NULL;
}

/* The viewer would draw two or three scores as arrows or colours. */
static void show_likeliest_class(fpl_object *o)
{
    double least = fpl_real(o, "min-confidence", -FLT_MAX, FLT_MAX);
    for (int port = 0; port < o->input_count; port++)
        o->in[port].node = fpl_node(o, "argmax %s threshold=%g", o->in[port].node, least);
    o->out.node = NULL;
}

/* Types and attributes are not checked: FAST does not either, without a display. */
void fpl_add_renderer(fpl_draft *draft, const fpl_block *block)
{
    fpl_object *o = fpl_new_object(draft, block, display_attributes);
    bool takes_data = block->role == FPL_RENDERER || g_str_equal(block->type, "SlicerWindow");
    FPL_FOR_EACH(fpl_input, input, block->inputs) {
        if (takes_data && o->input_count < VF_MAX_INPUTS)
            o->in[o->input_count++] = fpl_find_source(draft, input);
    }
    if (g_str_equal(block->type, "HeatmapRenderer"))
        show_likeliest_class(o);
    if (block->role == FPL_RENDERER)
        g_hash_table_insert(draft->objects, (char *)block->id, o);
}

static void add_listed(fpl_draft *draft, const fpl_block *block, GPtrArray *shown)
{
    FPL_FOR_EACH(fpl_input, input, block->inputs) {
        const fpl_object *renderer = find_renderer(draft, input->source);
        if (renderer)
            g_ptr_array_add(shown, (void *)renderer);
        else if (block->role == FPL_VIEW)
            fpl_warn_at(draft->translation, &input->place, "no renderer is called '%s'",
                        input->source);
    }
}

/* Those of the last window, or else of the views, or else all. */
static GPtrArray *shown_renderers(fpl_draft *draft)
{
    GPtrArray *shown = g_ptr_array_new();
    for (guint i = draft->all_objects->len; i-- > 0 && !shown->len;) {
        fpl_object *o = draft->all_objects->pdata[i];
        if (o->block && o->block->role == FPL_WINDOW && o->input_count)
            g_ptr_array_add(shown, o);
        else if (o->block && o->block->role == FPL_WINDOW)
            add_listed(draft, o->block, shown);
    }
    for (guint i = 0, in_window = shown->len; i < draft->file.blocks->len && !in_window; i++) {
        const fpl_block *block = draft->file.blocks->pdata[i];
        if (block->role == FPL_VIEW)
            add_listed(draft, block, shown);
    }
    for (guint i = 0, listed = shown->len; i < draft->all_objects->len && !listed; i++) {
        fpl_object *o = draft->all_objects->pdata[i];
        if (o->block && o->block->role == FPL_RENDERER)
            g_ptr_array_add(shown, o);
    }
    return shown;
}

static void add_window_key(fpl_object *view, fpl_object *renderer)
{
    double width = fpl_real(renderer, "window", -FLT_MAX, FLT_MAX);
    double level = fpl_real(renderer, "level", -FLT_MAX, FLT_MAX);
    if (width > 0 && level != -1)
        fpl_words(view, "window=%g,%g", level - width / 2, level + width / 2);
}

static void add_overlay_keys(fpl_object *view, fpl_object *renderer)
{
    if (fpl_is_set(renderer, "opacity"))
        fpl_words(view, "opacity=%g", fmin(fpl_real(renderer, "opacity", 0, FLT_MAX), 1));
    if (fpl_is_set(renderer, "border-opacity") &&
        fpl_real(renderer, "border-opacity", -FLT_MAX, FLT_MAX) == 0)
        fpl_words(view, "outline=false");
}

void fpl_add_view(fpl_draft *draft)
{
    g_autoptr(GPtrArray) shown = shown_renderers(draft), layers = g_ptr_array_new();
    fpl_object *first = NULL, *last = NULL;
    for (guint i = 0; i < shown->len; i++) {
        fpl_object *o = shown->pdata[i];
        for (int port = 0; port < o->input_count && !fpl_bool(o, "disabled"); port++) {
            if (layers->len < VF_MAX_INPUTS && !g_ptr_array_find(layers, o->in[port].node, NULL))
                g_ptr_array_add(layers, (char *)o->in[port].node);
            first = first ? first : o;
            last = o;
        }
    }
    if (!first)
        return;
    fpl_object view = *first;
    g_ptr_array_add(draft->results, (char *)fpl_node(&view, "view"));
    for (guint i = 0; i < layers->len; i++)
        fpl_words(&view, "%s", (char *)layers->pdata[i]);
    add_window_key(&view, first);
    add_overlay_keys(&view, last);
    if (g_strv_contains(VF_WORDS("MaximumIntensityProjection", "ThresholdVolumeRenderer",
                                 "AlphaBlendingVolumeRenderer"),
                        first->block->type))
        fpl_words(&view, "layout=3d volume=%s", *first->block->type == 'M' ? "mip" : "window");
}
