#include "core/private/contours.h"

#include "core/data/image.h"

const vf_contours *vf_image_contours(const vf_image *image)
{
    return image->contours;
}

static vf_slab copy_slab(vf_slab slab)
{
    slab.polygons = g_memdup2(slab.polygons, slab.polygon_count * sizeof *slab.polygons);
    for (vf_polygon *each = slab.polygons; each < slab.polygons + slab.polygon_count; each++)
        each->corners = g_memdup2(each->corners, each->count * sizeof *each->corners);
    return slab;
}

void vf_image_pass_on_contours(const vf_image *from, vf_image *to, vf_is_unchanged_fn *is_unchanged,
                               const void *user)
{
    const vf_contours *all = from->contours;
    if (!all)
        return;
    vf_contours *kept = vf_contours_new(all->count);
    kept->count = 0;
    for (const vf_slab *slab = all->slabs; slab < all->slabs + all->count; slab++)
        if (is_unchanged(user, slab->label))
            kept->slabs[kept->count++] = copy_slab(*slab);
    vf_contours_unref(to->contours);
    to->contours = kept;
}
