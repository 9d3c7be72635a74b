#include "io/formats/dicom/series/reader.h"

#include "io/files/bulk.h"
#include "io/formats/dicom/objects/philips_scale.h"
#include "io/formats/dicom/pixels/values.h"
#include "io/formats/dicom/series/catalogue.h"
#include "io/formats/dicom/series/doubts.h"
#include "io/formats/dicom/series/gaps.h"
#include "io/formats/dicom/series/geometry.h"
#include "io/formats/dicom/series/metadata.h"
#include "io/formats/dicom/series/mixing.h"
#include "io/formats/dicom/series/regrid.h"
#include "io/formats/dicom/series/timing.h"
#include "io/formats/dicom/series/volume.h"

typedef struct reader {
    GPtrArray *instances;
    dicom_stack stack;
    dicom_geometry geometry;
    vf_shape shape;
} reader;

static void close_reader(void *data)
{
    reader *self = data;
    dicom_stack_clear(&self->stack);
    if (self->instances)
        g_ptr_array_unref(self->instances);
    g_free(self);
}

VF_DEFINE_AUTO(reader, close_reader)

static vf_status read_frame(void *data, int64_t frame, void *voxels, vf_error **err)
{
    const reader *self = data;
    const dicom_stack *stack = &self->stack;
    if (!self->geometry.resampled)
        return dicom_volume_read(stack, frame, self->shape.type, voxels, err);

    VF_AUTO(vf_bulk) stored = NULL;
    VF_TRY(vf_bulk_new(stack->depth * dicom_slice_bytes(stack, self->shape.type), &stored, err));
    VF_TRY(dicom_volume_read(stack, frame, self->shape.type, stored, err));
    dicom_regrid(stack, stored, &self->shape, voxels);
    return VF_OK;
}

/* No grid can describe an irregular stack, so `info` gives the positions themselves. */
static void describe_irregular(const reader *self, json_t *details)
{
    json_t *positions = json_array();
    for (size_t i = 0; i < self->stack.depth; i++) {
        vec3 at = dicom_stack_slice(&self->stack, 0, i)->position;
        json_array_append_new(positions, json_pack("[fff]", at.x, at.y, at.z));
    }
    json_object_update_new(
        details, json_pack("{s:f, s:b, s:b, s:o}", "tilt_degrees", self->geometry.tilt_degrees,
                           "uneven", self->geometry.uneven, "resampled", self->geometry.resampled,
                           "slice_positions", positions));
}

/* An empty PET slice may have a slope of 0. A whole series has it only where it was left unset. */
static vf_status replace_unset_slopes(const vf_read_request *request, GPtrArray *slices,
                                      vf_error **err)
{
    for (guint i = 0; i < slices->len; i++)
        if (((dicom_slice *)slices->pdata[i])->slope != 0)
            return VF_OK;
    for (guint i = 0; i < slices->len; i++)
        ((dicom_slice *)slices->pdata[i])->slope = 1;
    return VF_DOUBT(request, VALUES, err,
                    "%s: the rescale slope is 0, which would leave no image, and 1 is only a guess",
                    request->path);
}

/*
 * Gives the slices of the image that the user picks, or none if `info` is to list the choice.
 * `entry` is that of the series in the catalogue.
 */
static vf_status choose_image(const vf_read_request *request, const dicom_series *series,
                              json_t *entry, GPtrArray **chosen, vf_error **err)
{
    g_autoptr(GPtrArray) slices = g_ptr_array_new();
    VF_TRY(dicom_series_slices(series, request->warnings, slices, err));
    if (g_strcmp0(request->image, "all") == 0) {
        *chosen = g_steal_pointer(&slices);
        return VF_OK;
    }
    g_autoptr(GPtrArray) images = dicom_images_find(slices);
    const dicom_image *image = request->image ? NULL : dicom_images_main(images);
    if (image && images->len > 1)
        vf_warn(request->warnings,
                "%s: passed over what the scanner derived from the scan; `info` lists it, and "
                "image= picks it",
                request->path);
    if (!image && !request->image && request->describing)
        return VF_OK;
    if (!image) {
        size_t index = 0;
        VF_TRY(dicom_catalogue_pick_image(request->path, entry, request->image, &index, err));
        if (index >= images->len)
            return vf_fail(err, VF_EIO, "%s: the files changed while they were read",
                           request->path);
        image = images->pdata[index];
    }
    if (image->lacks_slices)
        VF_TRY(VF_DOUBT(request, GAPS, err,
                        "%s: slices are missing: '%s' has fewer than another image of the series",
                        request->path, image->name));
    *chosen = g_ptr_array_ref(image->slices);
    return VF_OK;
}

static vf_status assemble(const vf_read_request *request, const dicom_series *series,
                          const GPtrArray *slices, reader *self, vf_error **err)
{
    /* The labels of a palette image are its indices. */
    bool labels = request->labels || ((dicom_instance *)series->instances->pdata[0])->holds_labels;
    for (guint i = 0; i < series->instances->len && labels; i++)
        g_free(g_steal_pointer(&((dicom_instance *)series->instances->pdata[i])->layout.palette));
    VF_TRY(dicom_stack_build(request, slices, &self->stack, err));
    VF_TRY(replace_unset_slopes(request, self->stack.slices, err));
    if (request->quantitative)
        VF_TRY(dicom_make_quantitative(self->stack.slices, err));
    VF_TRY(dicom_check_understood(request, &self->stack, err));
    /* Whoever asks for the slices as stored takes them as they come. */
    if (request->regrid != VF_REGRID_NEVER)
        VF_TRY(dicom_check_unmixed(request, &self->stack, err));
    VF_TRY(dicom_geometry_choose(request, &self->stack, &self->geometry, err));
    VF_TRY(dicom_check_complete(request, series, &self->stack, err));
    const dicom_slice *first = dicom_stack_slice(&self->stack, 0, 0);
    self->shape = (vf_shape){
        .grid = self->geometry.grid,
        .type = dicom_voxel_type(self->stack.slices),
        .components = dicom_voxel_components(&first->instance->layout),
        .labels = labels,
    };
    return VF_OK;
}

vf_status dicom_open_series(const vf_read_request *request, GPtrArray *instances,
                            const dicom_series *series, json_t *entry, vf_source *source,
                            vf_error **err)
{
    VF_AUTO(reader) self = g_new0(reader, 1);
    self->instances = g_ptr_array_ref(instances);
    g_autoptr(GPtrArray) slices = NULL;
    VF_TRY(choose_image(request, series, entry, &slices, err));
    if (!slices)
        return VF_OK;
    VF_TRY(assemble(request, series, slices, self, err));

    vf_source made = { .shape = self->shape, .read_frame = read_frame, .close = close_reader };
    const bool is_irregular = self->geometry.tilted || self->geometry.uneven;
    const dicom_fit fit = self->geometry.resampled ? DICOM_RESAMPLED
                          : is_irregular           ? DICOM_AS_STORED
                                                   : DICOM_IN_PLACE;
    VF_TRY(dicom_metadata_fill(request, &self->stack, fit, &made, err));
    made.details = json_object();
    if (self->geometry.tilted || self->geometry.uneven)
        describe_irregular(self, made.details);
    dicom_timing_fill(&self->stack, &made);
    made.reader = VF_MOVE(self);
    *source = made;
    return VF_OK;
}
