/* Raya and Udupa's shape-based interpolation: signed distances are blended, not the masks. */
#include "filters/labels/slice_distances.h"
#include "filters/skeletons/distance_map.h"
#include "filters/skeletons/labelwise.h"
#include "filters/skeletons/shear.h"

#include <string.h>
#include <voxflow/call.h>

struct interpolate_slices {
    int axis;
    vf_label_choice labels;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct interpolate_slices, axis), .choices = VF_AXIS_NAMES,
      .help = "The drawn slices lie across this axis; otherwise that with the most empty ones" },
    VF_LABELS_PARAM(struct interpolate_slices),
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_check_right_angles_in_slices(plan));
    vf_plan_new_state(plan, sizeof(vf_labelwise));
    vf_plan_scratch(plan, VF_DISTANCE_MAP_SCRATCH + 3 * sizeof(float) + 1.5);
    return vf_plan_labelwise(plan, ((const struct interpolate_slices *)args)->labels);
}

/* Whether each slice across each axis holds some of the label. The job owns the flags. */
static vf_status find_drawn(vf_job *step, vf_image *labels, const vf_label_box *box, bool *drawn[3])
{
    vf_bits bits;
    const uint32_t *word = NULL;
    VF_TRY(vf_box_bits(step, labels, box, false, &bits));
    VF_TRY(vf_job_read(step, bits.words, (const void **)&word));
    for (int axis = 0; axis < 3; axis++)
        VF_TRY(vf_job_write(step, vf_job_zeros(step, bits.size[axis]), (void **)&drawn[axis]));
    for (int64_t row = 0; row < bits.size[1] * bits.size[2]; row++) {
        for (int64_t x = 0; x < bits.size[0]; x += 32, word++) {
            if (*word)
                drawn[1][row % bits.size[1]] = drawn[2][row / bits.size[1]] = true;
            for (uint32_t rest = *word; rest; rest &= rest - 1)
                drawn[0][x + __builtin_ctz(rest)] = true;
        }
    }
    return VF_OK;
}

static double empty_share(const bool *drawn, int64_t slices)
{
    int64_t first = -1, last = 0, count = 0;
    for (int64_t slice = 0; slice < slices; slice++) {
        first = drawn[slice] && first < 0 ? slice : first;
        last = drawn[slice] ? slice : last;
        count += drawn[slice];
    }
    return 1 - (double)count / (double)(last - first + 1);
}

static vf_status choose_axis(vf_job *job, vf_image *labels, vf_label_boxes boxes, int *out)
{
    double empty[3] = { 0 };
    VF_FOR_EACH_ITERATION(step, job, boxes.count) {
        const vf_label_box *box = &boxes.of[vf_job_iteration(step)];
        bool *drawn[3];
        VF_TRY(find_drawn(step, labels, box, drawn));
        for (int axis = 0; axis < 3; axis++)
            empty[axis] += empty_share(drawn[axis], box->region.size[axis]);
    }
    *out = 2;
    for (int axis = 1; axis >= 0; axis--)
        *out = empty[axis] > empty[*out] ? axis : *out;
    return VF_OK;
}

/* A box's slices have the coordinates u and v, and are numbered by w. */
struct stack {
    int64_t size[3], stride[3];
    double spacing[2], half_pixel;
    const float *to_label, *to_rest;
    int64_t *pending; /* room for a slice's pixels, as is `is_seen` */
    bool *is_seen;
};

struct outline {
    float *depths; /* below the outline, in mm; negative outside it */
    int64_t slice, parts;
    double centroid[2];
};

static void mark_part(const struct stack *s, const float *depths, int64_t seed)
{
    int64_t count = 1, width = s->size[0];
    s->is_seen[s->pending[0] = seed] = true;
    while (count > 0) {
        int64_t pixel = s->pending[--count], own_u = pixel % width, own_v = pixel / width;
        for (int64_t v = MAX(own_v - 1, 0); v < MIN(own_v + 2, s->size[1]); v++) {
            for (int64_t u = MAX(own_u - 1, 0); u < MIN(own_u + 2, width); u++) {
                if (depths[v * width + u] > 0 && !s->is_seen[v * width + u])
                    s->is_seen[s->pending[count++] = v * width + u] = true;
            }
        }
    }
}

static void take_outline(const struct stack *s, int64_t slice, struct outline *o)
{
    *o = (struct outline){ o->depths, slice };
    /* A slice that is full has no outline, and so lies deeper than any other. */
    double deepest = hypot((double)s->size[0] * s->spacing[0], (double)s->size[1] * s->spacing[1]);
    int64_t area = 0, pixels = s->size[0] * s->size[1];
    for (int64_t v = 0, pixel = 0; v < s->size[1]; v++) {
        for (int64_t u = 0; u < s->size[0]; u++, pixel++) {
            int64_t at = u * s->stride[0] + v * s->stride[1] + slice * s->stride[2];
            bool is_inside = s->to_label[at] == 0;
            o->depths[pixel] = (float)(is_inside ? MIN(s->to_rest[at], deepest) - s->half_pixel
                                                 : s->half_pixel - s->to_label[at]);
            area += is_inside;
            o->centroid[0] += (double)(is_inside * u);
            o->centroid[1] += (double)(is_inside * v);
        }
    }
    o->centroid[0] /= (double)area;
    o->centroid[1] /= (double)area;
    memset(s->is_seen, 0, pixels);
    for (int64_t pixel = 0; pixel < pixels && o->parts < 2; pixel++) {
        if (o->depths[pixel] > 0 && !s->is_seen[pixel] && ++o->parts == 1)
            mark_part(s, o->depths, pixel);
    }
}

static double depth_at(const struct stack *s, const float *depths, double u, double v)
{
    double in_u = CLAMP(u, 0, (double)s->size[0] - 1), in_v = CLAMP(v, 0, (double)s->size[1] - 1);
    int64_t left = (int64_t)in_u, top = (int64_t)in_v;
    double across = in_u - (double)left, down = in_v - (double)top;
    const float *first = depths + top * s->size[0] + left,
                *second = first + (down > 0) * s->size[0];
    double depth = (1 - down) * ((1 - across) * first[0] + across * first[across > 0]) +
                   down * ((1 - across) * second[0] + across * second[across > 0]);
    if (depth > 0 || (u == in_u && v == in_v))
        return depth;
    return depth - hypot((u - in_u) * s->spacing[0], (v - in_v) * s->spacing[1]);
}

/* Blending alone would pinch off a vessel that runs at a slant, so single parts are moved too. */
static void fill_between(const struct stack *s, const struct outline *a, const struct outline *b,
                         float *scores)
{
    bool moves = a->parts == 1 && b->parts == 1;
    double du = b->centroid[0] - a->centroid[0], dv = b->centroid[1] - a->centroid[1];
    for (int64_t slice = a->slice + 1; slice < b->slice; slice++) {
        double t = (double)(slice - a->slice) / (double)(b->slice - a->slice);
        for (int64_t v = 0; v < s->size[1]; v++) {
            float *row = scores + v * s->stride[1] + slice * s->stride[2];
            for (int64_t u = 0; u < s->size[0]; u++) {
                int64_t pixel = v * s->size[0] + u;
                double x = (double)u, y = (double)v;
                double from =
                    moves ? depth_at(s, a->depths, x - t * du, y - t * dv) : a->depths[pixel];
                double to = moves ? depth_at(s, b->depths, x + (1 - t) * du, y + (1 - t) * dv)
                                  : b->depths[pixel];
                row[u * s->stride[0]] = (float)((1 - t) * from + t * to);
            }
        }
    }
}

static vf_status open_stack(vf_job *step, vf_image *labels, const vf_label_box *box, int axis,
                            struct stack *s)
{
    const vf_grid *grid = &vf_image_shape(labels)->grid;
    vf_slicing slicing = { axis, .horizon = INFINITY };
    for (int i = 0; i < 3; i++)
        slicing.step[i] = grid->size[i] > 1 ? grid->spacing[i] : INFINITY;
    const int64_t *size = box->region.size, stride[3] = { 1, size[0], size[0] * size[1] };
    int u = axis == 0, v = axis == 2 ? 1 : 2;
    *s = (struct stack){ { size[u], size[v], size[axis] },
                         { stride[u], stride[v], stride[axis] },
                         { grid->spacing[u], grid->spacing[v] },
                         vf_half_pixel(&slicing) };
    vf_image *distances[2] = { NULL };
    VF_TRY(vf_slice_distances(step, labels, box, &slicing, distances));
    VF_TRY(vf_job_read(step, vf_image_buffer(distances[0]), (const void **)&s->to_label));
    VF_TRY(vf_job_read(step, vf_image_buffer(distances[1]), (const void **)&s->to_rest));
    size_t pixels = size[u] * size[v];
    VF_TRY(vf_job_write(step, vf_job_scratch(step, pixels), (void **)&s->is_seen));
    return vf_job_write(step, vf_job_scratch(step, pixels * sizeof *s->pending),
                        (void **)&s->pending);
}

static vf_status interpolate_label(vf_job *step, vf_image *labels, const vf_label_box *box,
                                   int axis, vf_buffer *best, vf_image *out)
{
    bool *drawn[3];
    struct stack s;
    vf_image *image = NULL;
    float *scores = NULL;
    VF_TRY(find_drawn(step, labels, box, drawn));
    VF_TRY(open_stack(step, labels, box, axis, &s));
    VF_TRY(vf_box_image(step, labels, box, &image));
    VF_TRY(vf_image_write(image, (void **)&scores, vf_job_error(step)));
    /* What was drawn stays. */
    for (int64_t at = 0; at < s.size[0] * s.size[1] * s.size[2]; at++)
        scores[at] = s.to_label[at] == 0 ? INFINITY : 0;

    struct outline ends[2] = { 0 };
    for (int end = 0; end < 2; end++)
        VF_TRY(vf_job_write(step, vf_job_scratch(step, s.size[0] * s.size[1] * sizeof(float)),
                            (void **)&ends[end].depths));
    for (int64_t slice = 0, before = -1; slice < s.size[2]; slice++) {
        if (!drawn[axis][slice])
            continue;
        if (before >= 0 && slice > before + 1) {
            take_outline(&s, before, &ends[0]);
            take_outline(&s, slice, &ends[1]);
            fill_between(&s, &ends[0], &ends[1], scores);
        }
        before = slice;
    }
    return vf_claim_voxels(step, box, image, best, out);
}

static vf_status interpolate(vf_job *job, const void *args, const vf_subject *subject)
{
    int axis = ((const struct interpolate_slices *)args)->axis % 3;
    vf_image *labels = NULL;
    vf_label_boxes boxes;
    VF_TRY(vf_subject_as_labels(job, subject, &labels));
    VF_TRY(vf_find_label_boxes(job, labels, (int64_t[]){ 1, 1, 1 }, &boxes));
    if (axis < 0)
        VF_TRY(choose_axis(job, labels, boxes, &axis));
    VF_TRY(vf_job_copy_voxels(job, labels, subject->out));
    vf_buffer *best = vf_job_zeros(job, vf_input_values(job) * sizeof(float));
    VF_FOR_EACH_ITERATION(step, job, boxes.count)
        VF_TRY(interpolate_label(step, labels, &boxes.of[vf_job_iteration(step)], axis, best,
                                 subject->out));
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    return vf_run_labelwise(job, args, false, interpolate);
}

const vf_filter vf_filter_interpolate_slices = {
    VF_FILTER_ABI,
    .name = "interpolate-slices",
    .summary = "Fill the empty slices between those on which a mask or a label was drawn",
    .details = "The signed distances to the two nearest outlines are blended. If each is one "
               "piece, they also move from one centroid to the other. Every gap of a label is "
               "bridged, so separate lesions need separate labels. What was drawn stays, and "
               "where two labels meet the deeper wins.",
    .reference = "blending scipy.ndimage.distance_transform_edt of the slices",
    .example = "interpolate-slices mask",
    .inputs = VF_PORTS({ VF_LABELWISE_INPUT }),
    .outputs = VF_PORTS({ VF_LABELWISE_OUTPUT }),
    .params = params,
    .args_size = sizeof(struct interpolate_slices),
    .flags = VF_EACH_COMPONENT,
    .plan = plan,
    .run = run,
    .label_set = vf_labelwise_label_set,
};
