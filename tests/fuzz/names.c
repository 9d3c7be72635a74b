/* Tables of names, and the XML and JSON that hold names in images. What is read must come back. */
#include "io/formats/names/name_table.h"
#include "io/formats/nifti/caret_table.h"
#include "io/labels/label_json.h"
#include "tests/fuzz/support/fuzz.h"

static const vf_shape shape = { .components = 1 };
static const vf_read_request request = { .path = "fuzzed" };

static void write_and_read(const vf_label_set *set)
{
    g_autofree char *json = vf_label_set_json(set);
    g_auto(vf_source) source = { .shape.components = VF_MAX_COMPONENTS };
    vf_source_take_label_json(&source, &request, json);
    if (vf_label_set_count(source.label_set) != vf_label_set_count(set))
        g_error("labels were lost in %s", json);
    g_autofree char *xml = vf_caret_table_text(set);
    VF_AUTO(vf_label_set) again = NULL;
    vf_caret_table_parse(xml, &again, NULL);
    if (vf_label_set_count(again) != vf_label_set_count(set))
        g_error("labels were lost in %s", xml);
}

static void read_as(const char *name, const uint8_t *data, size_t size)
{
    fuzz_write_file(name, data, size);
    g_auto(vf_source) source = { .shape = shape };
    vf_error *err = NULL;
    if (fuzz_succeeded(vf_source_take_name_table(&source, name, &err), &err))
        write_and_read(source.label_set);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as("fuzzed.lut", data, size);
    read_as("fuzzed.json", data, size);

    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    VF_AUTO(vf_label_set) set = NULL;
    vf_error *err = NULL;
    if (fuzz_succeeded(vf_caret_table_parse(text, &set, &err), &err))
        write_and_read(set);
    g_auto(vf_source) source = { .shape = shape };
    vf_source_take_label_json(&source, &request, text);
    write_and_read(source.label_set);
    return 0;
}
