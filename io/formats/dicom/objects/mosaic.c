#include "io/formats/dicom/objects/mosaic.h"

#include "io/formats/dicom/mr/mr_tags.h"
#include "io/formats/dicom/mr/vendor.h"

#include <string.h>

enum { MOST_TILES = 1 << 14, LONGEST_SETTING = 64 };

/* The text of Siemens' protocol, which anonymizers often keep when they remove the CSA header. */
typedef struct protocol {
    const char *text;
    size_t size;
} protocol;

/* The value of a line "name = 12" or "name = 0x1". The protocol leaves out those that are 0. */
static double setting(protocol from, const char *name)
{
    const size_t length = strlen(name);
    const char *at = from.text ? memmem(from.text, from.size, name, length) : NULL;
    if (!at)
        return 0;
    const size_t left = from.size - (size_t)(at - from.text) - length;
    g_autofree char *rest = g_strndup(at + length, MIN(left, LONGEST_SETTING));
    return (double)g_ascii_strtoll(rest + strspn(rest, " \t="), NULL, 0);
}

static protocol find_protocol(dicom_item *dataset)
{
    static const dicom_private places[] = { { 0x0029, "SIEMENS CSA HEADER", 0x20 },
                                            { 0x0021, "SIEMENS MR SDS 01", 0x19 } };
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        protocol found = { 0 };
        found.text =
            (const char *)dicom_bytes(dataset, dicom_vendor_tag(dataset, places[i]), &found.size);
        if (setting(found, "sSliceArray.lSize") > 0)
            return found;
    }
    return (protocol){ 0 };
}

static double count_without_csa(dicom_item *dataset, protocol from, const dicom_slice *whole)
{
    const dicom_private in_mosaic = { 0x0019, "SIEMENS MR HEADER", 0x0A, DICOM_AS_INT16 };
    const double stated = dicom_vendor_number(dataset, in_mosaic);
    if (stated > 0)
        return stated;
    const double slices = setting(from, "sSliceArray.lSize");
    if (slices > 0 && dicom_has_value(dataset, TAG_MR_ACQUISITION_TYPE, "3D"))
        return slices * setting(from, "sKSpace.lImagesPerSlab");
    if (slices > 0)
        return slices;
    /* The read-out's length is in the first or second place, as it runs along rows or columns. */
    double matrix[2];
    if (!dicom_numbers(dataset, MR_TAG_ACQUISITION_MATRIX, matrix, 2))
        return 0;
    const double across = matrix[0] > 0 ? whole->columns / matrix[0] : whole->rows / matrix[1];
    return across == rint(across) ? across * across : 0;
}

/* Tiles run to the left, the back or the head, unless the protocol numbers them in reverse. */
static vec3 direction_without_csa(protocol from, vec3 normal)
{
    static const char *const reversals[] = { "sSliceArray.ucImageNumbSag",
                                             "sSliceArray.ucImageNumbCor",
                                             "sSliceArray.ucImageNumbTra" };
    const double parts[3] = { normal.x, normal.y, normal.z };
    int axis = 2;
    for (int other = 1; other >= 0; other--)
        axis = fabs(parts[other]) > fabs(parts[axis]) ? other : axis;
    const bool reversed = setting(from, reversals[axis]) != 0;
    return vec3_move((vec3){ 0 }, normal, (parts[axis] < 0) != reversed ? -1 : 1);
}

static int tiles_across(double count)
{
    return count >= 1 && count <= MOST_TILES ? (int)ceil(sqrt(count)) : 0;
}

vf_status dicom_mosaic_split(dicom_item *dataset, dicom_instance *instance, vf_error **err)
{
    GArray *slices = instance->slices;
    dicom_slice tile = g_array_index(slices, dicom_slice, 0);
    double count = 0, stated[3];
    vec3 direction;
    if (dicom_siemens_numbers(dataset, "NumberOfImagesInMosaic", &count, 1) &&
        dicom_siemens_numbers(dataset, "SliceNormalVector", stated, 3)) {
        direction = (vec3){ stated[0], stated[1], stated[2] };
    } else {
        const protocol from = find_protocol(dataset);
        count = count_without_csa(dataset, from, &tile);
        direction = direction_without_csa(from, tile.axes[2]);
        instance->tiles_are_guessed = !from.text;
    }
    if (count == 0)
        return vf_fail(
            err, VF_EFORMAT,
            "it is a Siemens mosaic whose CSA header was removed, and nothing else tells "
            "the number of its slices; export it again with the private attributes");

    const int across = tiles_across(count);
    const double sense = vec3_dot(tile.axes[2], direction);
    if (across == 0 || across > MIN(tile.columns, tile.rows) || !tile.placed || fabs(sense) < 0.9)
        return vf_fail(err, VF_EFORMAT, "its Siemens header does not fit its mosaic");

    /* The stated position is the corner of the whole mosaic, centred on the first slice. */
    int columns = tile.columns / across, rows = tile.rows / across;
    vec3 first =
        vec3_move(tile.position, tile.axes[0], tile.spacing[0] * (tile.columns - columns) / 2);
    first = vec3_move(first, tile.axes[1], tile.spacing[1] * (tile.rows - rows) / 2);

    g_array_set_size(slices, 0);
    tile.columns = columns;
    tile.rows = rows;
    for (int i = 0; i < (int)count; i++) {
        tile.left = i % across * columns;
        tile.top = i / across * rows;
        tile.position = vec3_move(first, tile.axes[2], copysign(tile.spacing[2], sense) * i);
        g_array_append_val(slices, tile);
    }
    return VF_OK;
}

/* Unlike a mosaic, a grid has no more rows than it fills, and each tile has its own position. */
vf_status dicom_grid_split(dicom_item *dataset, dicom_instance *instance, vf_error **err)
{
    static const char creator[] = "Image Private Header";
    GArray *slices = instance->slices;
    dicom_slice tile = g_array_index(slices, dicom_slice, 0);
    const double count = dicom_vendor_number(dataset, (dicom_private){ 0x0065, creator, 0x50 });
    const dicom_tag sequence = dicom_vendor_tag(dataset, (dicom_private){ 0x0065, creator, 0x51 });
    const int across = tiles_across(count), down = across ? (int)ceil(count / across) : 0;
    if (across == 0 || tile.columns % across != 0 || tile.rows % down != 0 ||
        !dicom_has(dataset, TAG_ORIENTATION))
        return vf_fail(err, VF_EFORMAT,
                       "it is a grid of slices by UIH, and lacks their number or their plane; "
                       "export it again with the private attributes");

    g_array_set_size(slices, 0);
    tile.columns /= across;
    tile.rows /= down;
    tile.placed = true;
    dicom_item *item = NULL;
    for (int i = 0; i < (int)count; i++) {
        double at[3];
        item = dicom_next_item(dataset, sequence, item);
        if (!dicom_numbers(item, TAG_POSITION, at, 3))
            return vf_fail(err, VF_EFORMAT,
                           "it is a grid of slices by UIH, and slice %d has no position; export it "
                           "again with the private attributes and explicit VRs",
                           i + 1);
        tile.left = i % across * tile.columns;
        tile.top = i / across * tile.rows;
        tile.position = (vec3){ at[0], at[1], at[2] };
        tile.acquisition.values[DICOM_ACQUISITION_TIME] = dicom_time(item, TAG_ACQUISITION_TIME);
        tile.acquisition.day = dicom_date(item, TAG_ACQUISITION_DATE);
        g_array_append_val(slices, tile);
    }
    return VF_OK;
}
