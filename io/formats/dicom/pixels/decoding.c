#include "io/formats/dicom/pixels/decoding.h"

#include <inttypes.h>
#include <string.h>

/* Decoders and byte swaps work in whole words, and may look a little past the end. */
enum { SPARE_BYTES = 16 };

vf_status dicom_allocate_bytes(size_t size, uint8_t **bytes, vf_error **err)
{
    *bytes = g_try_malloc(size + SPARE_BYTES);
    if (!*bytes)
        return vf_fail(err, VF_ENOMEM, "out of memory for a frame of %zu bytes", size);
    memset(*bytes + size, 0, SPARE_BYTES);
    return VF_OK;
}

size_t dicom_sample_count(const dicom_layout *layout)
{
    return (size_t)layout->rows * layout->columns * layout->samples;
}

vf_status dicom_samples_allocate(const dicom_layout *layout, int cell_bytes, dicom_samples *samples,
                                 vf_error **err)
{
    samples->cell_bytes = cell_bytes;
    return dicom_allocate_bytes(dicom_sample_count(layout) * cell_bytes, &samples->bytes, err);
}

vf_status dicom_check_stream(const dicom_layout *layout, int64_t columns, int64_t rows,
                             int64_t components, int64_t precision, vf_error **err)
{
    if (columns == layout->columns && rows == layout->rows && components == layout->samples &&
        precision >= 1 && precision <= 32 && !layout->is_float)
        return VF_OK;
    return vf_fail(err, VF_EFORMAT,
                   "its header says %d x %d x %d samples, but its compressed data hold %" PRId64
                   " x %" PRId64 " x %" PRId64 " of %" PRId64 " bits",
                   layout->columns, layout->rows, layout->samples, columns, rows, components,
                   precision);
}
