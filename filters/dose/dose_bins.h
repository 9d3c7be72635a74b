/* How the volume of one structure is spread over doses. */
#ifndef VF_FILTERS_DOSE_BINS_H
#define VF_FILTERS_DOSE_BINS_H

#include <glib.h>
#include <math.h>
#include <stdbool.h>

enum { VF_DOSE_BINS = 1 << 16 };

typedef struct vf_dose_bin {
    double ml;     /* once closed, with that of all higher bins */
    double moment; /* ml times dose; once closed, the bin's mean dose */
    double change; /* of the ml that long ramps leave in each bin from this one on */
} vf_dose_bin;

typedef struct vf_dose_bins {
    vf_dose_bin *at;
    double start, per_dose;
    double least, greatest;
    double unknown_ml; /* where there is no dose */
    double mean;       /* once closed */
} vf_dose_bins;

/* For doses from range[0] to range[1], and for 0. False if out of memory. */
bool vf_dose_bins_open(vf_dose_bins *bins, const double range[2]);
void vf_dose_bins_clear(vf_dose_bins *bins);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_dose_bins, vf_dose_bins_clear)

static inline int vf_dose_bin_of(const vf_dose_bins *bins, double dose)
{
    const double place = (dose - bins->start) * bins->per_dose;
    return (int)CLAMP(place, 0, VF_DOSE_BINS - 1);
}

/* A dose that is not finite is unknown. With 0 ml it counts only for the least and the greatest. */
static inline void vf_dose_bins_add(vf_dose_bins *bins, double dose, double ml)
{
    if (!isfinite(dose)) {
        bins->unknown_ml += ml;
        return;
    }
    vf_dose_bin *bin = &bins->at[vf_dose_bin_of(bins, dose)];
    bin->ml += ml;
    bin->moment += ml * dose;
    bins->least = MIN(bins->least, dose);
    bins->greatest = MAX(bins->greatest, dose);
}

/* A volume in which the dose runs evenly from one value to another. */
void vf_dose_bins_add_ramp(vf_dose_bins *bins, double from, double to, double ml);

/* After the last addition, and before those that follow. */
void vf_dose_bins_close(vf_dose_bins *bins);

/* The ml that have a dose. */
double vf_dose_bins_volume(const vf_dose_bins *bins);

/* The ml that get this dose or more. */
double vf_volume_at_dose(const vf_dose_bins *bins, double dose);

/* The greatest dose that so many ml get. NaN if there are not so many. */
double vf_dose_at_volume(const vf_dose_bins *bins, double ml);

#endif
