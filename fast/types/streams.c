/* Time, flow control and ultrasound. */
#include "fast/object.h"

void fpl_take_last_frame(fpl_object *o, fpl_data *data)
{
    if (data->has_frames && data->kind == VF_IMAGE) {
        data->node = fpl_node(o, "frame %s index=-1", data->node);
        data->has_frames = false;
    }
}

static void run_until_finished(fpl_object *o)
{
    fpl_take_last_frame(o, &o->in[0]);
    fpl_pass(o);
}

static void average(fpl_object *o, const char *method)
{
    const char *frames = fpl_first_channel(o);
    fpl_node(o, "temporal %s method=%s frames=%d start=repeat", frames, method,
             fpl_integer(o, "frame-count", 1, 4096));
    if (fpl_bool(o, "keep-datatype"))
        fpl_node(o, "math %s %s expr=b keep-type=true rounding=away", frames, o->out.node);
}

static void moving_average(fpl_object *o)
{
    average(o, "mean");
}

static void weighted_average(fpl_object *o)
{
    average(o, "weighted-mean");
}

static void add_matching_keys(fpl_object *o)
{
    g_autofree char *metric = g_ascii_strdown(fpl_text(o, "metric"), -1);
    if (!g_strv_contains(VF_WORDS("sad", "ssd", "ncc"), metric))
        fpl_fail(o, "metric", "metric must be SAD, SSD or NCC");
    fpl_words(o, "radius=%dvox search=%dvox metric=%s units=vox reverse=true",
              fpl_radius(o, "block-size"), fpl_radius(o, "search-size"), metric);
}

static void keep_region(fpl_object *o)
{
    vf_numbers start = fpl_integers(o, "roi-offset"), size = fpl_integers(o, "roi-size");
    if (start.count != 2 || size.count != 2 || size.value[0] < 1 || size.value[1] < 1)
        return;
    const char *whole = o->out.node;
    fpl_node(o, "crop %s", whole);
    fpl_list_key(o, "start", &start);
    fpl_list_key(o, "size", &size);
    fpl_node(o, "resample %s %s interpolation=nearest", o->out.node, whole);
}

static void match_blocks(fpl_object *o)
{
    int lag = fpl_integer(o, "time-lag", 1, 1024);
    const char *frames = fpl_first_channel(o);
    const char *back = fpl_node(o, "block-matching %s lag=%d", frames, lag);
    add_matching_keys(o);
    if (fpl_bool(o, "forward-backward")) {
        fpl_node(o, "block-matching %s %s", fpl_node(o, "delay %s frames=%d", frames, lag), frames);
        add_matching_keys(o);
        fpl_node(o, "math %s %s expr=(a-b)/2", back, o->out.node);
    }
    const char *motion = fpl_node(o, "split %s component=0,1", o->out.node);
    fpl_node(o, "mean %s radius=%dvox", frames, fpl_radius(o, "block-size"));
    fpl_node(o, "math %s %s expr=where(b<least,0,a/lag) least=%g lag=%d", motion, o->out.node,
             fpl_real(o, "intensity-threshold", -FLT_MAX, FLT_MAX), lag);
    keep_region(o);
}

static void enhance(fpl_object *o)
{
    const char *level =
        fpl_node(o, "math %s expr=where(a<reject,0,a)*2/255-1 reject=%d", fpl_first_channel(o),
                 fpl_integer(o, "reject", G_MININT, G_MAXINT));
    const char *red = fpl_node(
        o, "math %s expr=127.5*(1+1.2*a/(0.8+0.4*abs(a))) type=uint8 rounding=away", level);
    const char *green = fpl_node(o, "math %s expr=a-1 type=uint8", red);
    fpl_node(o, "merge %s %s %s", red, green,
             fpl_node(o, "math %s expr=where(a,a+4,0) type=uint8", red));
}

static void compress(fpl_object *o)
{
    fpl_node(o, "log-compress %s peak=stream range=1000", o->out.node);
}

const fpl_type fpl_stream_types[] = {
    { "ImageMovingAverage", moving_average, 1, 1, "frame-count=10 keep-datatype=false",
      .nodes = "temporal" },
    { "ImageWeightedMovingAverage", weighted_average, 1, 1, "frame-count=10 keep-datatype=false",
      .nodes = "temporal" },
    { "BlockMatching", match_blocks, 1, 1,
      "block-size=11 search-size=11 time-lag=1 intensity-threshold=0 metric=SAD "
      "forward-backward=false roi-offset roi-size",
      .nodes = "block-matching",
      .differs =
          "the edge repeats beyond the border, and fractions of a pixel are fitted by axis" },
    { "RunUntilFinished", run_until_finished, 1, 1, .nodes = "frame" },
    { "FramerateSynchronizer", fpl_pass, 1, VF_MAX_INPUTS, .note = "streams go frame for frame" },
    { "StartTimer", fpl_pass, 1, 1, .note = "see `--profile`" },
    { "StopTimer", fpl_pass, 1, 1, .note = "see `--profile`" },
    { "UltrasoundImageEnhancement", enhance, 1, 1, "reject=40", .nodes = "math merge" },
    { "EnvelopeAndLogCompressor", compress, 1, 1, .nodes = "log-compress" },
    { 0 },
};
