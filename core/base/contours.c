#include "core/base/contours.h"

#include <glib.h>

vf_contours *vf_contours_new(size_t count)
{
    vf_contours *contours = g_atomic_rc_box_new(vf_contours);
    *contours = (vf_contours){ g_new0(vf_slab, count + 1), count };
    return contours;
}

vf_contours *vf_contours_ref(vf_contours *contours)
{
    return contours ? g_atomic_rc_box_acquire(contours) : NULL;
}

static void clear_contours(void *data)
{
    vf_contours *contours = data;
    for (vf_slab *slab = contours->slabs; slab < contours->slabs + contours->count; slab++) {
        for (size_t i = 0; i < slab->polygon_count; i++)
            g_free(slab->polygons[i].corners);
        g_free(slab->polygons);
    }
    g_free(contours->slabs);
}

void vf_contours_unref(vf_contours *contours)
{
    if (contours)
        g_atomic_rc_box_release_full(contours, clear_contours);
}
