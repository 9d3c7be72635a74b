#include "io/formats/dicom/series/catalogue.h"

#include "core/base/text.h"
#include "io/formats/dicom/series/stack.h"

#include <string.h>
#include <voxflow/filter.h>

static json_t *describe_size(const dicom_stack *stack)
{
    const dicom_slice *first = dicom_stack_slice(stack, 0, 0);
    json_t *size = json_pack("[iiI]", first->columns, first->rows, (json_int_t)stack->depth);
    if (stack->volumes > 1)
        json_array_append_new(size, json_integer((json_int_t)stack->volumes));
    return size;
}

void dicom_catalogue_add_problem(json_t *entry, const vf_error *problem)
{
    g_autofree char *text = g_utf8_make_valid(vf_error_message(problem), -1);
    json_object_set_new(entry, "problem", json_string(text));
}

static void add_size(json_t *entry, const char *path, const dicom_image *image)
{
    g_auto(dicom_stack) stack = { 0 };
    VF_AUTO(vf_error) problem = NULL;
    const vf_read_request lenient = { .path = path, .accepted = ~0U };
    if (dicom_stack_build(&lenient, image->slices, &stack, &problem) == VF_OK)
        json_object_set_new(entry, "size", describe_size(&stack));
    else
        dicom_catalogue_add_problem(entry, problem);
}

static json_t *describe_images(const char *path, const GPtrArray *images)
{
    json_t *entries = json_array();
    for (guint i = 0; i < images->len; i++) {
        const dicom_image *image = images->pdata[i];
        json_t *entry = json_pack("{s:I, s:s}", "image", (json_int_t)i + 1, "name", image->name);
        add_size(entry, path, image);
        json_array_append_new(entries, entry);
    }
    return entries;
}

/* A series of several images has the size of its first. */
json_t *dicom_catalogue_entry(const char *path, const dicom_series *series)
{
    const dicom_instance *first = series->instances->pdata[0];
    const dicom_label *label = &first->label;
    json_t *entry = json_pack(
        "{s:o, s:s, s:s, s:s, s:I}", "number",
        fabs(label->number) <= INT32_MAX ? json_integer((json_int_t)label->number) : json_null(),
        "description", label->description, "modality", label->modality, "uid", first->series_uid,
        "files", (json_int_t)series->instances->len);

    g_autoptr(GPtrArray) slices = g_ptr_array_new();
    VF_AUTO(vf_error) problem = NULL;
    if (dicom_series_slices(series, NULL, slices, &problem) != VF_OK) {
        dicom_catalogue_add_problem(entry, problem);
        return entry;
    }
    if (dicom_series_is_structures(series))
        return entry;
    g_autoptr(GPtrArray) images = dicom_images_find(slices);
    add_size(entry, path, images->pdata[0]);
    if (images->len > 1)
        json_object_set_new(entry, "images", describe_images(path, images));
    return entry;
}

/* A field as users see it and type it. */
static char *field_text(json_t *entry, const char *key)
{
    json_t *field = json_object_get(entry, key), *length = NULL;
    if (json_is_string(field))
        return g_strdup(json_string_value(field));
    GString *text = g_string_new("");
    if (json_is_integer(field))
        g_string_printf(text, "%" JSON_INTEGER_FORMAT, json_integer_value(field));
    size_t axis = 0;
    json_array_foreach(field, axis, length)
        g_string_append_printf(text, "%s%" JSON_INTEGER_FORMAT, axis ? "x" : "",
                               json_integer_value(length));
    return g_string_free(text, FALSE);
}

static void append_list(json_t *entries, vf_error **err)
{
    static const char row[] = "\n  %6s  %-28s  %-8s  %-16s  %s";
    vf_error_append(err, row, "number", "description", "modality", "size", "UID");
    json_t *entry = NULL;
    size_t i = 0;
    json_array_foreach(entries, i, entry) {
        g_autofree char *number = field_text(entry, "number");
        g_autofree char *description = field_text(entry, "description");
        g_autofree char *modality = field_text(entry, "modality");
        g_autofree char *size = field_text(entry, "size");
        g_autofree char *uid = field_text(entry, "uid");
        const char *lack = json_object_get(entry, "problem") ? "no volume" : "structures";
        vf_error_append(err, row, number, description, modality, *size ? size : lack, uid);
    }
}

static bool field_matches(json_t *entry, const char *key, const char *choice, bool in_part)
{
    g_autofree char *text = field_text(entry, key);
    g_autofree char *field = g_utf8_casefold(text, -1);
    g_autofree char *valid = g_utf8_make_valid(choice, -1);
    g_autofree char *wanted = g_utf8_casefold(valid, -1);
    if (strcmp(key, "size") == 0)
        g_strdelimit(wanted, ",", 'x');
    return in_part ? strstr(field, wanted) != NULL : strcmp(field, wanted) == 0;
}

/*
 * `keys` are tried in turn, and then a part of the field `wordy`. But a wrong number must not pick
 * a description that happens to contain the digit.
 */
static void find_matches(json_t *catalogue, const char *const *keys, const char *wordy,
                         const char *choice, json_t *matches, size_t *index)
{
    const size_t count = g_strv_length((char **)keys);
    double number = 0;
    size_t attempts = count + !vf_parse_number(choice, &number);
    for (size_t attempt = 0; attempt < attempts && json_array_size(matches) == 0; attempt++) {
        bool in_part = attempt == count;
        json_t *entry = NULL;
        size_t i = 0;
        json_array_foreach(catalogue, i, entry) {
            if (field_matches(entry, in_part ? wordy : keys[attempt], choice, in_part)) {
                json_array_append(matches, entry);
                *index = i;
            }
        }
    }
}

vf_status dicom_catalogue_pick(const char *path, json_t *catalogue, const char *choice,
                               size_t *index, vf_error **err)
{
    json_auto_t *matches = json_array();
    *index = 0;
    if (choice)
        find_matches(catalogue, VF_WORDS("uid", "number", "description", "modality", "size"),
                     "description", choice, matches, index);
    else
        json_array_extend(matches, catalogue);
    size_t count = json_array_size(matches);
    if (count == 1)
        return VF_OK;

    if (!choice)
        vf_fail(err, VF_EDATA, "%s holds %zu series", path, count);
    else if (count == 0)
        vf_fail(err, VF_EDATA, "%s holds no series that matches '%s'", path, choice);
    else
        vf_fail(err, VF_EDATA, "%s holds %zu series that match '%s'", path, count, choice);
    vf_error_append(err, "; choose one with series= and any of these:");
    append_list(count ? matches : catalogue, err);
    return VF_EDATA;
}

vf_status dicom_catalogue_pick_image(const char *path, json_t *series, const char *choice,
                                     size_t *index, vf_error **err)
{
    json_t *images = json_object_get(series, "images"), *entry = NULL;
    json_auto_t *matches = json_array();
    *index = 0;
    if (!images && g_strcmp0(choice, "1") == 0)
        return VF_OK;
    if (!images)
        return vf_fail(err, VF_EDATA, "%s: the series is one image, so leave out image=", path);
    if (choice)
        find_matches(images, VF_WORDS("image", "name", "size"), "name", choice, matches, index);
    if (json_array_size(matches) == 1)
        return VF_OK;

    vf_fail(err, VF_EDATA, "%s: the series holds %zu images", path, json_array_size(images));
    if (choice)
        vf_error_append(err, ", of which %zu match '%s'", json_array_size(matches), choice);
    static const char row[] = "\n  %6s  %-28s  %s";
    vf_error_append(err, "; choose one with image= and any of these:");
    vf_error_append(err, row, "image", "name", "size");
    size_t i = 0;
    json_array_foreach(images, i, entry) {
        g_autofree char *number = field_text(entry, "image");
        g_autofree char *name = field_text(entry, "name");
        g_autofree char *size = field_text(entry, "size");
        vf_error_append(err, row, number, name, *size ? size : "no volume");
    }
    return VF_EDATA;
}
