#include "core/job/boxes.h"

#include <math.h>

/* Filters treat an axis of one voxel, and a row shorter than a vector, in ways of their own. */
static const int64_t least_size[3] = { 16, 2, 2 };

/* Slabs move in one piece, so a cut across a faster axis must save this much more. */
static const double toll_per_axis = 0.15;

bool vf_job_cuts_input(const vf_job *job, int input)
{
    const vf_port *port = vf_job_port(job, input);
    return job->inputs[input].kind == VF_IMAGE && !port->grid_only &&
           (input == 0 || !port->any_grid || job->plan->has_own_regions);
}

vf_tile_rates vf_job_tile_rates(const vf_job *job)
{
    const vf_plan *plan = job->plan;
    vf_tile_rates rates = { .scratch = plan->scratch_per_value * plan->inputs[0].components };
    double first_voxels = (double)vf_grid_voxels(&plan->inputs[0].grid);
    for (int input = 0; input < job->input_count; input++) {
        const vf_shape *shape =
            job->stages ? &job->inputs[input].image->shape : &plan->inputs[input];
        /* Of an input on another grid, a tile reads about the same share as of the first. */
        if (vf_job_cuts_input(job, input))
            rates.read += (double)vf_shape_bytes(shape) / first_voxels;
        else if (job->inputs[input].kind == VF_IMAGE && !vf_job_port(job, input)->grid_only)
            rates.fixed += (double)vf_shape_bytes(shape);
    }
    for (int output = 0; output < VF_MAX_OUTPUTS; output++)
        rates.computed +=
            plan->has_shape[output] ? (double)vf_voxel_bytes(&plan->outputs[output]) : 0;
    return rates;
}

/* Sets one axis of a box to the indices `low` to `high`, as far as they exist, or some more. */
static void span(vf_region *box, int axis, double low, double high, int64_t size)
{
    int64_t least = MIN(least_size[axis], size);
    int64_t start = (int64_t)CLAMP(floor(low), 0, (double)(size - least));
    int64_t last = (int64_t)CLAMP(ceil(high), (double)(start + least - 1), (double)(size - 1));
    box->start[axis] = start;
    box->size[axis] = last - start + 1;
}

vf_boxes vf_tile_boxes(const vf_plan *plan, const vf_region *wanted)
{
    vf_boxes boxes;
    for (int axis = 0; axis < 3; axis++) {
        double halo = plan->is_mapped ? 0 : (double)plan->halo[axis];
        span(&boxes.out, axis, (double)wanted->start[axis] - halo,
             (double)(wanted->start[axis] + wanted->size[axis] - 1) + halo,
             plan->outputs[0].grid.size[axis]);
    }
    boxes.in = boxes.out;
    for (int axis = 0; plan->is_mapped && axis < 3; axis++) {
        const double *row = plan->map.m[axis];
        double low = row[3] - (double)plan->halo[axis], high = row[3] + (double)plan->halo[axis];
        for (int k = 0; k < 3; k++) {
            double first = row[k] * (double)boxes.out.start[k];
            double last = first + row[k] * (double)(boxes.out.size[k] - 1);
            low += fmin(first, last);
            high += fmax(first, last);
        }
        span(&boxes.in, axis, low, high, plan->inputs[0].grid.size[axis]);
    }
    return boxes;
}

/* If those before had to cut a tile up, its voxels would pass through the host between filters. */
static double chain_bytes(const vf_lazy *chain, const int64_t size[3], const vf_region *wanted)
{
    double bytes = chain->bytes_per_voxel;
    bool is_worth_cutting = false;
    for (int axis = 0; axis < 3; axis++) {
        bytes *= (double)MIN(wanted->size[axis] + 2 * chain->reach[axis], size[axis]);
        is_worth_cutting |= wanted->size[axis] > MAX(4 * chain->reach[axis], least_size[axis]);
    }
    return is_worth_cutting ? bytes : 0;
}

double vf_tile_bytes(const vf_plan *plan, vf_tile_rates rates, const vf_region *wanted)
{
    vf_boxes boxes = vf_tile_boxes(plan, wanted);
    double computed = rates.computed * (double)vf_region_voxels(&boxes.out);
    double before = (rates.read + rates.scratch) * (double)vf_region_voxels(&boxes.in);
    /* Once the inputs are gone, the wanted part is cut out of the result. */
    double after = vf_region_lies_in(&boxes.out, wanted) ? 0 : computed;
    double own = rates.fixed + computed + fmax(before, after);
    return rates.chain ? fmax(own, chain_bytes(rates.chain, plan->outputs[0].grid.size, wanted))
                       : own;
}

/* A tile much thinner than its halo would compute each voxel many times over. */
static int64_t thinnest(const vf_plan *plan, int axis)
{
    if (!plan->is_mapped)
        return MAX(least_size[axis], plan->halo[axis] / 2);
    int along = 0; /* the input's axis that this one mostly follows */
    for (int k = 1; k < 3; k++)
        along = fabs(plan->map.m[k][axis]) > fabs(plan->map.m[along][axis]) ? k : along;
    double step = fmax(fabs(plan->map.m[along][axis]), 1);
    return MAX(least_size[axis], (int64_t)((double)plan->halo[along] / step / 2));
}

bool vf_tile_halve(const vf_plan *plan, vf_tile_rates rates, const vf_region *wanted,
                   vf_region halves[2])
{
    double best = INFINITY;
    for (int axis = 2; axis >= 0; axis--) {
        if (wanted->size[axis] <= thinnest(plan, axis))
            continue;
        vf_region first = *wanted, second = *wanted;
        first.size[axis] /= 2;
        second.start[axis] += first.size[axis];
        second.size[axis] -= first.size[axis];
        double cost = (vf_tile_bytes(plan, rates, &first) + vf_tile_bytes(plan, rates, &second)) *
                      (1 + toll_per_axis * (2 - axis));
        if (cost < best) {
            best = cost;
            halves[0] = first;
            halves[1] = second;
        }
    }
    return best < INFINITY;
}

double vf_least_tile_bytes(const vf_plan *plan, vf_tile_rates rates)
{
    double in = 1, out = 1;
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = MIN(thinnest(plan, axis) + (plan->is_mapped ? 0 : 2 * plan->halo[axis]),
                         plan->outputs[0].grid.size[axis]);
        out *= (double)size[axis];
    }
    for (int axis = 0; axis < 3; axis++) {
        double reach = plan->is_mapped ? 2 * (double)plan->halo[axis] + 3 : (double)size[axis];
        for (int k = 0; plan->is_mapped && k < 3; k++)
            reach += fabs(plan->map.m[axis][k]) * (double)(size[k] - 1);
        in *= fmin(fmax(reach, (double)least_size[axis]), (double)plan->inputs[0].grid.size[axis]);
    }
    return rates.fixed + rates.computed * out +
           fmax((rates.read + rates.scratch) * in, rates.computed * out);
}
