#include "filters/bias/lattice.h"

#include "n4_lattice.cl.h"

enum { ORDER = 3 };

int64_t vf_lattice_count(const vf_lattice *lattice)
{
    return vf_padded(lattice->controls[0]) * lattice->controls[1] * lattice->controls[2];
}

vf_lattice vf_lattice_coarsest(const int64_t size[3])
{
    vf_lattice lattice;
    for (int axis = 0; axis < 3; axis++)
        lattice.controls[axis] = size[axis] > 1 ? ORDER + 1 : 1;
    lattice.values = g_new0(float, vf_lattice_count(&lattice));
    return lattice;
}

static int64_t index_of(const vf_lattice *lattice, const int64_t at[3])
{
    return (at[2] * lattice->controls[1] + at[1]) * vf_padded(lattice->controls[0]) + at[0];
}

/* New points lie alternately between two old ones, and on one. */
static float subdivided(const vf_lattice *coarse, int axis, const int64_t fine[3])
{
    static const double shares[2][3] = { { 0.5, 0.5 }, { 0.125, 0.75, 0.125 } };
    int64_t at[3] = { fine[0], fine[1], fine[2] }, is_on_point = fine[axis] % 2;
    double sum = 0;
    for (int i = 0; i < 2 + is_on_point; i++) {
        at[axis] = fine[axis] / 2 + i;
        sum += shares[is_on_point][i] * coarse->values[index_of(coarse, at)];
    }
    return (float)sum;
}

void vf_lattice_refine(vf_lattice *lattice)
{
    for (int axis = 0; axis < 3; axis++) {
        if (lattice->controls[axis] == 1)
            continue;
        vf_lattice fine = *lattice;
        fine.controls[axis] = 2 * lattice->controls[axis] - ORDER;
        fine.values = g_new0(float, vf_lattice_count(&fine));
        int64_t at[3];
        for (at[2] = 0; at[2] < fine.controls[2]; at[2]++)
            for (at[1] = 0; at[1] < fine.controls[1]; at[1]++)
                for (at[0] = 0; at[0] < fine.controls[0]; at[0]++)
                    fine.values[index_of(&fine, at)] = subdivided(lattice, axis, at);
        g_free(lattice->values);
        *lattice = fine;
    }
}

static double cubic(double distance)
{
    double far = fmax(2 - fabs(distance), 0), near = fmax(1 - fabs(distance), 0);
    return (far * far * far - 4 * near * near * near) / 6;
}

static double weight(int64_t voxel, int64_t voxels, int64_t control, int64_t controls,
                     vf_basis_kind kind)
{
    if (controls == 1)
        return 1;
    double place = 1 + (double)(voxel * (controls - ORDER)) / (double)(voxels - 1);
    double value = cubic(place - (double)control), squares = 0;
    if (kind == VF_BASIS_VALUE || value == 0)
        return value;
    if (kind == VF_BASIS_TRUST)
        return value * value;
    for (int i = -1; i < ORDER; i++)
        squares += pow(cubic(place - floor(place) - i), 2);
    return value * value * value / squares;
}

/* A row for each control point. Fitting sums along x, so there a row is for a voxel instead. */
static vf_buffer *matrix(vf_job *job, int64_t voxels, int64_t controls, vf_basis_kind kind,
                         bool has_voxel_rows)
{
    int64_t pitch = vf_padded(has_voxel_rows ? controls : voxels);
    size_t count = (size_t)(pitch * (has_voxel_rows ? voxels : controls));
    g_autofree float *weights = g_new0(float, count);
    for (int64_t control = 0; control < controls; control++)
        for (int64_t voxel = 0; voxel < voxels; voxel++)
            weights[has_voxel_rows ? voxel * pitch + control : control * pitch + voxel] =
                (float)weight(voxel, voxels, control, controls, kind);
    return vf_job_copy(job, weights, count * sizeof *weights);
}

vf_basis vf_lattice_basis(vf_job *job, const vf_lattice *lattice, const int64_t size[3],
                          vf_basis_kind kind)
{
    vf_basis basis;
    for (int axis = 0; axis < 3; axis++)
        basis.axis[axis] = matrix(job, size[axis], lattice->controls[axis], kind,
                                  axis == 0 && kind != VF_BASIS_VALUE);
    return basis;
}

vf_program *vf_lattice_program(vf_job *job)
{
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 1 : VF_LATTICE_LANES);
    vf_program_define(program, "PADDING", VF_LATTICE_LANES);
    vf_program_add(program, n4_lattice_cl);
    return program;
}

vf_buffer *vf_lattice_work(vf_job *job, const vf_lattice *lattice, const int64_t size[3],
                           vf_range workers)
{
    int64_t each = lattice->controls[1] * (vf_padded(size[0]) + vf_padded(lattice->controls[0]));
    return vf_job_scratch(job, workers.groups[0] * (size_t)each * sizeof(float));
}
