#include "io/formats/dicom/objects/planes.h"

#include <string.h>
#include <voxflow/space.h>

/* Three words and the numbers below; x, y and z of each plane; a UID and a frame for each. */
#define SCAN_KEY VF_PRIVATE_KEY_PREFIX "dicom_scan"
#define POSITIONS_KEY VF_PRIVATE_KEY_PREFIX "dicom_positions"
#define IMAGES_KEY VF_PRIVATE_KEY_PREFIX "dicom_images"

enum { SERIES, SOP_CLASS, SPACE, ROW_AXIS, COLUMN_AXIS = 6, SPACING = 9, SIZE = 12, FLAGS = 15 };
enum { SCAN_WORDS = 17 };

/* A point lies in a plane within this part of the step. Some writers round to 0.1 mm. */
static const double HEIGHT_SLACK = 0.2;

static void append_word(GString *text, const char *word)
{
    for (const char *c = word ? word : ""; *c; c++)
        if (g_ascii_isgraph(*c))
            g_string_append_c(text, *c);
    g_string_append_c(text, ' ');
}

static void append_numbers(GString *text, const double *numbers, size_t count)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < count; i++)
        append_word(text, g_ascii_dtostr(digits, sizeof digits, numbers[i]));
}

static void append_vector(GString *text, vec3 v)
{
    append_numbers(text, (double[]){ v.x, v.y, v.z }, 3);
}

void dicom_planes_store_images(dicom_slice *const *slices, size_t count, json_t *metadata)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        const dicom_instance *instance = slices[i]->instance;
        append_word(text, instance->uid);
        g_string_append_printf(text, "%d ", instance->layout.frames > 1 ? slices[i]->frame + 1 : 0);
    }
    json_object_set_new(metadata, IMAGES_KEY, json_string(text->str));
}

void dicom_planes_store(dicom_item *dataset, dicom_slice *const *slices, const vf_grid *grid,
                        size_t count, dicom_fit fit, json_t *metadata)
{
    const dicom_slice *first = slices[0];
    g_autoptr(GString) scan = g_string_new(NULL), positions = g_string_new(NULL);
    static const dicom_tag uids[] = { TAG_SERIES_INSTANCE_UID, TAG_SOP_CLASS_UID,
                                      TAG_FRAME_OF_REFERENCE_UID };
    for (size_t i = 0; i < G_N_ELEMENTS(uids); i++) {
        g_autofree char *uid = dicom_text(dataset, uids[i]);
        append_word(scan, uid);
    }
    append_vector(scan, first->axes[0]);
    append_vector(scan, first->axes[1]);
    append_numbers(scan,
                   (double[]){ first->spacing[0], first->spacing[1], grid->spacing[2],
                               first->columns, first->rows, (double)count, first->placed, fit },
                   SCAN_WORDS - SPACING);
    for (size_t i = 0; i < count; i++)
        append_vector(positions, first->placed ? slices[i]->position
                                               : vec3_move(first->position, first->axes[2],
                                                           (double)i * grid->spacing[2]));
    json_object_set_new(metadata, SCAN_KEY, json_string(scan->str));
    json_object_set_new(metadata, POSITIONS_KEY, json_string(positions->str));
    dicom_planes_store_images(slices, count, metadata);
}

static double number_at(char *const *words)
{
    return g_ascii_strtod(*words, NULL);
}

static vec3 vector_at(char *const *words)
{
    return (vec3){ number_at(words), number_at(words + 1), number_at(words + 2) };
}

static bool is_in_space(const vf_image *image, const char *frame_of_reference)
{
    g_autoptr(GString) stated = g_string_new(NULL);
    const vf_space space = vf_image_space(image);
    g_autofree char *plain = g_uri_unescape_string(space.frame_of_reference, NULL);
    append_word(stated, plain);
    return g_str_equal(g_strchomp(stated->str), frame_of_reference);
}

dicom_planes *dicom_planes_of(const vf_image *image)
{
    const char *scan = vf_image_meta(image, SCAN_KEY), *images = vf_image_meta(image, IMAGES_KEY);
    const char *positions = vf_image_meta(image, POSITIONS_KEY);
    if (!scan || !positions || !images)
        return NULL;
    g_autofree char *all = g_strconcat(scan, positions, images, NULL);
    g_auto(GStrv) words = g_strsplit_set(all, " ", -1);
    const size_t length = g_strv_length(words);
    const size_t count = length > SCAN_WORDS ? (length - SCAN_WORDS) / 5 : 0;
    if (count == 0 || number_at(words + SIZE + 2) != (double)count ||
        !is_in_space(image, words[SPACE]))
        return NULL;

    dicom_planes *planes = g_new(dicom_planes, 1);
    const vec3 row = vector_at(words + ROW_AXIS), column = vector_at(words + COLUMN_AXIS);
    const vec3 spacing = vector_at(words + SPACING);
    *planes = (dicom_planes){
        .series_uid = words[SERIES],
        .sop_class = words[SOP_CLASS],
        .axes = { row, column, vec3_cross(row, column) },
        .spacing = { spacing.x, spacing.y, spacing.z },
        .columns = (int)number_at(words + SIZE),
        .rows = (int)number_at(words + SIZE + 1),
        .has_uids = *words[SERIES] && *words[SOP_CLASS],
        .placed = number_at(words + FLAGS) != 0,
        .fit = (dicom_fit)g_ascii_digit_value(*words[FLAGS + 1]),
        .at = g_new(dicom_plane, count),
        .count = count,
    };
    for (size_t i = 0; i < count; i++) {
        char *const *named = words + SCAN_WORDS + 3 * count + 2 * i;
        planes->at[i] = (dicom_plane){ named[0], (int)number_at(named + 1),
                                       vector_at(words + SCAN_WORDS + 3 * i) };
        planes->has_uids &= *named[0] != '\0';
    }
    planes->words = g_steal_pointer(&words);
    return planes;
}

void dicom_planes_free(dicom_planes *planes)
{
    if (!planes)
        return;
    g_strfreev(planes->words);
    g_free(planes->at);
    g_free(planes);
}

double dicom_plane_height(const dicom_planes *planes, size_t index)
{
    return vec3_dot(planes->at[index].position, planes->axes[2]);
}

const dicom_plane *dicom_plane_through(const dicom_planes *planes, vec3 point)
{
    const double height = vec3_dot(point, planes->axes[2]);
    const double slack = HEIGHT_SLACK * planes->spacing[2];
    size_t low = 0, high = planes->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (dicom_plane_height(planes, middle) < height - slack)
            low = middle + 1;
        else
            high = middle;
    }
    return low < planes->count && dicom_plane_height(planes, low) <= height + slack
               ? &planes->at[low]
               : NULL;
}
