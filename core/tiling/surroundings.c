#include "core/tiling/surroundings.h"

#include "core/data/image.h"
#include "core/tiling/likeness.h"
#include "core/tiling/probes.h"

#include <math.h>
#include <stdlib.h>

enum { PROBES = 12 };

/* In Hounsfield units. */
enum { AIR = -1000, AIR_NOISE = 50, DENSEST_LUNG = -700, LEAST_AIR = -1100, FAT = -100 };
enum { HIGHEST_PADDING = -1500, WATER_NOISE = 10, SOFT_TISSUE = 200 };
enum { BANDS = 8, BAND_WIDTH = SOFT_TISSUE / BANDS };

/* Voxels by their size, on one side of zero. A signed map has as many on the other. */
struct side {
    int air, air_or_lung, beyond_air, beyond_water;
    int bands[BANDS]; /* up to SOFT_TISSUE */
};

struct census {
    int voxels, at_least, at_zero, soft;
    double least, greatest;
    struct side negative, positive;
};

static void count_value(struct census *c, double value)
{
    c->voxels++;
    if (value < c->least) {
        c->least = value;
        c->at_least = 0;
    }
    c->at_least += value == c->least;
    c->greatest = fmax(c->greatest, value);
    c->at_zero += value == 0;
    c->soft += fabs(value) <= SOFT_TISSUE;
    struct side *side = value < 0 ? &c->negative : &c->positive;
    double mirrored = -fabs(value);
    side->air += fabs(mirrored - AIR) <= AIR_NOISE;
    side->air_or_lung += mirrored >= LEAST_AIR && mirrored <= DENSEST_LUNG;
    side->beyond_air += mirrored > HIGHEST_PADDING && mirrored < LEAST_AIR;
    side->beyond_water += mirrored < -WATER_NOISE;
    if (value != 0 && fabs(value) < SOFT_TISSUE)
        side->bands[(int)fabs(value) / BAND_WIDTH]++;
}

static bool count_probe(void *user, const vf_probe *probe)
{
    for (int z = 0; z < probe->size[2]; z++) {
        for (int y = 0; y < probe->size[1]; y++) {
            for (int x = 0; x < probe->size[0]; x++) {
                if (isfinite(probe->values[z][y][x]))
                    count_value(user, probe->values[z][y][x]);
            }
        }
    }
    return true;
}

static bool stands_out(const struct census *c, int negative, int positive)
{
    return 100 * negative > c->voxels && negative > 3 * positive;
}

/* The values pile up at air, and end there. */
static bool shows_air(const struct census *c)
{
    return 4 * c->negative.beyond_air < c->negative.air_or_lung &&
           (stands_out(c, c->negative.air, c->positive.air) ||
            stands_out(c, c->negative.air_or_lung, c->positive.air_or_lung));
}

/*
 * Signed MR is mostly noise around 0, where a CT's fat and muscle differ. A phantom of water is
 * such noise too, but lies in much air.
 */
static bool shows_noise_around_zero(const struct census *c)
{
    int unmatched = 0;
    for (int band = 0; band < BANDS; band++)
        unmatched += abs(c->negative.bands[band] - c->positive.bands[band]);
    return 2 * c->soft > c->voxels && 10 * unmatched < c->soft && 8 * c->negative.air < c->voxels;
}

/*
 * A CT that was clamped to its soft tissues has all its air at the lower bound. A signed map is
 * clamped alike on both sides, or has more voxels at 0.
 */
static bool shows_clamped_air(const struct census *c)
{
    if (c->least >= -WATER_NOISE || c->least <= DENSEST_LUNG)
        return false;
    if (c->least <= FAT && 5 * c->at_least > c->voxels)
        return true;
    return 50 * c->at_least > c->voxels && c->at_least > c->at_zero && c->greatest > WATER_NOISE &&
           c->greatest != -c->least && !shows_noise_around_zero(c);
}

/* Unlike a difference or an edge map, whose median is about 0. */
static bool is_off_centre(const struct census *c)
{
    return 2 * MAX(c->negative.beyond_water, c->positive.beyond_water) > c->voxels;
}

/* A crop from within the body, with no more air than a bubble. */
static bool shows_tissue(const struct census *c)
{
    return fabs(c->least - AIR) <= 2 * AIR_NOISE && 4 * c->soft > 3 * c->voxels && is_off_centre(c);
}

/* The modality alone is not enough, since all that is computed from a CT keeps it. */
static bool may_be_hounsfield_units(const struct census *c)
{
    bool is_padded = c->least <= HIGHEST_PADDING && 100 * c->at_least > c->voxels;
    return is_padded || fabs(c->least - AIR) <= AIR_NOISE ||
           (c->least < -WATER_NOISE && is_off_centre(c));
}

/* Echoes in decibels lie below their peak at 0, which is thus the brightest value. */
static bool shows_decibels(const struct census *c)
{
    return c->least >= -SOFT_TISSUE && !c->positive.beyond_water && is_off_centre(c);
}

/* "Other" says nothing, and a C-arm's cone-beam CT is filed as angiography. */
static bool rules_out_ct(const char *modality)
{
    return modality && !g_strv_contains(VF_WORDS("", "CT", "OT", "SC", "XA"), modality);
}

static double surroundings_of(const struct census *c, const char *modality)
{
    if (rules_out_ct(modality))
        return shows_decibels(c) ? c->least : 0;
    bool is_from_ct = g_strcmp0(modality, "CT") == 0;
    if ((shows_air(c) && (is_from_ct || !shows_noise_around_zero(c))) || shows_tissue(c))
        return AIR;
    if (shows_clamped_air(c))
        return c->least;
    if (is_from_ct && may_be_hounsfield_units(c))
        return AIR;
    return shows_decibels(c) ? c->least : 0;
}

vf_status vf_image_surroundings(vf_image *image, double *value, vf_error **err)
{
    const vf_shape *shape = &image->shape;
    *value = 0;
    if (shape->labels || shape->components > 1 || vf_type_min(shape->type) > AIR)
        return VF_OK;
    if (!image->knows_surroundings) {
        struct census census = { .least = INFINITY, .greatest = -INFINITY };
        VF_TRY(vf_image_probe(image, PROBES, count_probe, &census, err));
        double guess = surroundings_of(&census, vf_image_meta(image, "modality"));
        /* Labels whose "no data" is near air must not gain another value. */
        bool labels = false;
        if (guess == AIR && census.at_least == census.negative.air_or_lung)
            VF_TRY(vf_image_holds_labels(image, &labels, err));
        image->surroundings = (float)(labels ? census.least : guess);
        image->knows_surroundings = true;
    }
    *value = image->surroundings;
    return VF_OK;
}
