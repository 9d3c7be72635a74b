/* The figures of a DVH that users name, such as D95%, D2cc and V20Gy. */
#ifndef VF_FILTERS_DOSE_FIGURES_H
#define VF_FILTERS_DOSE_FIGURES_H

#include "filters/dose/dose_bins.h"

#include <voxflow/base.h>

/* One column. */
typedef struct vf_dose_figure {
    char column[48];
    bool is_volume;   /* at a dose; else it is the dose at a volume */
    bool in_percent;  /* the volume is, and not in ml */
    bool needs_grays; /* the dose was given in Gy or cGy */
    double at;
} vf_dose_figure;

/*
 * An array of vf_dose_figure: the usual ones, then those of a list with commas, which may be NULL.
 * `prescription` may be NaN.
 */
vf_status vf_parse_dose_figures(const char *list, double prescription, GArray **out,
                                vf_error **err);

double vf_dose_figure_value(const vf_dose_figure *figure, const vf_dose_bins *bins);

#endif
