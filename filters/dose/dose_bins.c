#include "filters/dose/dose_bins.h"

/* Sums of volumes that are meant to be equal differ by about this share. */
static const double SUM_SLACK = 1e-9;

/* A dose is held as float32, so one that is meant to be equal to a level may be this much less. */
static const double DOSE_SLACK = 1e-7;

bool vf_dose_bins_open(vf_dose_bins *bins, const double range[2])
{
    const double low = fmin(range[0], 0), high = fmax(range[1], 0);
    *bins = (vf_dose_bins){
        .at = g_try_new0(vf_dose_bin, VF_DOSE_BINS),
        .start = low,
        .per_dose = high > low ? VF_DOSE_BINS / (high - low) : 1,
        .least = INFINITY,
        .greatest = -INFINITY,
    };
    return bins->at != NULL;
}

void vf_dose_bins_clear(vf_dose_bins *bins)
{
    g_clear_pointer(&bins->at, g_free);
}

static double dose_of(const vf_dose_bins *bins, double place)
{
    return bins->start + place / bins->per_dose;
}

void vf_dose_bins_add_ramp(vf_dose_bins *bins, double from, double to, double ml)
{
    if (!isfinite(from + to)) {
        bins->unknown_ml += ml;
        return;
    }
    const double low = MIN(from, to), high = MAX(from, to);
    vf_dose_bin *first = &bins->at[vf_dose_bin_of(bins, low)];
    vf_dose_bin *last = &bins->at[vf_dose_bin_of(bins, high)];
    bins->least = MIN(bins->least, low);
    bins->greatest = MAX(bins->greatest, high);
    /* The two end bins get a whole share each, at the ends' own doses, which keeps the mean. */
    const double share = ml / (double)(last - first + 1);
    first->ml += share;
    first->moment += share * low;
    if (last == first) {
        first->moment += share * (high - low) / 2;
        return;
    }
    last->ml += share;
    last->moment += share * high;
    first[1].change += share;
    last->change -= share;
}

void vf_dose_bins_close(vf_dose_bins *bins)
{
    if (bins->least > bins->greatest) {
        bins->least = bins->greatest = bins->mean = NAN;
        return;
    }
    double of_ramps = 0, moment = 0;
    const int first = vf_dose_bin_of(bins, bins->least);
    const int last = vf_dose_bin_of(bins, bins->greatest);
    for (int i = first; i <= last; i++) {
        vf_dose_bin *bin = &bins->at[i];
        const double middle = dose_of(bins, i + 0.5);
        of_ramps += bin->change;
        bin->ml += MAX(of_ramps, 0);
        bin->moment += MAX(of_ramps, 0) * middle;
        moment += bin->moment;
        bin->moment = bin->ml > 0 ? bin->moment / bin->ml : middle;
    }
    for (int i = last; i > 0; i--)
        bins->at[i - 1].ml += bins->at[i].ml;
    bins->mean = CLAMP(moment / bins->at[0].ml, bins->least, bins->greatest);
}

double vf_dose_bins_volume(const vf_dose_bins *bins)
{
    return bins->at[0].ml;
}

double vf_volume_at_dose(const vf_dose_bins *bins, double dose)
{
    const double least = dose - DOSE_SLACK * fabs(dose);
    return least <= bins->greatest ? bins->at[vf_dose_bin_of(bins, least)].ml : 0;
}

double vf_dose_at_volume(const vf_dose_bins *bins, double ml)
{
    const double all = vf_dose_bins_volume(bins), slack = SUM_SLACK * all;
    if (all == 0 || ml > all + slack)
        return NAN;
    if (ml <= slack || ml >= all - slack)
        return ml <= slack ? bins->greatest : bins->least;
    int enough = 0, too_little = VF_DOSE_BINS;
    while (too_little - enough > 1) {
        const int middle = (enough + too_little) / 2;
        *(bins->at[middle].ml >= ml - slack ? &enough : &too_little) = middle;
    }
    return CLAMP(bins->at[enough].moment, bins->least, bins->greatest);
}
