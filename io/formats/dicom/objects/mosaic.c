#include "io/formats/dicom/objects/mosaic.h"

#include "io/formats/dicom/dataset/csa.h"

enum { MOST_TILES = 1 << 14 };

vf_status dicom_mosaic_split(dicom_item *dataset, GArray *slices, vf_error **err)
{
    dicom_slice tile = g_array_index(slices, dicom_slice, 0);
    size_t size = 0;
    const uint8_t *csa =
        dicom_bytes(dataset, dicom_private_tag(dataset, 0x0029, "SIEMENS CSA HEADER", 0x10), &size);
    double count = 0, normal[3];
    /* Only the CSA header tells which way the tiles run. A guess could mirror the patient. */
    if (!dicom_csa_numbers(csa, size, "NumberOfImagesInMosaic", &count, 1) ||
        !dicom_csa_numbers(csa, size, "SliceNormalVector", normal, 3))
        return vf_fail(err, VF_EFORMAT,
                       "it is a Siemens mosaic whose CSA header was removed, so the order of its "
                       "slices is unknown; export it again with the private attributes");

    int across = count >= 1 && count <= MOST_TILES ? (int)ceil(sqrt(count)) : 0;
    double sense = vec3_dot(tile.axes[2], (vec3){ normal[0], normal[1], normal[2] });
    if (across == 0 || across > MIN(tile.columns, tile.rows) || !tile.placed || fabs(sense) < 0.9)
        return vf_fail(err, VF_EFORMAT, "its CSA header does not fit its mosaic");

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
