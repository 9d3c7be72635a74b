#include "filters/display/edges.h"
#include "filters/display/view_keys.h"

#include <string.h>

enum { IN, OVERLAY, COMPARE };
enum { WINDOW_SAMPLES = 8192, CENTRE_SAMPLES = 1 << 20, SQUARES = 8 };
enum style { EDGES, CHEQUERBOARD };

/* The opacity of named labels that stand in for the scan, where others may overlap them. */
#define SEE_THROUGH 0.5

struct snapshot {
    vf_numbers position, window;
    double opacity;
    int64_t size;
    enum style style;
};

static const vf_param params[] = {
    { VF_PARAM(REALS, struct snapshot, position), .min = -1e9, .max = 1e9,
      .help = "Where the slices cross, in LPS mm; by default the middle of the overlay, of "
              "`compare`, or of the image" },
    { VF_PARAM(REALS, struct snapshot, window), .min = -1e300, .max = 1e300,
      .help = "The values shown as black and as white; by default from percentiles" },
    { VF_PARAM(REAL, struct snapshot, opacity), .def = "0.25", .min = 0, .max = 1,
      .help = "Of the overlay's fill" },
    { VF_PARAM(INTEGER, struct snapshot, size), .def = "400", .min = 16, .max = 4096,
      .help = "Pixels along the longest side of a view" },
    { VF_PARAM(CHOICE, struct snapshot, style), .def = "edges",
      .choices = VF_WORDS("edges", "chequerboard"),
      .help = "How `compare` is shown: its edges as lines, or itself in every other square" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct snapshot *s = args;
    return vf_check_position_and_window(plan, &s->position, &s->window);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    vf_slice_view views[3];
    int64_t height = 0;
    int last = vf_slice_views(&vf_plan_input(plan, 0)->grid, (double[3]){ 0 },
                              ((const struct snapshot *)args)->size, views, &height) -
               1;
    vf_plan_output_space(plan, &(vf_space){ VF_ASSUMED_SPACE });
    return vf_plan_output(
        plan, 0,
        &(vf_shape){ vf_grid_make(2, views[last].left + views[last].width, height, 1), VF_U8, 3 });
}

static bool is_labelled(const vf_shape *shape, const void *voxels, int64_t voxel)
{
    for (int layer = 0; layer < shape->components; layer++) {
        if (vf_is_drawn_label(vf_type_load(shape->type, voxels, voxel * shape->components + layer)))
            return true;
    }
    return false;
}

/* The centroid of a mask's voxels, from an even sample. False if it finds none. */
static bool find_centroid(const vf_shape *shape, const void *voxels, int64_t samples,
                          double centre[3])
{
    const int64_t *size = shape->grid.size;
    int64_t step = MAX(llround(cbrt((double)vf_grid_voxels(&shape->grid) / (double)samples)), 1);
    double sums[3] = { 0 }, found = 0;
    for (int64_t z = 0; z < size[2]; z += step) {
        for (int64_t y = 0; y < size[1]; y += step) {
            for (int64_t x = 0; x < size[0]; x += step) {
                if (!is_labelled(shape, voxels, (z * size[1] + y) * size[0] + x))
                    continue;
                sums[0] += (double)x;
                sums[1] += (double)y;
                sums[2] += (double)z;
                found++;
            }
        }
    }
    vf_affine to_world = vf_grid_index_to_world(&shape->grid);
    if (found > 0)
        vf_affine_apply(
            &to_world,
            (double[]){ round(sums[0] / found), round(sums[1] / found), round(sums[2] / found) },
            centre);
    return found > 0;
}

static void choose_centre(const struct snapshot *s, const vf_grid *grid, const vf_shape *overlay,
                          const void *labels, double centre[3])
{
    if (s->position.count) {
        memcpy(centre, s->position.value, 3 * sizeof *centre);
    } else if (!overlay || (!find_centroid(overlay, labels, CENTRE_SAMPLES, centre) &&
                            !find_centroid(overlay, labels, INT64_MAX, centre))) {
        vf_affine to_world = vf_grid_index_to_world(grid);
        for (int axis = 0; axis < 3; axis++)
            centre[axis] = floor((double)grid->size[axis] / 2);
        vf_affine_apply(&to_world, centre, centre);
    }
}

/* From the 0.5th to the 99.5th percentile of what is shown, or its extremes if those are equal. */
static void choose_window(const double *values, int64_t count, double window[2])
{
    g_autoptr(GArray) sample = g_array_new(TRUE, FALSE, sizeof(double));
    double least = INFINITY, greatest = -INFINITY;
    for (int64_t i = 0, step = count / WINDOW_SAMPLES | 1, next = 0; i < count; i++) {
        if (!isfinite(values[i]))
            continue;
        least = MIN(least, values[i]);
        greatest = MAX(greatest, values[i]);
        if (i >= next) {
            g_array_append_val(sample, values[i]);
            next = i + step;
        }
    }
    g_array_sort(sample, vf_compare_doubles);
    window[0] = sample->len ? g_array_index(sample, double, sample->len / 200) : 0;
    window[1] =
        sample->len ? g_array_index(sample, double, sample->len - 1 - sample->len / 200) : 0;
    if (window[0] == window[1]) {
        window[0] = least;
        window[1] = greatest;
    }
}

static void draw_scan(const struct snapshot *s, vf_image *scan, const double *values,
                      const vf_picture *picture, int channels)
{
    int64_t count = picture->width * picture->height;
    double window[2] = { 0, 255 };
    if (s->window.count)
        memcpy(window, s->window.value, sizeof window);
    else if (channels == 1 || vf_image_shape(scan)->type != VF_U8)
        choose_window(values, count * channels, window);
    bool inverted = g_strcmp0(vf_image_meta(scan, "display_inverted"), "true") == 0;
    double black = window[inverted], scale = 255 / (window[!inverted] - black);
    for (int64_t i = 0; i < count; i++) {
        for (int c = 0; c < 3; c++) {
            double level = (values[MIN(c, channels - 1) * count + i] - black) * scale;
            picture->pixels[i][c] = level > 0 ? (uint8_t)lrint(MIN(level, 255)) : 0;
        }
    }
}

/* The picture in the making. `values` has room for a number for each pixel and channel. */
struct canvas {
    vf_picture picture;
    vf_slice_view views[3];
    int view_count;
    double *values;
};

static void sample(const struct canvas *c, const vf_shape *shape, const void *voxels, int component,
                   bool blend, double *values)
{
    for (int i = 0; i < c->view_count; i++)
        vf_sample_view(&c->views[i], c->picture.height, shape, voxels, component, blend, values,
                       c->picture.width);
}

static void draw_layers(const struct canvas *c, vf_image *labels, const void *voxels,
                        double opacity)
{
    for (int layer = 0; layer < vf_image_shape(labels)->components; layer++) {
        sample(c, vf_image_shape(labels), voxels, layer, false, c->values);
        vf_draw_labels(&c->picture, c->values, vf_image_label_set(labels), opacity);
    }
}

/* The compared image has a window of its own, so that its contrast need not be the scan's. */
static vf_status draw_compared(vf_job *job, const struct snapshot *s, const struct canvas *c)
{
    const vf_shape *shape = vf_image_shape(vf_job_input(job, COMPARE));
    const void *voxels = NULL;
    VF_TRY(vf_image_read(vf_job_input(job, COMPARE), &voxels, vf_job_error(job)));
    int64_t width = c->picture.width, count = width * c->picture.height;
    double window[2];
    sample(c, shape, voxels, 0, !shape->labels, c->values);
    choose_window(c->values, count, window);
    for (int64_t i = 0; i < count; i++) {
        double level =
            window[1] > window[0] ? (c->values[i] - window[0]) / (window[1] - window[0]) : 0;
        c->values[i] = isfinite(c->values[i]) ? CLAMP(level, 0, 1) : NAN;
    }
    if (s->style == EDGES) {
        const double(*m)[4] = c->views[0].pixel_to_world.m, *spacing = shape->grid.spacing;
        double voxel = shape->grid.size[2] > 1 ? cbrt(vf_grid_voxel_volume(&shape->grid))
                                               : sqrt(spacing[0] * spacing[1]);
        return vf_draw_edges(job, &c->picture, c->views, c->view_count, c->values,
                             voxel / hypot(hypot(m[0][0], m[1][0]), m[2][0]));
    }
    for (int64_t i = 0, side = s->size / SQUARES; i < count; i++) {
        if ((i % width / side + i / width / side) % 2 && !isnan(c->values[i]))
            memset(c->picture.pixels[i], (int)lrint(255 * c->values[i]), sizeof *c->picture.pixels);
    }
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct snapshot *s = args;
    vf_image *scan = vf_job_input(job, IN), *overlay = vf_job_input(job, OVERLAY),
             *compared = vf_job_input(job, COMPARE), *out = vf_job_output(job, 0);
    const vf_shape *shape = vf_image_shape(scan);
    const int64_t *size = vf_image_shape(out)->grid.size;
    struct canvas c = { { NULL, size[0], size[1] } };
    int64_t count = size[0] * size[1];
    bool is_named = vf_image_label_set(scan) != NULL;
    int channels = !is_named && (shape->components == 3 || shape->components == 4) ? 3 : 1;
    const void *voxels = NULL, *focus_voxels = NULL;
    VF_TRY(vf_image_read(scan, &voxels, vf_job_error(job)));
    vf_image *focus = overlay ? overlay : compared ? compared : is_named ? scan : NULL;
    if (focus)
        VF_TRY(vf_image_read(focus, &focus_voxels, vf_job_error(job)));
    VF_TRY(vf_image_write(out, (void **)&c.picture.pixels, vf_job_error(job)));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, count * channels * sizeof *c.values),
                        (void **)&c.values));
    vf_image_set_meta(out, "display_inverted", NULL);

    double centre[3];
    choose_centre(s, &shape->grid, focus ? vf_image_shape(focus) : NULL, focus_voxels, centre);
    c.view_count = vf_slice_views(&shape->grid, centre, s->size, c.views, &c.picture.height);
    if (is_named) {
        memset(c.picture.pixels, 0, count * sizeof *c.picture.pixels);
        draw_layers(&c, scan, voxels, overlay || shape->components > 1 ? SEE_THROUGH : 1);
    } else {
        for (int channel = 0; channel < channels; channel++)
            sample(&c, shape, voxels, channel, !shape->labels, c.values + channel * count);
        draw_scan(s, scan, c.values, &c.picture, channels);
    }
    if (compared)
        VF_TRY(draw_compared(job, s, &c));
    if (overlay)
        draw_layers(&c, overlay, focus_voxels, s->opacity);
    for (int i = 0; i < c.view_count; i++)
        vf_draw_letters(&c.picture, &c.views[i]);
    return VF_OK;
}

const vf_filter vf_filter_snapshot = {
    VF_FILTER_ABI,
    .name = "snapshot",
    .summary = "Draw three orthogonal slices, with labels or another image over them",
    .details = "Axial, coronal and sagittal views are drawn in world space, in the radiological "
               "convention: "
               "the patient's left is on the right. A single slice is drawn as it is stored. It "
               "needs neither a display nor a device. Named labels have their own colours. "
               "`compare` shows whether two images are aligned.",
    .example = "snapshot scan mask window=0,200",
    .inputs = VF_PORTS(
        { "in", VF_IMAGE, "A grey or colour image, or named labels", .layers = true },
        { "overlay", VF_IMAGE, "A mask or labels, on any grid", .optional = true, .any_grid = true,
          .scalar = true, .layers = true },
        { "compare", VF_IMAGE, "An image that should be aligned with the first, on any grid",
          .optional = true, .any_grid = true, .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "An RGB picture" }),
    .params = params,
    .args_size = sizeof(struct snapshot),
    .flags = VF_ON_HOST,
    .check = check,
    .plan = plan,
    .run = run,
};
