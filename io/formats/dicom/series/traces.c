#include "io/formats/dicom/series/traces.h"

#include "core/data/directions.h"

static bool has_direction(const dicom_slice *slice)
{
    const double *gradient = slice->acquisition.gradient;
    return gradient[0] != 0 || gradient[1] != 0 || gradient[2] != 0;
}

void dicom_mark_traces(const GPtrArray *slices)
{
    bool weighted = false, directed = false;
    for (guint i = 0; i < slices->len; i++) {
        const dicom_slice *slice = slices->pdata[i];
        weighted |= slice->acquisition.values[DICOM_B_VALUE] > 0;
        directed |= has_direction(slice);
    }
    for (guint i = 0; i < slices->len && weighted; i++) {
        dicom_slice *slice = slices->pdata[i];
        char *map = slice->coordinates.map;
        const double b_value = slice->acquisition.values[DICOM_B_VALUE];
        if (isnan(b_value) || (*map && !g_str_equal(map, "derived")))
            continue;
        if (!directed)
            *map = '\0';
        else if (slice->acquisition.is_derived ||
                 (b_value > VF_MOST_UNWEIGHTED_B && !has_direction(slice)))
            g_strlcpy(map, "trace", DICOM_MAP_NAME_BYTES);
    }
}

bool dicom_lacks_gradients(const dicom_stack *stack)
{
    size_t repeats = 0;
    for (size_t volume = 1; volume < stack->volumes; volume++) {
        const dicom_acquisition *before = &dicom_stack_slice(stack, volume - 1, 0)->acquisition;
        const dicom_acquisition *own = &dicom_stack_slice(stack, volume, 0)->acquisition;
        const double b_value = own->values[DICOM_B_VALUE];
        if (has_direction(dicom_stack_slice(stack, volume, 0)))
            return false;
        repeats += b_value > VF_MOST_UNWEIGHTED_B && !own->is_derived &&
                   b_value == before->values[DICOM_B_VALUE];
    }
    return repeats > 0;
}
