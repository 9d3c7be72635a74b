/* Making objects, and finding the data that an Input line names. */
#include "core/base/text.h"
#include "fast/draft.h"

fpl_object *fpl_new_object(fpl_draft *draft, const fpl_block *block, const char *attributes)
{
    fpl_object *o = g_new(fpl_object, 1);
    *o = (fpl_object){ draft, block, attributes ? attributes : "", .out.kind = VF_IMAGE };
    g_ptr_array_add(draft->all_objects, o);
    return o;
}

static fpl_data supplied_data(fpl_draft *draft, const fpl_named *supplied)
{
    g_autofree char *key = vf_format("PipelineInputData %s", supplied->name);
    fpl_object *o = g_hash_table_lookup(draft->objects, key);
    if (o)
        return o->out;
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(fpl_attribute));
    fpl_block block = { .id = supplied->name, .place = supplied->from.place, .attributes = none };
    o = fpl_new_object(draft, &block, NULL);
    fpl_read_supplied(o, (vf_token){ NULL, fpl_format(o, "${%s}", supplied->name), VF_WORD_TEMPLATE,
                                     block.place });
    g_hash_table_insert(draft->objects, (char *)fpl_format(o, "%s", key), o);
    o->block = NULL;
    return o->out;
}

fpl_data fpl_find_source(fpl_draft *draft, const fpl_input *input)
{
    const fpl_object *source = g_hash_table_lookup(draft->objects, input->source);
    FPL_FOR_EACH(fpl_named, supplied, draft->file.supplied) {
        if (g_str_equal(supplied->name, input->source) && (input->source_port < 0 || !source))
            return supplied_data(draft, supplied);
    }
    vf_kind given = source ? 0 : vf_translation_given(draft->translation, input->source);
    if (given)
        return (fpl_data){ input->source, given };
    if (!source) {
        g_autofree const char **ids =
            (const char **)g_hash_table_get_keys_as_array(draft->objects, NULL);
        g_autofree char *hint = vf_suggest(input->source, ids);
        FPL_FAIL_DRAFT(draft, &input->place, "no earlier object is called '%s'%s", input->source,
                       *hint ? hint : "; data from outside needs a PipelineInputData line");
        return (fpl_data){ "" };
    }
    fpl_data data = source->out;
    if (input->source_port > 0)
        data = input->source_port < VF_MAX_INPUTS ? source->ports[input->source_port]
                                                  : (fpl_data){ 0 };
    if (!data.node)
        FPL_FAIL_DRAFT(draft, &input->place, "'%s' has no output port %d", input->source,
                       MAX(input->source_port, 0));
    return data.node ? data : (fpl_data){ "" };
}
