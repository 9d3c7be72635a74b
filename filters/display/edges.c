#include "filters/display/edges.h"

enum { SLOPE_BINS = 1024, WIDEST_RADIUS = 96 };

/* The blur, as a share of a voxel and at least of a view. */
#define VOXEL_SIGMA 0.5
#define PICTURE_SIGMA (1.0 / 280)

/* Lines that were closer on average than this share of a view would hide the image under them. */
#define LINE_DISTANCE (1.0 / 30)

/* The least rise of an edge, from black 0 to white 1. Less is noise, even if room is left. */
#define LEAST_RISE 0.02

/* A rise counts as that of the root of the values, which shows dim outlines, as of skin in PET. */
#define NEARLY_BLACK 0.03

/* One view within an array that has a value for each pixel of the picture. */
struct pane {
    int64_t left, width, height, pitch;
};

static double at(const struct pane *p, const double *values, int64_t x, int64_t y)
{
    return values[CLAMP(y, 0, p->height - 1) * p->pitch + p->left + CLAMP(x, 0, p->width - 1)];
}

/* NaN stays and does not spread, so that the border of an image makes no edge. */
static void blur_along(const struct pane *p, int axis, double sigma, const double *in, double *out)
{
    int radius = (int)fmin(ceil(2.5 * sigma), WIDEST_RADIUS);
    double weights[WIDEST_RADIUS + 1];
    for (int d = 0; d <= radius; d++)
        weights[d] = exp(-d * d / (2 * sigma * sigma));
    for (int64_t y = 0; y < p->height; y++) {
        for (int64_t x = 0; x < p->width; x++) {
            double sum = 0, known = 0;
            for (int d = -radius; d <= radius; d++) {
                double value = at(p, in, x + (axis ? 0 : d), y + (axis ? d : 0));
                sum += isnan(value) ? 0 : weights[abs(d)] * value;
                known += isnan(value) ? 0 : weights[abs(d)];
            }
            out[y * p->pitch + p->left + x] = isnan(at(p, in, x, y)) ? NAN : sum / known;
        }
    }
}

static double slope_at(const struct pane *p, const double *values, int64_t x, int64_t y,
                       double gradient[2])
{
    gradient[0] = (at(p, values, x + 1, y) - at(p, values, x - 1, y)) / 2;
    gradient[1] = (at(p, values, x, y + 1) - at(p, values, x, y - 1)) / 2;
    return sqrt(gradient[0] * gradient[0] + gradient[1] * gradient[1]);
}

/* Where the slope is greatest across an edge: the rise of a step that the blur gives that slope. */
static void find_rises(const struct pane *p, double sigma, const double *blurred, double *rises)
{
    for (int64_t y = 0; y < p->height; y++) {
        for (int64_t x = 0; x < p->width; x++) {
            double gradient[2], unused[2], slope = slope_at(p, blurred, x, y, gradient);
            double rise =
                slope * sigma * sqrt(2 * G_PI) / (2 * sqrt(at(p, blurred, x, y) + NEARLY_BLACK));
            bool is_crest = rise >= LEAST_RISE;
            if (is_crest) {
                int64_t dx = llround(gradient[0] / slope), dy = llround(gradient[1] / slope);
                is_crest = slope > slope_at(p, blurred, x + dx, y + dy, unused) &&
                           slope >= slope_at(p, blurred, x - dx, y - dy, unused);
            }
            rises[y * p->pitch + p->left + x] = is_crest ? rise : 0;
        }
    }
}

/* The rise that at most `wanted` pixels exceed. */
static double choose_threshold(const double *rises, int64_t count, double wanted)
{
    int64_t counts[SLOPE_BINS] = { 0 }, above = 0;
    for (int64_t i = 0; i < count; i++)
        counts[(int)fmin(rises[i] * SLOPE_BINS, SLOPE_BINS - 1)]++;
    int bin = SLOPE_BINS - 1;
    while (bin > 0 && (double)(above += counts[bin]) < wanted)
        bin--;
    return (double)bin / SLOPE_BINS;
}

vf_status vf_draw_edges(vf_job *job, const vf_picture *picture, const vf_slice_view *views,
                        int view_count, double *values, double voxel)
{
    static const uint8_t ink[3] = { 255, 64, 0 };
    int64_t count = picture->width * picture->height, lit = 0;
    double *rises = NULL, side = (double)MAX(picture->height, views[0].width);
    VF_TRY(vf_job_write(job, vf_job_scratch(job, count * sizeof *rises), (void **)&rises));
    double sigma = fmax(fmax(VOXEL_SIGMA * voxel, PICTURE_SIGMA * side), 1);
    for (int i = 0; i < view_count; i++) {
        struct pane pane = { views[i].left, views[i].width, picture->height, picture->width };
        blur_along(&pane, 0, sigma, values, rises);
        blur_along(&pane, 1, sigma, rises, values);
        find_rises(&pane, sigma, values, rises);
    }
    for (int64_t i = 0; i < count; i++)
        lit += values[i] > NEARLY_BLACK;
    double threshold = choose_threshold(rises, count, (double)lit / (LINE_DISTANCE * side));
    for (int64_t i = 0; i < count; i++) {
        if (rises[i] > threshold)
            memcpy(picture->pixels[i], ink, sizeof ink);
    }
    return VF_OK;
}
