#include "core/job/plan.h"

#include "core/base/text.h"
#include "core/data/grid.h"
#include "core/data/label_set.h"
#include "core/job/plan_motion.h"
#include "core/registry/registry.h"

#include <string.h>

vf_status vf_plan_check(vf_plan *plan, const void *args)
{
    plan->first_frame = 0;
    plan->last_frame = MAX(plan->frames.count - 1, 0);
    plan->history = VF_OPEN_ENDED;
    return plan->filter->check ? plan->filter->check(plan, args) : VF_OK;
}

static vf_status check_input(vf_plan *plan, int input)
{
    const vf_port *port = vf_filter_input_port(plan->filter, input);
    const vf_shape *shape = vf_plan_input(plan, input), *first = vf_plan_input(plan, 0);
    if (shape && port->scalar && shape->components > 1 && !(port->layers && shape->labels))
        return vf_fail(plan->err, VF_EDATA, "input '%s' must have one component, not %d%s",
                       port->name, shape->components,
                       shape->labels ? "; of overlapping segments, " VF_LAYERS_REMEDY : "");
    if (shape && first && !port->any_grid && !vf_grid_matches(&shape->grid, &first->grid)) {
        g_autofree char *expected = vf_grid_text(&first->grid), *got = vf_grid_text(&shape->grid);
        return vf_fail(plan->err, VF_EDATA,
                       "the inputs lie on different grids; bring one onto the other's with "
                       "`resample ONE OTHER`\n  input 1: %s\n  input %d: %s",
                       expected, input + 1, got);
    }
    return VF_OK;
}

vf_status vf_plan_check_inputs(vf_plan *plan)
{
    for (int input = 0; input < plan->input_count; input++)
        VF_TRY(check_input(plan, input));
    return VF_OK;
}

/* An input of one component serves for all of another's. */
static vf_status spread_components(vf_plan *plan)
{
    int *components = &plan->outputs[0].components;
    for (int input = 0; input < plan->input_count; input++) {
        int given = plan->inputs[input].components;
        if (given > 1 && *components > 1 && given != *components)
            return vf_fail(plan->err, VF_EDATA, "the inputs have %d and %d components", *components,
                           given);
        *components = MAX(*components, given);
    }
    return VF_OK;
}

/* Tiles take the same box of the input and the outputs. */
static vf_status check_local_outputs(const vf_plan *plan)
{
    const vf_shape *first = vf_plan_input(plan, 0);
    for (int output = 0; first && output < VF_MAX_OUTPUTS; output++) {
        if (plan->has_shape[output] && !vf_grid_matches(&plan->outputs[output].grid, &first->grid))
            return vf_fail(plan->err, VF_EUSAGE,
                           "a filter that calls vf_plan_halo must plan its outputs on the grid of "
                           "its input; for another grid, there is vf_plan_mapped_halo");
    }
    return VF_OK;
}

static vf_status check_declarations(const vf_plan *plan)
{
    for (int axis = 0; axis < 3; axis++) {
        if (plan->halo[axis] < 0)
            return vf_fail(plan->err, VF_EUSAGE, "the filter declares a negative halo");
    }
    if (!(plan->scratch_per_value >= 0))
        return vf_fail(plan->err, VF_EUSAGE, "the filter declares scratch memory below zero");
    return VF_OK;
}

vf_status vf_plan_make(vf_plan *plan, const void *args)
{
    memset(plan->has_shape, 0, sizeof plan->has_shape);
    memset(plan->needs_value, 0, sizeof plan->needs_value);
    memset(plan->halo, 0, sizeof plan->halo);
    plan->is_local = plan->filter->voxel != NULL;
    plan->is_mapped = plan->has_own_regions = plan->has_space = plan->moves_anatomy = false;
    plan->is_binary = false;
    plan->scratch_per_value = 0;
    plan->effort = 1;
    plan->inspect = NULL;
    plan->annotate = NULL;
    VF_TRY(vf_plan_check_inputs(plan));
    if (plan->filter->plan)
        VF_TRY(plan->filter->plan(plan, args));
    VF_TRY(check_declarations(plan));
    if (!plan->filter->voxel)
        return vf_plan_stated_halo(plan) ? check_local_outputs(plan) : VF_OK;
    if (!plan->has_shape[0] || !vf_grid_matches(&plan->outputs[0].grid, &plan->inputs[0].grid))
        return vf_fail(plan->err, VF_EUSAGE,
                       "a per-voxel filter must plan its output on the grid of its input");
    return spread_components(plan);
}

vf_kind vf_plan_output_kind(const vf_plan *plan, int output, const void *args)
{
    const vf_filter *filter = plan->filter;
    if (output == 0 && filter->output_kind)
        return filter->output_kind(args);
    vf_kind listed = filter->outputs[output].kind, like_input = listed & plan->input_kinds[0];
    return like_input ? like_input : listed;
}

int vf_plan_input_count(const vf_plan *plan)
{
    return plan->input_count;
}

vf_kind vf_plan_input_kind(const vf_plan *plan, int input)
{
    return input >= 0 && input < plan->input_count ? plan->input_kinds[input] : 0;
}

const vf_shape *vf_plan_input(const vf_plan *plan, int input)
{
    return vf_plan_input_kind(plan, input) == VF_IMAGE ? &plan->inputs[input] : NULL;
}

vf_value vf_plan_input_value(vf_plan *plan, int input)
{
    if (!vf_plan_input_kind(plan, input))
        return (vf_value){ 0 };
    plan->needs_value[input] = true;
    return plan->values[input];
}

vf_status vf_plan_output(vf_plan *plan, int output, const vf_shape *shape)
{
    if (output < 0 || output >= vf_port_count(plan->filter->outputs))
        return vf_fail(plan->err, VF_EUSAGE,
                       "the filter plans output %d, which it does not declare", output);
    VF_TRY(vf_shape_validate(shape, plan->err));
    plan->outputs[output] = *shape;
    plan->has_shape[output] = true;
    return VF_OK;
}

void vf_plan_binary(vf_plan *plan, bool is_binary)
{
    plan->is_binary = is_binary;
}

void vf_plan_output_space(vf_plan *plan, const vf_space *space)
{
    plan->has_space = true;
    plan->space = *space;
}

void vf_plan_motion(vf_plan *plan, const vf_affine *new_to_old)
{
    plan->moves_anatomy = true;
    plan->moves_affinely = new_to_old != NULL;
    if (new_to_old)
        plan->motion = *new_to_old;
}

vf_status vf_plan_output_like_input(vf_plan *plan, int output, vf_type type, bool labels)
{
    vf_shape shape = plan->inputs[0];
    shape.type = type;
    shape.labels = labels;
    return vf_plan_output(plan, output, &shape);
}

void vf_plan_halo(vf_plan *plan, const int64_t halo[3])
{
    plan->is_local = true;
    memcpy(plan->halo, halo, sizeof plan->halo);
}

const int64_t *vf_plan_stated_halo(const vf_plan *plan)
{
    return plan->is_local && !plan->is_mapped ? plan->halo : NULL;
}

void vf_plan_mapped_halo(vf_plan *plan, const vf_affine *map, const int64_t halo[3])
{
    vf_plan_halo(plan, halo);
    plan->is_mapped = true;
    plan->map = *map;
}

void vf_plan_scratch(vf_plan *plan, double bytes_per_value)
{
    plan->scratch_per_value += bytes_per_value;
}

void vf_plan_effort(vf_plan *plan, double times)
{
    plan->effort = times;
}

vf_status vf_plan_voxels(vf_plan *plan, const char *key, const vf_lengths *lengths,
                         double voxels[3])
{
    const vf_grid *grid = &plan->inputs[0].grid;
    /* Two values suit a volume of one slice, and three a 2D image, whose third is ignored. */
    if (lengths->count == 2 && grid->size[2] > 1)
        return vf_fail(
            plan->err, VF_EUSAGE,
            "%s has 2 values, but the image has 3 axes; decimals take a point, not a comma", key);
    for (int axis = 0; axis < 3; axis++) {
        int which = MIN(axis, lengths->count - 1);
        bool ignored = grid->size[axis] == 1 || which < 0;
        voxels[axis] =
            ignored ? 0
                    : lengths->value[which] / (lengths->in_voxels[which] ? 1 : grid->spacing[axis]);
    }
    return VF_OK;
}

vf_frames vf_plan_frames(const vf_plan *plan)
{
    return plan->frames;
}

void vf_plan_emit_frames(vf_plan *plan, vf_frames frames)
{
    plan->frames = frames;
}

void vf_plan_frame_range(vf_plan *plan, int64_t first, int64_t last)
{
    plan->first_frame = first;
    plan->last_frame = last;
}

void vf_plan_history(vf_plan *plan, int64_t frames)
{
    plan->history = frames;
}

void vf_plan_set_state(vf_plan *plan, void *state, vf_release_fn *release)
{
    if (plan->state && plan->release_state)
        plan->release_state(plan->state);
    plan->state = state;
    plan->release_state = release;
}

void *vf_plan_state(const vf_plan *plan)
{
    return plan->state;
}

void *vf_plan_new_state(vf_plan *plan, size_t bytes)
{
    vf_plan_set_state(plan, g_malloc0(bytes), g_free);
    return plan->state;
}

vf_error **vf_plan_error(vf_plan *plan)
{
    return plan->err;
}

void vf_plan_warn(vf_plan *plan, const char *format, ...)
{
    g_autofree char *text = VF_FORMAT_VARARGS(format);
    vf_warn(&plan->warnings, "%s", text);
}

void vf_plan_columns(vf_plan *plan, vf_columns_fn *columns)
{
    plan->columns = columns;
}

void vf_plan_without_frames(vf_plan *plan, vf_without_frames_fn *function)
{
    plan->without_frames = function;
}

void vf_plan_inspection(vf_plan *plan, vf_inspect_fn *inspect)
{
    plan->inspect = inspect;
}

void vf_plan_annotation(vf_plan *plan, vf_annotate_fn *annotate)
{
    plan->annotate = annotate;
}

void vf_plan_set_files(vf_plan *plan, GPtrArray *paths)
{
    g_clear_pointer(&plan->files, g_ptr_array_unref);
    plan->files = paths ? g_ptr_array_ref(paths) : NULL;
}
