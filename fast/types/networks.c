/* Neural networks. A tensor is a float image whose components are its channels. */
#include "fast/object.h"

#include <string.h>

#define NETWORK                                                                                    \
    "model! inference-engine scale-factor=1 signed-input-normalization=false "                     \
    "preserve-aspect=false input-nodes output-nodes output-names dimension-ordering"

static double scale_of(fpl_object *o)
{
    return fpl_real(o, "scale-factor", -FLT_MAX, FLT_MAX);
}

static bool is_signed(fpl_object *o)
{
    return fpl_bool(o, "signed-input-normalization");
}

/* An item is `name` or `name:d1,d2,...`. TensorFlow's `name:0` is all name. */
static const char *split_shape(char *item)
{
    char *colon = strrchr(item, ':');
    if (!colon || g_str_equal(colon, ":0"))
        return "";
    *colon = '\0';
    return colon + 1;
}

/* The channels are the shorter end of a shape, whose other sizes run from z to x. */
static vf_numbers size_in(const char *shape)
{
    g_auto(GStrv) sizes = g_strsplit(shape, ",", -1);
    int count = (int)g_strv_length(sizes);
    vf_numbers size = { 0 };
    if (count < 3 || count > 4)
        return size;
    int first = g_ascii_strtod(sizes[0], NULL) < g_ascii_strtod(sizes[count - 1], NULL);
    for (int i = count - 2; i >= 0; i--) {
        size.value[size.count] = g_ascii_strtod(sizes[first + i], NULL);
        if (size.value[size.count++] < 1)
            return (vf_numbers){ 0 };
    }
    return size;
}

static const char *resample_as_float(fpl_object *o, const char *image)
{
    return fpl_node(o, "resample %s interpolation=linear",
                    fpl_node(o, "cast %s type=float32", image));
}

/* With its aspect preserved, a picture fills the width, and its bottom is padded or cut. */
static const char *fit_to_size(fpl_object *o, const vf_numbers *size)
{
    bool keeps_aspect = size->count == 2 && fpl_bool(o, "preserve-aspect");
    const vf_shape *shape = keeps_aspect ? fpl_shape(o, o->in[0].node) : NULL;
    if (keeps_aspect && !shape)
        return o->in[0].node;
    vf_numbers scaled = *size;
    if (shape)
        scaled.value[1] = fmax(
            round(size->value[0] * (double)shape->grid.size[1] / (double)shape->grid.size[0]), 1);
    resample_as_float(o, o->in[0].node);
    fpl_list_key(o, "size", &scaled);
    if (scaled.value[1] < size->value[1])
        fpl_node(o, "pad %s after=0vox,%gvox outside=0", o->out.node,
                 size->value[1] - scaled.value[1]);
    if (scaled.value[1] > size->value[1])
        fpl_node(o, "crop %s start=0,0 size=%g,%g", o->out.node, size->value[0], size->value[1]);
    return o->out.node;
}

/* FAST stretches each input, wherever it lies. What comes from a slide lies over it already. */
static const char *fit_to_first(fpl_object *o, const char *image)
{
    const char *first = o->in[0].node;
    const vf_shape *shape = o->in[0].from_slide ? NULL : fpl_shape(o, first);
    const char *resampled = resample_as_float(o, image);
    if (!shape) {
        fpl_words(o, "%s", first);
        return resampled;
    }
    const int64_t *size = shape->grid.size;
    fpl_list_key(o, "size",
                 &(vf_numbers){ 3, { (double)size[0], (double)size[1], (double)size[2] } });
    return fpl_node(o, "place %s %s", resampled, first);
}

/* Gives the inputs one grid, of the size that the file states if it does. Returns their names. */
static const char *prepare_inputs(fpl_object *o)
{
    g_auto(GStrv) items = fpl_texts(o, "input-nodes");
    vf_numbers size = items[0] ? size_in(split_shape(items[0])) : (vf_numbers){ 0 };
    for (int i = 0; items[i] && items[i + 1]; i++)
        split_shape(items[i + 1]);
    if (size.count)
        o->in[0].node = fit_to_size(o, &size);
    for (int port = 1; port < o->input_count; port++)
        o->in[port].node = fit_to_first(o, o->in[port].node);
    g_autofree char *names = g_strjoinv(",", items);
    return fpl_format(o, "%s", names);
}

static void add_model_keys(fpl_object *o, const char *inputs, int port)
{
    vf_token model = fpl_path(o, "model");
    if (fpl_path_ends(o, &model, VF_WORDS(".pb", ".xml", ".uff")))
        fpl_fail(o, "model", "only ONNX models are supported; convert this one");
    fpl_path_key(o, "model", model);
    fpl_words(o, "fit=%s", fpl_bool(o, "preserve-aspect") ? "width" : "resize");
    if (*inputs)
        fpl_words(o, "inputs=%s", inputs);
    g_auto(GStrv) outputs =
        fpl_texts(o, fpl_is_set(o, "output-names") ? "output-names" : "output-nodes");
    if (port < (int)g_strv_length(outputs)) {
        split_shape(outputs[port]);
        fpl_words(o, "output=%s", outputs[port]);
    } else if (port) {
        fpl_words(o, "output=%d", port);
    }
}

static void add_inputs(fpl_object *o, const char *inputs, int port)
{
    for (int input = 0; input < o->input_count; input++)
        fpl_words(o, "%s", o->in[input].node);
    add_model_keys(o, inputs, port);
    fpl_words(o, "scale=%g", scale_of(o) * (is_signed(o) ? 2 : 1));
    if (is_signed(o))
        fpl_words(o, "offset=-1");
}

static void infer(fpl_object *o)
{
    const char *inputs = prepare_inputs(o);
    for (int port = o->output_count; port-- > 0;) {
        fpl_node(o, "infer grid=model");
        add_inputs(o, inputs, port);
        o->out.is_tensor = true;
        o->ports[port] = o->out;
    }
}

static void to_labels(fpl_object *o)
{
    o->out.is_tensor = false;
    fpl_node(o, "argmax %s threshold=%g ties=last", o->out.node,
             (double)(float)fpl_real(o, "threshold", -FLT_MAX, FLT_MAX));
}

static void segment(fpl_object *o)
{
    const char *original = o->in[0].node;
    vf_numbers ignored = fpl_integers(o, "ignore-channels");
    o->output_count = 1;
    infer(o);
    if (fpl_bool(o, "heatmap-output"))
        return;
    if (ignored.value[0] >= 0)
        fpl_list_key(o, "ignore", &ignored);
    to_labels(o);
    if (fpl_bool(o, "resize-to-original-size"))
        fpl_node(o, "resample %s %s interpolation=nearest", o->out.node, original);
}

static void classify(fpl_object *o)
{
    const char *inputs = prepare_inputs(o);
    g_auto(GStrv) labels = fpl_texts(o, "labels");
    for (char **label = labels; *label; label++)
        g_strdelimit(*label, ",", ';');
    g_autofree char *names = g_strjoinv(",", labels);
    fpl_node(o, "classify names=%s", names);
    add_inputs(o, inputs, 0);
    o->out.kind = VF_TABLE;
}

static void keep_channels(fpl_object *o)
{
    vf_numbers channels = fpl_integers(o, "channels");
    if (channels.value[0] < 0)
        return;
    fpl_node(o, "split %s", o->out.node);
    fpl_list_key(o, "component", &channels);
}

static void transform_image(fpl_object *o)
{
    const char *original = o->in[0].node, *inputs = prepare_inputs(o);
    const vf_shape *shape = fpl_shape(o, original);
    const char *type = vf_type_names[shape ? shape->type : VF_U8];
    fpl_node(o, "math %s expr=%s scale=%g", o->in[0].node, is_signed(o) ? "2*a*scale-1" : "a*scale",
             scale_of(o));
    for (int left = fpl_integer(o, "iterations", 1, 100); left > 0; left--) {
        const char *before = o->out.node;
        fpl_node(o, "infer %s grid=model", before);
        add_model_keys(o, inputs, 0);
        keep_channels(o);
        const char *after = o->out.node;
        if (fpl_bool(o, "residual-network"))
            fpl_node(o, "math %s %s expr=a+b", after,
                     fpl_node(o, "resample %s %s interpolation=linear", before, after));
        fpl_node(o, "clamp %s min=0 max=1", o->out.node);
    }
    if (fpl_bool(o, "resize-output"))
        fpl_node(o, "resample %s %s interpolation=linear", o->out.node, original);
    if (fpl_bool(o, "cast-output"))
        fpl_node(o, "math %s expr=a/scale scale=%g type=%s", o->out.node, scale_of(o), type);
}

const fpl_type fpl_network_types[] = {
    { "NeuralNetwork", infer, 1, VF_MAX_INPUTS, NETWORK, .nodes = "infer" },
    { "SegmentationNetwork", segment, 1, VF_MAX_INPUTS,
      NETWORK " threshold=0.5 heatmap-output=false resize-to-original-size=false "
              "ignore-channels=-1",
      .nodes = "infer argmax" },
    { "ImageClassificationNetwork", classify, 1, 1, NETWORK " labels!", .nodes = "classify",
      .note = "gives a table" },
    { "ImageToImageNetwork", transform_image, 1, 1,
      NETWORK " iterations=1 residual-network=true cast-output=true resize-output=false channels=0",
      .nodes = "infer math" },
    { "TensorToSegmentation", to_labels, 1, 1, "threshold=0.5", .nodes = "argmax" },
    { "TensorToImage", keep_channels, 1, 1, "channels=-1", .nodes = "split" },
    { "ClassificationToText", fpl_pass, 1, 1, "average_size=100",
      .differs = "it gives each frame's table of scores, without averaging" },
    { 0 },
};
