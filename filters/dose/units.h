/* What a dose's file has said of its unit. */
#ifndef VF_FILTERS_DOSE_UNITS_H
#define VF_FILTERS_DOSE_UNITS_H

#include <glib.h>
#include <voxflow/image.h>

#define VF_UNITS_KEY "units"

/* Otherwise it is taken to be in Gy. */
static inline bool vf_dose_is_relative(const vf_image *dose)
{
    return g_strcmp0(vf_image_meta(dose, VF_UNITS_KEY), "RELATIVE") == 0;
}

#endif
