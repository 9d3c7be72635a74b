#include "io/formats/dicom/structures/structures.h"

#include "io/formats/dicom/dataset/metadata_number.h"
#include "io/formats/dicom/objects/inherited.h"
#include "io/formats/dicom/series/catalogue.h"
#include "io/formats/dicom/structures/labels.h"
#include "io/formats/dicom/structures/rois.h"
#include "io/formats/dicom/structures/scan_search.h"
#include "io/formats/dicom/structures/segments.h"

#include <inttypes.h>

typedef struct reading {
    const vf_read_request *request;
    dicom_contents contents;
    vf_image *found;      /* the scan, if it lay beside the file */
    const vf_image *scan; /* that, or the input `like`, or NULL */
    dicom_planes *planes; /* NULL unless the structures were drawn on that very scan */
} reading;

static void clear_reading(reading *self)
{
    dicom_contents_clear(&self->contents);
    vf_image_unref(self->found);
    dicom_planes_free(self->planes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reading, clear_reading)

static bool refers_to(const dicom_contents *contents, const dicom_planes *planes)
{
    bool refers = g_hash_table_contains(contents->scans, planes->series_uid);
    for (size_t i = 0; i < planes->count && !refers; i++)
        refers = g_hash_table_contains(contents->images, planes->at[i].uid);
    return refers;
}

static bool lies_elsewhere(const reading *self)
{
    const dicom_contents *contents = &self->contents;
    g_autofree char *space = dicom_inherited_value(self->scan, TAG_FRAME_OF_REFERENCE_UID);
    g_autofree char *own = dicom_text(contents->dataset, TAG_FRAME_OF_REFERENCE_UID);
    return space && (contents->first->is_structure_set ? dicom_rois_lie_elsewhere(contents, space)
                                                       : own && !g_str_equal(own, space));
}

/* A scan that was converted to another format still has as many slices as are referred to. */
static bool is_drawn_on_scan(const reading *self)
{
    return self->planes ||
           g_hash_table_size(self->contents.images) == vf_image_shape(self->scan)->grid.size[2];
}

static vf_status read_rois(reading *self, vf_source *source, vf_error **err)
{
    const dicom_contents *contents = &self->contents;
    json_auto_t *points = self->request->describing ? dicom_rois_points(contents) : NULL;
    if (json_array_size(points) > 0)
        source->details = json_pack("{sO}", "points", points);
    if (!self->scan && self->request->describing) {
        source->label_set = vf_label_set_ref(contents->labels);
        return VF_OK;
    }
    if (!self->scan)
        return vf_fail(err, VF_EDATA,
                       "an RT structure set has no grid of its own, and its scan is not in its "
                       "folder; give the scan or the dose with like=, as in `voxflow apply "
                       "rtstruct.dcm like=scan.nii -o labels.seg.nrrd`");
    const vf_grid *grid = &vf_image_shape(self->scan)->grid;
    g_auto(dicom_slabs) slabs = { 0 };
    dicom_painting *painting = NULL;
    VF_TRY(dicom_rois_paint(contents, &(dicom_slicing){ self->planes, grid },
                            is_drawn_on_scan(self), &slabs, &painting, err));
    source->contours = vf_contours_ref(slabs.contours);
    if (slabs.skipping) {
        g_autofree char *name = dicom_segment_text(contents, slabs.skipping);
        vf_warn(self->request->warnings,
                "%s: %s skips slices at even steps, and has no voxels on those",
                contents->first->path, name);
    }
    return dicom_source_take_painting(self->request, contents, painting, source, err);
}

static bool has_pixels_of(const dicom_frames *frames, const vf_grid *grid)
{
    const dicom_slice *first = &frames->at->slice;
    return first->columns == grid->size[0] && first->rows == grid->size[1];
}

/* Leaves `scan` NULL if the frames keep their own grid. */
static vf_status choose_grid(reading *self, dicom_frames *frames, vf_error **err)
{
    const char *path = self->contents.first->path;
    const vf_grid *grid = self->scan ? &vf_image_shape(self->scan)->grid : NULL;
    if (grid && !frames->is_placed) {
        const bool fits = has_pixels_of(frames, grid) && grid->size[2] == frames->grid.size[2];
        if (!fits && !self->found)
            return vf_fail(err, VF_EDATA,
                           "its frames have no positions, and are not of the image's size, so it "
                           "belongs to another scan");
        self->scan = fits ? self->scan : NULL;
        return VF_OK;
    }
    const bool on_slices = grid && is_drawn_on_scan(self) &&
                           dicom_frames_fit_slices(frames, &(dicom_slicing){ self->planes, grid });
    /* Nobody has asked for the grid of a scan that was found, so it must cost no pixel. */
    if (self->found && !(dicom_frames_lie_within(frames, grid) &&
                         (dicom_frames_match(frames, grid) ||
                          (on_slices && self->planes && self->planes->fit == DICOM_RESAMPLED)))) {
        vf_warn(self->request->warnings,
                "%s: its pixels are not those of its scan, so it keeps its own grid; like= "
                "resamples it",
                path);
        self->scan = NULL;
    }
    if (!self->scan && !dicom_frames_match(frames, &frames->grid))
        vf_warn(
            self->request->warnings,
            "%s: its frames are tilted or unevenly spaced, so each voxel takes the nearest pixel",
            path);
    return VF_OK;
}

static vf_status read_segments(reading *self, vf_source *source, vf_error **err)
{
    const dicom_contents *contents = &self->contents;
    if (self->request->image && !self->found)
        return vf_fail(err, VF_EUSAGE,
                       "it is one image of all its segments; pick one with segment=");
    g_auto(dicom_frames) frames = { 0 };
    VF_TRY(dicom_frames_read(contents, self->planes, &frames, err));
    VF_TRY(choose_grid(self, &frames, err));
    const vf_grid *grid = self->scan ? &vf_image_shape(self->scan)->grid : &frames.grid;
    dicom_painting *painting = NULL;
    VF_TRY(dicom_segments_paint(contents, &frames, frames.is_placed ? grid : &frames.grid,
                                self->request->marks_labels, &painting, err));
    painting->shape.grid = *grid;
    if (!painting->shape.labels)
        dicom_metadata_set_number(source->metadata, DICOM_FRACTION_KEY,
                                  dicom_whole_fraction(contents));
    if (!frames.is_placed && !self->scan)
        json_object_set_new(source->metadata, DICOM_UNPLACED_KEY, json_string("true"));
    return dicom_source_take_painting(self->request, contents, painting, source, err);
}

static vf_status read_on_scan(reading *self, vf_source *source, vf_error **err)
{
    if (self->found && !self->contents.first->is_structure_set && lies_elsewhere(self)) {
        vf_warn(
            self->request->warnings,
            "%s keeps its own grid, since the scan that it names has another frame of reference",
            self->contents.first->path);
        self->scan = NULL;
        vf_image_unref(VF_MOVE(self->found));
    }
    if (self->scan && lies_elsewhere(self))
        VF_TRY(
            VF_DOUBT(self->request, GEOMETRY, err,
                     "it belongs to another scan, since its frame of reference is not the image's; "
                     "read it on its own scan, and move it with `register` and `transform`"));
    self->planes = self->scan ? dicom_planes_of(self->scan) : NULL;
    /* A segmentation keeps its own grid beside such a scan. */
    if (self->planes && self->planes->fit == DICOM_AS_STORED &&
        (!self->found || self->contents.first->is_structure_set))
        VF_TRY(VF_DOUBT(self->request, GEOMETRY, err,
                        "it would miss its anatomy, since the scan's tilted or uneven slices are "
                        "not in their true places; read the scan without regrid=never"));
    if (self->planes && !refers_to(&self->contents, self->planes))
        dicom_planes_free(VF_MOVE(self->planes));
    VF_TRY(self->contents.first->is_structure_set ? read_rois(self, source, err)
                                                  : read_segments(self, source, err));
    dicom_source_take_metadata(&self->contents, self->scan, source);
    return VF_OK;
}

/* A segmentation has a grid of its own, so it does not need a scan that cannot be read. */
static vf_status find_scan(reading *self, GPtrArray *instances, vf_source *source, vf_error **err)
{
    const vf_read_request *request = self->request;
    const char *path = self->contents.first->path;
    VF_AUTO(vf_error) fault = NULL;
    const vf_status status =
        dicom_find_scan(request, &self->contents, instances, source, &self->found, &fault);
    self->scan = self->found;
    if (status != VF_OK && self->contents.first->is_structure_set && !request->describing)
        return vf_fail(err, status, "%s: its scan cannot be read: %s", path,
                       vf_error_message(fault));
    if (status != VF_OK)
        vf_warn(request->warnings, "%s is not on the grid of its scan, which cannot be read: %s",
                path, vf_error_message(fault));
    return VF_OK;
}

static vf_status name_file(vf_status status, const dicom_contents *contents, vf_error **err)
{
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", contents->first->path);
    return status;
}

vf_status dicom_open_structures(const vf_read_request *request, GPtrArray *instances,
                                const dicom_series *series, vf_source *source, vf_error **err)
{
    if (series->damaged)
        return dicom_instance_check(series->damaged, err);
    g_auto(reading) self = { request, .scan = request->like };
    g_auto(vf_source) made = { .metadata = json_object(), .is_structures = true };
    dicom_contents *contents = &self.contents;
    VF_TRY(name_file(dicom_contents_read(series, contents, err), contents, err));
    if (request->segment && contents->labels) {
        VF_TRY(dicom_contents_choose(contents, request->segment, err));
        made.has_segment = true;
    }
    if (contents->zero_label && (!contents->chosen || contents->chosen == contents->zero_label))
        vf_warn(request->warnings,
                "%s: label 0 is the background, so its segment 0 is label %" PRId64,
                contents->first->path, contents->zero_label);
    if (!self.scan)
        VF_TRY(find_scan(&self, instances, &made, err));
    VF_TRY(name_file(read_on_scan(&self, &made, err), contents, err));
    *source = made;
    made = (vf_source){ 0 };
    return VF_OK;
}

void dicom_describe_structures(const dicom_series *series, json_t *entry)
{
    g_auto(dicom_contents) contents = { 0 };
    VF_AUTO(vf_error) problem = NULL;
    if (series->damaged)
        return;
    if (dicom_contents_read(series, &contents, &problem) != VF_OK) {
        dicom_catalogue_add_problem(entry, problem);
        return;
    }
    json_t *segments = json_array();
    const vf_label *label = NULL;
    for (size_t i = 0; (label = vf_label_set_at(contents.labels, i)); i++)
        json_array_append_new(
            segments, json_pack("{sI ss}", "label", (json_int_t)label->value, "name", label->name));
    json_object_set_new(entry, "segments", segments);
}
