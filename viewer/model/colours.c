#include "viewer/model/colours.h"

const vf_ct_window vf_ct_windows[VF_CT_WINDOWS] = {
    { "CT soft tissue", 40, 400 }, { "CT lung", -600, 1500 },  { "CT bone", 400, 1800 },
    { "CT brain", 40, 80 },        { "CT vessels", 200, 700 },
};

void vf_layer_set_ct_window(vf_layer *layer, int preset)
{
    const vf_ct_window *window = &vf_ct_windows[preset];
    vf_layer_set_window(layer, window->level - window->width / 2,
                        window->level + window->width / 2);
}

/* The last of a list is at 1. */
typedef struct stop {
    double position;
    unsigned rgb;
    double alpha;
} stop;

#define STOPS(...) ((const stop[]){ __VA_ARGS__ })

static const stop *const colormaps[VF_COLORMAPS] = {
    [VF_GREY] = STOPS({ 0, 0x000000 }, { 1, 0xffffff }),
    [VF_INVERSE] = STOPS({ 0, 0xffffff }, { 1, 0x000000 }),
    [VF_HOT] = STOPS({ 0, 0x000000 }, { 0.375, 0xff0000 }, { 0.75, 0xffff00 }, { 1, 0xffffff }),
    [VF_VIRIDIS] = STOPS({ 0, 0x440154 }, { 0.125, 0x472d7b }, { 0.25, 0x3b528b },
                         { 0.375, 0x2c728e }, { 0.5, 0x21918c }, { 0.625, 0x28ae80 },
                         { 0.75, 0x5ec962 }, { 0.875, 0xaddc30 }, { 1, 0xfde725 }),
    [VF_RAINBOW] = STOPS({ 0, 0x3050f0 }, { 0.25, 0x20c0f0 }, { 0.5, 0x50e860 }, { 0.75, 0xffd030 },
                         { 1, 0xf03020 }),
    [VF_DIVERGING] = STOPS({ 0, 0x2860d0 }, { 0.5, 0xf4f4f4 }, { 1, 0xd02828 }),
};

static const struct transfer {
    double hounsfield[2]; /* its range on a CT, if it has one */
    double of_window[2];  /* otherwise, as shares of the layer's window */
    const stop *stops;
} transfers[VF_VOLUMES] = {
    [VF_VOLUME_WINDOW] = { { 0 },
                           { 0.16, 1 },
                           STOPS({ 0, 0x9c6650, 0 }, { 0.14, 0xdcae92, 0.5 },
                                 { 0.5, 0xf0d8c0, 0.8 }, { 1, 0xffffff, 0.95 }) },
    [VF_VOLUME_BONE] = { { 150, 900 },
                         { 0.7, 1.2 },
                         STOPS({ 0, 0xb08c64, 0 }, { 0.16, 0xe6d2b0, 0.55 },
                               { 1, 0xfffcf0, 0.95 }) },
    [VF_VOLUME_VESSELS] = { { 100, 700 },
                            { 0.5, 1.1 },
                            STOPS({ 0, 0x701008, 0 }, { 0.12, 0xb83420, 0.1 },
                                  { 0.3, 0xe88858, 0.5 }, { 0.5, 0xf4dcb4, 0.8 },
                                  { 1, 0xffffff, 0.95 }) },
    [VF_VOLUME_SKIN] = { { -600, 100 },
                         { 0.08, 0.4 },
                         STOPS({ 0, 0xd09c80, 0 }, { 0.3, 0xe4b498, 0.85 },
                               { 1, 0xecc4a8, 0.95 }) },
    [VF_VOLUME_GLASS] = { { -400, 0 }, { 0.18, 1 }, STOPS({ 0 }, { 1 }) },
    [VF_VOLUME_MIP] = { { 0 }, { 0, 1 }, STOPS({ 0 }, { 1 }) },
    [VF_VOLUME_NONE] = { { 0 }, { 0, 1 }, STOPS({ 0 }, { 1 }) },
};

static void blend(const stop *stops, double position, float rgba[4])
{
    while (stops[1].position < position)
        stops++;
    double share = (position - stops[0].position) / (stops[1].position - stops[0].position);
    for (int c = 0; c < 3; c++) {
        double from = stops[0].rgb >> (16 - 8 * c) & 0xff, to = stops[1].rgb >> (16 - 8 * c) & 0xff;
        rgba[c] = (float)((from + (to - from) * share) / 255);
    }
    rgba[3] = (float)(stops[0].alpha + (stops[1].alpha - stops[0].alpha) * share);
}

void vf_colormap_at(int colormap, double position, float rgba[4])
{
    blend(colormaps[colormap], position, rgba);
}

void vf_transfer_at(int preset, double position, float rgba[4])
{
    blend(transfers[preset].stops, position, rgba);
}

void vf_transfer_range(int preset, const vf_layer *layer, double range[2])
{
    const struct transfer *transfer = &transfers[preset];
    const vf_summary *summary = &layer->content->summary;
    bool in_hounsfield = summary->looks_like_ct && transfer->hounsfield[0] != 0;
    for (int end = 0; end < 2; end++)
        range[end] = in_hounsfield ? transfer->hounsfield[end]
                                   : layer->window[0] + (layer->window[1] - layer->window[0]) *
                                                            transfer->of_window[end];
    /* The automatic window of a CT is for slices: every ray passes something brighter. */
    if (preset == VF_VOLUME_MIP && summary->looks_like_ct && !layer->window_is_set) {
        range[0] = -100;
        range[1] = CLAMP(summary->greatest, 400, 1200);
    }
}
