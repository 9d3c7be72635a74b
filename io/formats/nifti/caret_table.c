#include "io/formats/nifti/caret_table.h"

#include "core/base/text.h"
#include "io/labels/label_list.h"

#include <inttypes.h>

enum { DEEPEST_ELEMENT = 32 };

#define CHANNELS VF_WORDS("Red", "Green", "Blue")

typedef struct parser {
    vf_label_list list; /* of the table at hand */
    vf_label label;
    GString *name; /* NULL outside a label */
    vf_label_set *first;
    int depth;
    vf_error *fault;
} parser;

static vf_status take_attribute(parser *p, const char *name, const char *text)
{
    if (g_str_equal(name, "Key") || g_str_equal(name, "Index"))
        return vf_parse_label_value(text, &p->label.value, &p->fault);
    for (int channel = 0; channel < 3; channel++) {
        if (g_str_equal(name, CHANNELS[channel])) {
            p->label.colour[channel] = vf_colour_channel(g_ascii_strtod(text, NULL), 1);
            p->label.has_colour = true;
            return VF_OK;
        }
    }
    return vf_label_set_field(&p->list, &p->label, name, text, &p->fault);
}

static void stop_at_fault(const parser *p, GError **error)
{
    if (p->fault)
        g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                            vf_error_message(p->fault));
}

static void on_start(GMarkupParseContext *context G_GNUC_UNUSED, const char *element,
                     const char **names, const char **texts, void *user, GError **error)
{
    parser *p = user;
    if (++p->depth > DEEPEST_ELEMENT || p->name) {
        vf_fail(&p->fault, VF_EFORMAT, "the element '%.40s' is out of place", element);
    } else if (g_str_equal(element, "Label")) {
        p->label = (vf_label){ 0 };
        p->name = g_string_new(NULL);
        for (size_t i = 0; names[i] && !p->fault; i++)
            take_attribute(p, names[i], texts[i]);
    }
    stop_at_fault(p, error);
}

static void on_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize length,
                    void *user, GError **error G_GNUC_UNUSED)
{
    parser *p = user;
    if (p->name)
        g_string_append_len(p->name, text, (gssize)length);
}

/* Each frame may have a table, but an image has one set. */
static vf_status end_table(parser *p)
{
    VF_AUTO(vf_label_set) set = NULL;
    VF_TRY(vf_label_list_finish(&p->list, &set, &p->fault));
    vf_label_list_clear(&p->list);
    if (!p->first)
        p->first = VF_MOVE(set);
    else if (!vf_label_set_equals(p->first, set))
        return vf_fail(&p->fault, VF_EFORMAT, "the frames have different label tables");
    return VF_OK;
}

static void on_end(GMarkupParseContext *context G_GNUC_UNUSED, const char *element, void *user,
                   GError **error)
{
    parser *p = user;
    p->depth--;
    if (p->name) {
        g_autofree char *name = g_string_free(g_steal_pointer(&p->name), FALSE);
        p->label.name = vf_label_list_keep(&p->list, g_strstrip(name));
        vf_label_drop_made_up_name(&p->label);
        vf_label_list_add(&p->list, &p->label, &p->fault);
    } else if (g_str_equal(element, "LabelTable")) {
        end_table(p);
    }
    stop_at_fault(p, error);
}

static void clear_parser(parser *p)
{
    vf_label_list_clear(&p->list);
    if (p->name)
        g_string_free(p->name, TRUE);
    vf_label_set_unref(p->first);
    vf_error_free(p->fault);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(parser, clear_parser)

vf_status vf_caret_table_parse(const char *xml, vf_label_set **out, vf_error **err)
{
    static const GMarkupParser handlers = { on_start, on_end, on_text };
    g_auto(parser) p = { 0 };
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&handlers, G_MARKUP_TREAT_CDATA_AS_TEXT, &p, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_markup_parse_context_parse(context, xml, -1, &error) ||
        !g_markup_parse_context_end_parse(context, &error))
        return vf_fail(err, VF_EFORMAT, "in its label table, %.200s", error->message);
    if (p.first)
        *out = VF_MOVE(p.first);
    return VF_OK;
}

static void append_escaped(GString *xml, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(xml, escaped);
}

/* The format has no place for codes. Other programs pass over the attributes that hold them. */
static void append_label(GString *xml, const vf_label *label)
{
    g_string_append_printf(xml, "<Label Key=\"%" PRId64 "\"", label->value);
    for (int channel = 0; channel < 3 && label->has_colour; channel++)
        g_string_append_printf(xml, " %s=\"%s\"", CHANNELS[channel],
                               vf_number_text(label->colour[channel] / 255.0).text);
    g_string_append(xml, label->has_colour ? " Alpha=\"1\"" : "");
    json_auto_t *details = vf_label_details(label);
    const char *key;
    json_t *value;
    json_object_foreach(details, key, value) {
        g_string_append_printf(xml, " %s=\"", key);
        append_escaped(xml, json_string_value(value));
        g_string_append_c(xml, '"');
    }
    g_autofree char *name = vf_label_stored_name(label);
    append_escaped(g_string_append_c(xml, '>'), name);
    g_string_append(xml, "</Label>\n");
}

char *vf_caret_table_text(const vf_label_set *set)
{
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" VF_CARET_ROOT
                                "><VolumeInformation Index=\"0\"><LabelTable>\n");
    const vf_label *label;
    for (size_t i = 0; (label = vf_label_set_at(set, i)); i++)
        append_label(xml, label);
    g_string_append(
        xml, "</LabelTable><VolumeType>Label</VolumeType></VolumeInformation></CaretExtension>\n");
    return g_string_free(xml, FALSE);
}
