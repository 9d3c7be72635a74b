#include "core/job/pieces.h"
#include "core/job/job.h"

#include <math.h>
#include <string.h>

/* Our kernels with barriers lay their items out in rows of this many. */
enum { LEAST_SHRUNK_GROUP = 32 };

/* A watchdog allows about 2 s. This is reckoned as a tenth of that, for the slowest GPUs' units. */
static const double steps_per_unit = 0x1p26;

/* A group runs on one unit or a few, so more than this outlasts the watchdog of a weak GPU. */
static const double most_steps_of_group = 0x1p33;

static double most_steps_of_piece(const vf_device_info *info)
{
    /* Their compute units have 64 lanes or more, and those of others as few as 8. */
    bool is_wide = info->type == VF_DEVICE_GPU &&
                   (strstr(info->vendor, "NVIDIA") || strstr(info->vendor, "AMD") ||
                    strstr(info->vendor, "Advanced Micro Devices"));
    return steps_per_unit * MAX(info->compute_units, 1) * (is_wide ? 8 : 1);
}

static size_t divide_up(size_t a, size_t b)
{
    return (a + b - 1) / b;
}

static size_t items_in_group(const vf_range *range)
{
    return range->items[0] * range->items[1] * range->items[2];
}

static bool has_one_axis(const vf_range *range)
{
    return range->groups[1] * range->groups[2] * range->items[1] * range->items[2] == 1;
}

static vf_status cut_if_long(const vf_device *device, vf_work work, vf_pieces *p, vf_error **err)
{
    double most = most_steps_of_piece(&device->info);
    if (device->lacks_watchdog || work.steps <= most)
        return VF_OK;
    size_t groups = p->range.groups[0];
    p->tiles = work.tiles > (int64_t)groups ? work.tiles : 0;
    double steps_of_group = work.steps / (double)MAX((size_t)p->tiles, groups);
    if (steps_of_group > most_steps_of_group && !work.is_guess)
        return vf_fail(err, VF_EDEVICE,
                       "even the least part of this work could run so long that %s is reset; "
                       "use a smaller radius, or add device=cpu to this node",
                       device->info.name);
    size_t fitting = (size_t)fmax(most / steps_of_group, 1);
    p->groups_each = divide_up(groups, divide_up(groups, fitting));
    return VF_OK;
}

static size_t greatest_divisor(size_t number, size_t limit)
{
    size_t divisor = MAX(MIN(number, limit), 1);
    while (number % divisor)
        divisor--;
    return divisor;
}

/* A group without barriers runs in parts. One with them shrinks, if its kernel is made for that. */
static vf_status fit_groups(const vf_program *program, size_t limit, bool can_regroup, vf_pieces *p,
                            vf_variant *variant, vf_error **err)
{
    size_t needed = items_in_group(&p->range);
    if (needed <= limit)
        return VF_OK;
    p->real_items = greatest_divisor(p->range.items[0], limit);
    p->groups_each = p->groups_each ? p->groups_each : p->range.groups[0];
    if (can_regroup && !vf_program_needs_whole_groups(program)) {
        variant->items = p->range.items[0];
        return VF_OK;
    }
    if (can_regroup && (program->kind != VF_FOREIGN_SOURCE || program->allows_smaller_groups))
        needed = LEAST_SHRUNK_GROUP;
    if (needed > limit)
        return vf_fail(err, VF_EDEVICE,
                       "it needs work-groups of %zu items, but %s allows it only %zu; choose "
                       "another device for this node, as with device=cpu",
                       needed, program->job->site.device->info.name, limit);
    p->range.items[0] = p->real_items;
    *variant = (vf_variant){ p->real_items, .is_shrunk = true };
    return VF_OK;
}

vf_status vf_pieces_plan(vf_program *program, const char *kernel, vf_range range, vf_work work,
                         vf_pieces *out, vf_error **err)
{
    for (int axis = 0; axis < 3; axis++) {
        range.groups[axis] = MAX(range.groups[axis], 1);
        range.items[axis] = MAX(range.items[axis], 1);
    }
    if (program->kind == VF_OWN_CPU_SOURCE && (range.items[0] > 1 || !has_one_axis(&range)))
        return vf_fail(err, VF_EUSAGE, "the CPU schedule takes one row of single work-items");

    vf_program_end_text(program);
    const vf_site *site = &program->job->site;
    bool can_regroup = site->gpu_schedule && has_one_axis(&range);
    *out = (vf_pieces){ .range = range, .real_items = range.items[0] };
    if (can_regroup)
        VF_TRY(cut_if_long(site->device, work, out, err));
    vf_variant variant = { out->groups_each ? range.items[0] : 0 };

    /* Only a built kernel tells its own limit, and each build has another. */
    for (size_t limit = site->device->most_group_items;; limit = out->kernel->most_items) {
        VF_TRY(fit_groups(program, limit, can_regroup, out, &variant, err));
        VF_TRY(vf_program_variant_kernel(program, variant, kernel, &out->kernel, err));
        if (out->real_items * range.items[1] * range.items[2] <= out->kernel->most_items)
            return VF_OK;
    }
}

bool vf_pieces_get(const vf_pieces *pieces, size_t index, vf_piece *out)
{
    const vf_range *range = &pieces->range;
    *out = (vf_piece){ .local = { pieces->real_items, range->items[1], range->items[2] } };
    for (int axis = 0; axis < 3; axis++)
        out->global[axis] = range->groups[axis] * range->items[axis];
    if (!pieces->groups_each)
        return index == 0;

    size_t groups = range->groups[0], per_round = divide_up(groups, pieces->groups_each);
    size_t round = index / per_round, first = index % per_round * pieces->groups_each;
    size_t start = round * groups + first, end = MAX((size_t)pieces->tiles, groups);
    if (start >= end)
        return false;
    out->global[0] = MIN(pieces->groups_each, MIN(groups - first, end - start)) * range->items[0];
    out->offset[0] = first * range->items[0];
    out->offset[1] = groups;
    out->offset[2] = pieces->tiles ? round + 1 : 0;
    return true;
}
