#include "io/formats/dicom/series/images.h"

#include "core/base/text.h"
#include "io/formats/dicom/dataset/ordering.h"
#include "io/formats/dicom/series/mixing.h"
#include "io/formats/dicom/series/positions.h"
#include "io/formats/dicom/series/traces.h"

#include <string.h>

/* Echo times that differ by less than this part are one. */
static const double ECHO_SLACK = 0.01;

/* A series with more planes than this, such as a turning projection, holds no stacks. */
enum { MOST_GRIDS = 16 };

/* From the outermost in. */
typedef enum attribute {
    MAP,
    CINE,
    NUMBER,
    GRID,
    COIL,
    COMPONENT,
    ECHO_TIME,
    ECHO,
    ACQUISITION
} attribute;

static double value_of(const dicom_slice *slice, attribute which)
{
    const double values[] = {
        [CINE] = slice->instance->number,
        [NUMBER] = slice->instance->label.number,
        [GRID] = -fabs(slice->axes[2].z) - fabs(slice->axes[2].y) / 2 -
                 slice->columns, /* any fixed order */
        [COMPONENT] = slice->coordinates.component,
        [ECHO_TIME] = slice->acquisition.values[DICOM_ECHO_TIME],
        [ECHO] = slice->coordinates.echo,
        [ACQUISITION] = slice->acquisition.number,
    };
    return isnan(values[which]) ? 0 : values[which];
}

static int by_attribute(const void *a, const void *b, void *data)
{
    const dicom_slice *left = *(dicom_slice *const *)a, *right = *(dicom_slice *const *)b;
    const attribute which = *(attribute *)data;
    if (which == MAP)
        return strcmp(left->coordinates.map, right->coordinates.map);
    if (which == COIL)
        return strcmp(left->coordinates.coil, right->coordinates.coil);
    const int order = dicom_compare(value_of(left, which), value_of(right, which));
    return order == 0 && which == CINE ? strcmp(left->instance->path, right->instance->path)
                                       : order;
}

static bool differ(dicom_slice *before, dicom_slice *after, attribute which)
{
    if (which == ECHO_TIME)
        return value_of(after, which) - value_of(before, which) >
               ECHO_SLACK * fabs(value_of(before, which));
    return by_attribute(&before, &after, &which) != 0;
}

static GPtrArray *new_groups(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

/* An array of slices for each value of the attribute, in rising order. */
static GPtrArray *group_by(GPtrArray *slices, attribute which)
{
    g_ptr_array_sort_with_data(slices, by_attribute, &which);
    GPtrArray *groups = new_groups();
    for (guint i = 0; i < slices->len; i++) {
        if (i == 0 || differ(slices->pdata[i - 1], slices->pdata[i], which))
            g_ptr_array_add(groups, g_ptr_array_new());
        g_ptr_array_add(groups->pdata[groups->len - 1], slices->pdata[i]);
    }
    return groups;
}

/* An array of slices for each plane, size and spacing; or NULL if there are too many. */
static GPtrArray *group_by_grid(GPtrArray *slices)
{
    g_ptr_array_sort_with_data(slices, by_attribute, &(attribute){ GRID });
    g_autoptr(GPtrArray) groups = new_groups();
    for (guint i = 0; i < slices->len; i++) {
        guint at = 0;
        while (at < groups->len &&
               dicom_grid_difference(((GPtrArray *)groups->pdata[at])->pdata[0], slices->pdata[i]))
            at++;
        if (at == MOST_GRIDS)
            return NULL;
        if (at == groups->len)
            g_ptr_array_add(groups, g_ptr_array_new());
        g_ptr_array_add(groups->pdata[at], slices->pdata[i]);
    }
    return g_steal_pointer(&groups);
}

static size_t count_covering(const GPtrArray *groups, size_t positions)
{
    size_t count = 0;
    for (guint i = 0; i < groups->len; i++)
        count += dicom_count_positions(groups->pdata[i]) == positions;
    return count;
}

/* A scanner may also switch coils along the body, and then none of them sees all positions. */
static GPtrArray *group_by_coil(GPtrArray *slices)
{
    g_autoptr(GPtrArray) coils = group_by(slices, COIL);
    if (coils->len == 1 || count_covering(coils, dicom_count_positions(slices)) < coils->len)
        return NULL;
    return g_steal_pointer(&coils);
}

/* Joins acquisitions that continue one another, as the steps of a CT table do. */
static GPtrArray *join_into_passes(const GPtrArray *acquisitions)
{
    GPtrArray *passes = new_groups();
    const dicom_slice *lowest = NULL, *highest = NULL;
    for (guint i = 0; i < acquisitions->len; i++) {
        GPtrArray *slices = acquisitions->pdata[i];
        dicom_sort_by_position(slices);
        const dicom_slice *low = slices->pdata[0], *high = slices->pdata[slices->len - 1];
        const bool above = i > 0 && dicom_lies_beyond(low, highest);
        const bool below = i > 0 && dicom_lies_beyond(lowest, high);
        if (!above && !below)
            g_ptr_array_add(passes, g_ptr_array_new());
        lowest = above ? lowest : low;
        highest = below ? highest : high;
        g_ptr_array_extend(passes->pdata[passes->len - 1], slices, NULL, NULL);
    }
    return passes;
}

/* Whether all positions repeat equally, and no acquisitions take turns along them. */
static bool is_one_stack(GPtrArray *slices)
{
    dicom_sort_by_position(slices);
    const size_t volumes = dicom_count_repeats(slices, 0);
    for (size_t start = 0; start < slices->len; start += volumes)
        if (dicom_count_repeats(slices, start) != volumes)
            return false;
    return volumes > 1 || !dicom_take_turns(slices->pdata, slices->len);
}

/*
 * The passes of a scan that is no one stack, or NULL. Beside whole volumes, a part of one has lost
 * slices. But two phases of a CT may well cover different lengths.
 */
static GPtrArray *find_passes(GPtrArray *slices)
{
    if (is_one_stack(slices))
        return NULL;
    g_autoptr(GPtrArray) acquisitions = group_by(slices, ACQUISITION);
    g_autoptr(GPtrArray) passes = join_into_passes(acquisitions);
    const dicom_slice *first = slices->pdata[0];
    const size_t most_whole = g_str_equal(first->instance->label.modality, "CT") ? 1 : 0;
    if (count_covering(passes, dicom_count_positions(slices)) > most_whole)
        return NULL;
    return g_steal_pointer(&passes);
}

static bool holds_a_cine(const GPtrArray *slices)
{
    for (guint i = 0; i < slices->len; i++)
        if (((dicom_slice *)slices->pdata[i])->instance->pace.is_cine)
            return true;
    return false;
}

/* The groups that the attribute makes, or NULL if it does not apply to such slices. */
static GPtrArray *find_groups(GPtrArray *slices, attribute which)
{
    if (which == MAP)
        return group_by(slices, which);
    if (which == CINE)
        return holds_a_cine(slices) ? group_by(slices, which) : NULL;
    for (guint i = 0; i < slices->len; i++)
        if (!((dicom_slice *)slices->pdata[i])->placed)
            return NULL;
    /* An anonymizer may give two series one UID. Their numbers matter where they overlap. */
    if (which == NUMBER && dicom_count_positions(slices) == slices->len)
        return NULL;
    if (which == GRID)
        return group_by_grid(slices);
    if (which == COIL)
        return group_by_coil(slices);
    return which == ACQUISITION ? find_passes(slices) : group_by(slices, which);
}

static char *name_of(const dicom_slice *slice, attribute which, guint index)
{
    switch (which) {
    case MAP:
        return g_strdup(*slice->coordinates.map ? slice->coordinates.map : "acquired");
    case CINE:
        return vf_format("%s %u", slice->instance->pace.is_cine ? "cine" : "picture", index + 1);
    case NUMBER:
        return vf_format("series %.0f", value_of(slice, which));
    case GRID:
        return vf_format("stack %u", index + 1);
    case COIL:
        return vf_format("coil %s", slice->coordinates.coil);
    case COMPONENT:
        return g_strdup(dicom_component_name(slice->coordinates.component));
    case ECHO_TIME:
    case ECHO:
        return vf_format("echo %u", index + 1);
    case ACQUISITION:
        break;
    }
    return vf_format("acquisition %u", index + 1);
}

static void add_image(GPtrArray *images, dicom_image image)
{
    static const char *const by_products[] = { "trace", "adc", "eadc", "fa", "projection-image",
                                               NULL };
    const dicom_slice *first = image.slices->pdata[0];
    image.is_by_product = g_strv_contains(by_products, first->coordinates.map);
    image.slices = g_ptr_array_ref(image.slices);
    image.name = g_strdup(image.name);
    g_ptr_array_add(images, g_memdup2(&image, sizeof image));
}

static void divide(dicom_image whole, attribute which, GPtrArray *images)
{
    g_autoptr(GPtrArray) groups = which <= ACQUISITION ? find_groups(whole.slices, which) : NULL;
    if (!groups || groups->len == 1) {
        if (which < ACQUISITION)
            divide(whole, which + 1, images);
        else
            add_image(images, whole);
        return;
    }
    const size_t positions = dicom_count_positions(whole.slices);
    const size_t covering = count_covering(groups, positions);
    const bool may_be_axis = which >= COIL && which <= ECHO;
    if (may_be_axis && covering == groups->len && whole.slices->len == covering * positions) {
        add_image(images, whole);
        return;
    }
    for (guint i = 0; i < groups->len; i++) {
        GPtrArray *slices = groups->pdata[i];
        g_autofree char *own = name_of(slices->pdata[0], which, i);
        g_autofree char *name = g_strconcat(whole.name, *whole.name ? ", " : "", own, NULL);
        const bool is_short =
            may_be_axis && covering > 0 && dicom_count_positions(slices) < positions;
        divide((dicom_image){ slices, name, whole.lacks_slices || is_short }, which + 1, images);
    }
}

static void free_image(void *data)
{
    dicom_image *image = data;
    g_ptr_array_unref(image->slices);
    g_free(image->name);
    g_free(image);
}

GPtrArray *dicom_images_find(GPtrArray *slices)
{
    dicom_mark_traces(slices);
    GPtrArray *images = g_ptr_array_new_with_free_func(free_image);
    divide((dicom_image){ .slices = slices, .name = "" }, MAP, images);
    return images;
}

const dicom_image *dicom_images_main(const GPtrArray *images)
{
    const dicom_image *found = NULL;
    for (guint i = 0; i < images->len; i++) {
        const dicom_image *image = images->pdata[i];
        if (image->is_by_product && images->len > 1)
            continue;
        if (found)
            return NULL;
        found = image;
    }
    return found;
}
