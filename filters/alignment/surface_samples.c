#include "filters/alignment/surface_samples.h"

#include "filters/alignment/fit.h"

/* Roberts' sequence: multiples of these, less their whole parts, fill a cube evenly. */
static const double strides[3] = { 0.8191725133961645, 0.6710436067037893, 0.5497004779019703 };

static double even_share(size_t index, int axis)
{
    return fmod(0.5 + (double)index * strides[axis], 1);
}

static size_t first_above(const double *rising, size_t count, double value)
{
    size_t low = 0, high = count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (rising[middle] > value)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static vf_xyz edge(const vf_surface *s, size_t triangle, int corner)
{
    return vf_xyz_minus(vf_surface_corner(s, triangle, corner), vf_surface_corner(s, triangle, 0));
}

static vf_status sample_mesh(vf_mesh *mesh, vf_surface *s, vf_error **err)
{
    VF_TRY(vf_mesh_read(mesh, &s->vertices, &s->triangles, err));
    s->triangle_count = (size_t)vf_mesh_triangle_count(mesh);
    g_autofree double *areas_so_far = g_try_new(double, s->triangle_count + 1);
    if (!areas_so_far)
        return vf_fail(err, VF_ENOMEM, "there is not enough memory to sample the mesh");
    for (size_t i = 0; i < s->triangle_count; i++) {
        s->area += vf_xyz_length(vf_xyz_cross(edge(s, i, 1), edge(s, i, 2))) / 2;
        areas_so_far[i] = s->area;
    }
    for (; s->area > 0 && s->count < VF_MOST_SURFACE_SAMPLES; s->count++) {
        size_t at = first_above(areas_so_far, s->triangle_count, even_share(s->count, 0) * s->area);
        double out = sqrt(even_share(s->count, 1)), across = even_share(s->count, 2);
        vf_xyz point = vf_xyz_plus(vf_surface_corner(s, at, 0), out * across, edge(s, at, 1));
        s->samples[s->count] = vf_xyz_plus(point, out * (1 - across), edge(s, at, 2));
    }
    return VF_OK;
}

static vf_status sample_table(vf_job *job, int input, vf_surface *s)
{
    g_autofree vf_xyz *points = NULL;
    VF_TRY(vf_fit_input_points(job, input, &points));
    size_t left = 0;
    for (size_t row = 0; row < vf_table_row_count(vf_job_input_table(job, input)); row++) {
        if (!isnan(points[row].v[0]))
            points[left++] = points[row];
    }
    for (; left > 0 && s->count < VF_MOST_SURFACE_SAMPLES; s->count++) {
        size_t drawn = (size_t)(even_share(s->count, 0) * (double)left);
        s->samples[s->count] = points[drawn];
        points[drawn] = points[--left];
    }
    return VF_OK;
}

vf_status vf_sample_surface(vf_job *job, int input, vf_surface *out)
{
    vf_mesh *mesh = vf_job_input_mesh(job, input);
    VF_TRY(mesh ? sample_mesh(mesh, out, vf_job_error(job)) : sample_table(job, input, out));
    if (out->count)
        out->spread = vf_spread_of(out->samples, out->count);
    if (out->spread.radius > 0)
        return VF_OK;
    return vf_fail(vf_job_error(job), VF_EDATA, "the %s %s", input ? "fixed" : "moving",
                   mesh ? "mesh is empty: it has no triangle with an area"
                        : "table has no two different points");
}
