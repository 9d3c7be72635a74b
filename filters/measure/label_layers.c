#include "filters/measure/label_layers.h"

#include "core/private/callee.h"
#include "filters/measure/label_places.h"

#include <stdlib.h>

static vf_status add_layer(vf_job *job, vf_image *labels, int layer, vf_label_layers *layers)
{
    vf_label_index *index = &layers->indices[layer];
    vf_image **image = &layers->images[layer];
    const vf_label_place *places = NULL;
    *image = labels;
    if (layers->count > 1)
        VF_TRY(vf_job_call_once(job, VF_BUILTIN(split), VF_IMAGES(labels),
                                VF_SETTINGS({ "component", .number = layer }), image));
    VF_TRY(vf_index_labels(job, *image, index));
    VF_TRY(vf_locate_labels(job, index, vf_image_shape(labels)->grid.size, &places));
    for (int64_t slot = 0; slot < index->slots; slot++) {
        vf_found_label found = { vf_label_of_slot(index, slot), layer };
        if (places[slot].count > 0)
            g_array_append_val(layers->found, found);
    }
    return VF_OK;
}

vf_status vf_split_layers(vf_job *job, vf_image *labels, vf_label_layers *out)
{
    int count = vf_image_shape(labels)->components;
    *out = (vf_label_layers){ count, g_new0(vf_image *, count), g_new0(vf_label_index, count),
                              g_array_new(TRUE, FALSE, sizeof(vf_found_label)) };
    for (int layer = 0; layer < count; layer++)
        VF_TRY(add_layer(job, labels, layer, out));
    g_array_sort(out->found, vf_compare_doubles);
    for (guint i = 1; i < out->found->len; i++) {
        const vf_found_label *label = &g_array_index(out->found, vf_found_label, i);
        if (label[-1].value == label->value)
            return vf_fail(vf_job_error(job), VF_EDATA,
                           "label %.17g lies in layers %d and %d, so it stands for two segments; "
                           "take one layer with `split`",
                           label->value, label[-1].layer, label->layer);
    }
    return VF_OK;
}

int vf_layer_of_label(const vf_label_layers *layers, double value)
{
    const vf_found_label *found =
        bsearch(&value, layers->found->data, layers->found->len, sizeof *found, vf_compare_doubles);
    return found ? found->layer : -1;
}

void vf_label_layers_clear(vf_label_layers *layers)
{
    g_free((void *)layers->images);
    g_free(layers->indices);
    g_clear_pointer(&layers->found, g_array_unref);
}
