/* What `infer` and `classify` share with the module that does their work. */
#ifndef VF_FILTERS_NETWORK_H
#define VF_FILTERS_NETWORK_H

#include "filters/skeletons/common.h"

enum vf_fit { VF_FIT_EXACT, VF_FIT_SLIDE, VF_FIT_RESIZE, VF_FIT_PAD, VF_FIT_WIDTH };
enum vf_blend { VF_BLEND_GAUSSIAN, VF_BLEND_MEAN, VF_BLEND_NEAREST };
enum vf_result { VF_RESULT_RAW, VF_RESULT_SOFTMAX, VF_RESULT_SIGMOID, VF_RESULT_ARGMAX };
enum vf_result_grid { VF_GRID_OF_INPUT, VF_GRID_OF_MODEL };
enum vf_provider { VF_PROVIDER_AUTO, VF_PROVIDER_CPU, VF_PROVIDER_GPU };

typedef struct vf_network_args {
    const char *model, *layout, *output_layout, *inputs, *output, *names;
    vf_numbers window, scale, offset, ignore;
    int64_t multiple, batch;
    double overlap, outside, threshold;
    enum vf_fit fit;
    enum vf_blend blend;
    enum vf_result result;
    enum vf_result_grid grid;
    enum vf_provider provider;
} vf_network_args;

// clang-format off
#define VF_NETWORK_PARAMS                                                                          \
    { VF_PARAM(PATH, vf_network_args, model), .required = true, .help = "An ONNX file" },          \
    { VF_PARAM(TEXT, vf_network_args, layout),                                                     \
      .help = "The axes of the model's input, such as nczyx, nyxc or ncxyz; by default x is the "  \
              "last in space, and the model shows where the channels are" },                       \
    { VF_PARAM(TEXT, vf_network_args, output_layout),                                              \
      .help = "The axes of its output, if they are in another order" },                            \
    { VF_PARAM(CHOICE, vf_network_args, fit), .def = "exact",                                      \
      .choices = VF_WORDS("exact", "slide", "resize", "pad", "width"),                             \
      .help = "For a model of a fixed size: refuse another, slide a window of that size, stretch " \
              "to it, pad to it, or scale evenly to its width and pad or cut the rest" },          \
    { VF_PARAM(INTEGERS, vf_network_args, window), .min = 1, .max = 65536,                         \
      .help = "Slide a window of so many voxels, one value or x,y or x,y,z" },                     \
    { VF_PARAM(REAL, vf_network_args, overlap), .def = "0.5", .min = 0, .max = 0.9,                \
      .help = "The share of a window that the next one covers too" },                              \
    { VF_PARAM(INTEGER, vf_network_args, multiple), .def = "1", .min = 1, .max = 4096,             \
      .help = "Pad the sizes that the model leaves free to a multiple of this" },                  \
    { VF_PARAM(REAL, vf_network_args, outside), .def = "0",                                        \
      .help = "The value to pad with, before scale and offset" },                                  \
    { VF_PARAM(REALS, vf_network_args, scale), .def = "1",                                         \
      .help = "The model gets value * scale + offset; one value, or one per component" },          \
    { VF_PARAM(REALS, vf_network_args, offset), .def = "0", .help = "See scale" },                 \
    { VF_PARAM(TEXT, vf_network_args, inputs),                                                     \
      .help = "The model's inputs that the images go to, by name; by default in its own order" },  \
    { VF_PARAM(TEXT, vf_network_args, output),                                                     \
      .help = "The model's output, by name or counted from 0; by default the first" },             \
    { VF_PARAM(INTEGERS, vf_network_args, ignore), .min = 0, .max = VF_MAX_COMPONENTS - 1,         \
      .help = "Output channels to leave out, from 0; the others are numbered anew" },              \
    { VF_PARAM(INTEGER, vf_network_args, batch), .min = 1, .max = 4096,                            \
      .help = "Windows or slices in one call of the model; by default what suits the provider" },  \
    { VF_PARAM(CHOICE, vf_network_args, provider), .def = "auto",                                  \
      .choices = VF_WORDS("auto", "cpu", "gpu"),                                                   \
      .help = "Where the model runs; auto is a GPU if ONNX Runtime can use one" }
// clang-format on

#define VF_NETWORK_INPUTS                                                                          \
    VF_PORTS({ "in", VF_IMAGE, "An image for each input of the model; components are channels",    \
               .repeats = true, .by_region = true })

/* What the module does for one of the two filters. */
typedef struct vf_network_work {
    vf_status (*plan)(vf_plan *plan, const vf_network_args *args);
    vf_status (*run)(vf_job *job, const vf_network_args *args);
    /* After `plan`: the files that hold the model's weights. The caller owns them. */
    GPtrArray *(*weight_paths)(const vf_plan *plan, const vf_network_args *args);
    vf_columns_fn *columns; /* NULL unless it gives a table */
} vf_network_work;

vf_status vf_network_check(vf_plan *plan, const void *args);

/* `work` is the name of a vf_network_work. They fail with what to install if there is no module. */
vf_status vf_network_plan(const char *work, vf_plan *plan, const void *args);
vf_status vf_network_run(const char *work, vf_job *job, const void *args);

#endif
