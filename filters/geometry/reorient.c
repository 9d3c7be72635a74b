#include "filters/geometry/rearrange.h"

#include <string.h>

struct reorient {
    const char *to;
};

static const vf_param params[] = {
    { VF_PARAM(TEXT, struct reorient, to), .def = "RAS",
      .help = "The sides that x, y and z run towards: L or R, P or A, and S or I, in any order" },
    { 0 },
};

/* An axis of the world, and whether something runs against it. */
struct heading {
    int world_axis;
    bool backwards;
};

static vf_status read_headings(vf_plan *plan, const char *code, struct heading wanted[3])
{
    static const char sides[] = "LPSRAI";
    unsigned seen = 0;
    for (int axis = 0; axis < 3 && strlen(code) == 3; axis++) {
        const char *side = strchr(sides, g_ascii_toupper(code[axis]));
        if (!side)
            break;
        wanted[axis] = (struct heading){ (int)(side - sides) % 3, side - sides >= 3 };
        seen |= 1U << wanted[axis].world_axis;
    }
    if (seen != 7)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "to: '%s' is no orientation; it takes one letter each of L or R, P or A, "
                       "and S or I, such as RAS",
                       code);
    return VF_OK;
}

/* The small terms settle ties at 45 degrees alike, however the image is stored. */
static double closeness(const vf_grid *grid, int axis, int world_axis)
{
    const double *d = grid->direction;
    double along = d[3 * world_axis + axis], next = d[3 * ((world_axis + 1) % 3) + axis],
           last = d[3 * ((world_axis + 2) % 3) + axis];
    return fabs(along) + along * (1e-10 * next + 1e-12 * last) - 1e-14 * world_axis;
}

/* Pairs each axis of the world with one of the image, the closest pair first. */
static void pair_axes(const vf_grid *grid, int axis_along[3])
{
    bool taken[3] = { false };
    axis_along[0] = axis_along[1] = axis_along[2] = -1;
    for (int round = 0; round < 3; round++) {
        int best = 0;
        double closest = -1;
        for (int pair = 0; pair < 9; pair++) {
            double score = closeness(grid, pair % 3, pair / 3);
            if (!taken[pair % 3] && axis_along[pair / 3] < 0 && score > closest) {
                closest = score;
                best = pair;
            }
        }
        axis_along[best / 3] = best % 3;
        taken[best % 3] = true;
    }
}

static vf_status check(vf_plan *plan, const void *args)
{
    struct heading wanted[3];
    return read_headings(plan, ((const struct reorient *)args)->to, wanted);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    struct heading wanted[3] = { 0 };
    VF_TRY(read_headings(plan, ((const struct reorient *)args)->to, wanted));
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    int axis_along[3], placed = 0;
    pair_axes(grid, axis_along);

    vf_rearrangement how = { 0 };
    for (int i = 0; i < 3; i++) {
        int source = axis_along[wanted[i].world_axis];
        bool runs_backwards = grid->direction[3 * wanted[i].world_axis + source] < 0;
        int axis = grid->dims == 2 && source == 2 ? 2 : placed++;
        how.axes[axis] = vf_whole_axis(grid, source, runs_backwards != wanted[i].backwards);
    }
    return vf_plan_rearrange(plan, &how);
}

const vf_filter vf_filter_reorient = {
    VF_FILTER_ABI,
    .name = "reorient",
    .summary = "Flip and permute the axes so that they run towards given sides of the patient",
    .details = "Every voxel keeps its value and its place in the world, so an oblique image stays "
               "oblique, with each axis as near to its side as can be. A 2D image stays 2D: the "
               "letter for its normal is taken last.",
    .reference = "sitk.DICOMOrient",
    .example = "reorient scan to=LPS",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The same voxels in the new order" }),
    .params = params,
    .args_size = sizeof(struct reorient),
    .check = check,
    .plan = plan,
    .run = vf_run_rearrange,
    .label_set = vf_keep_label_set,
};
