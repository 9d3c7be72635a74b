#include "io/formats/tiff/reader.h"
#include "core/base/parallel.h"
#include "io/common/notes.h"
#include "io/common/orientation.h"
#include "io/files/input_file.h"
#include "io/formats/tiff/calibration.h"
#include "io/formats/tiff/pages.h"
#include "io/formats/tiff/pyramid.h"
#include "io/formats/tiff/stack.h"
#include "io/labels/label_json.h"

#include <math.h>

enum { SLICES_PER_TASK = 4 };

typedef struct reader {
    vf_input_file *file;
    tiff_pages pages;
    tiff_page first;
    tiff_stack stack;
    bool indices;
    tiff_calibration calibration;
    size_t frame_values;

    size_t frame; /* that is being read, */
    char *voxels; /* and where to */
} reader;

static void close_reader(void *user)
{
    reader *r = user;
    vf_input_file_free(r->file);
    tiff_pages_clear(&r->pages);
    tiff_stack_clear(&r->stack);
    g_free(r->calibration.table);
    g_free(r);
}
VF_DEFINE_AUTO(reader, close_reader)

static vf_status open_handle(const reader *r, tiff_handle **out, vf_error **err)
{
    return tiff_handle_open(r->file->path, r->file->descriptor, "rm", out, err);
}

static vf_status describe_like_first(const reader *r, size_t plane, tiff_handle *handle,
                                     tiff_page *page, vf_error **err)
{
    VF_TRY(tiff_pages_go(&r->pages, plane, handle, err));
    VF_TRY(tiff_page_describe(handle, r->file->size, r->indices, page, err));
    const tiff_page *first = &r->first;
    if (page->width != first->width || page->height != first->height || page->type != first->type ||
        page->components != first->components ||
        vf_orientation_transposes(page->orientation) !=
            vf_orientation_transposes(first->orientation))
        return vf_fail(err, VF_EFORMAT,
                       "%s: the pages differ in size or type, so they are no stack; 'tiffsplit' "
                       "gives each a file",
                       r->file->path);
    return VF_OK;
}

static vf_status read_slices(void *user, size_t task, vf_error **err)
{
    const reader *r = user;
    VF_AUTO(tiff_handle) handle = NULL;
    VF_TRY(open_handle(r, &handle, err));
    size_t channels = (size_t)r->stack.size[TIFF_CHANNEL], components = (size_t)r->first.components;
    size_t end = MIN((task + 1) * SLICES_PER_TASK, (size_t)r->stack.size[TIFF_SLICE]);
    for (size_t z = task * SLICES_PER_TASK; z < end; z++) {
        for (size_t c = 0; c < channels; c++) {
            const double place[] = { (double)c, (double)z, (double)r->frame };
            tiff_page page;
            VF_TRY(describe_like_first(r, (size_t)tiff_stack_plane(&r->stack, place), handle, &page,
                                       err));
            size_t first = (z * page.width * page.height * channels + c) * components;
            VF_TRY(tiff_page_read(handle, &page, r->voxels + first * vf_type_size(page.type),
                                  channels * components, err));
        }
    }
    return VF_OK;
}

static vf_status read_frame(void *user, int64_t frame, void *voxels, vf_error **err)
{
    reader *r = user;
    r->frame = (size_t)frame;
    r->voxels = voxels;
    VF_TRY(vf_parallel_try(vf_parts((size_t)r->stack.size[TIFF_SLICE], SLICES_PER_TASK),
                           read_slices, r, err));
    tiff_calibrate(&r->calibration, voxels, r->frame_values);
    return VF_OK;
}

static void take_notes(TIFF *tiff, vf_source *source)
{
    const char *text = "";
    TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &text);
    g_autofree char *vectors = vf_find_note(text, VF_VECTORS_NOTE);
    vf_source_take_note(source, VF_VECTORS_NOTE, vectors);
}

/* A line of ImageJ's description, or a member of that of our pyramids, holds them. */
static char *find_names(TIFF *tiff)
{
    const char *text = "";
    TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &text);
    const char *line = strstr(text, "\n" VF_NAMES_NOTE "=");
    if (!line)
        return tiff_pyramid_names(text);
    line = strchr(line, '=') + 1;
    return g_strndup(line, strcspn(line, "\n"));
}

static vf_status describe_pages(reader *r, const vf_read_request *request, tiff_handle *handle,
                                vf_error **err)
{
    VF_TRY(tiff_pages_find(handle, r->file->size, &r->stack, &r->pages, err));
    VF_TRY(tiff_pages_go(&r->pages, 0, handle, err));
    r->indices = request->labels || r->stack.palette_is_for_display;
    VF_TRY(tiff_page_describe(handle, r->file->size, r->indices, &r->first, err));
    VF_TRY(tiff_calibration_describe(request, handle->tiff, &r->first, &r->calibration, err));
    for (size_t plane = 1; plane < r->pages.directories->len; plane++) {
        tiff_page page;
        VF_TRY(describe_like_first(r, plane, handle, &page, err));
    }
    return VF_OK;
}

vf_status tiff_open(const vf_read_request *request, vf_source *source, vf_error **err)
{
    VF_AUTO(reader) r = g_new0(reader, 1);
    VF_TRY(vf_input_file_open(request->path, &r->file, err));
    VF_AUTO(tiff_handle) handle = NULL;
    VF_TRY(open_handle(r, &handle, err));
    uint16_t samples = 1;
    TIFFGetField(handle->tiff, TIFFTAG_SAMPLESPERPIXEL, &samples);
    VF_TRY(tiff_stack_describe(request, handle->tiff, samples, &r->stack, err));
    take_notes(handle->tiff, source);
    g_autofree char *names = find_names(handle->tiff);
    VF_TRY(describe_pages(r, request, handle, err));

    const double *size = r->stack.size;
    bool flat = size[TIFF_SLICE] == 1 && size[TIFF_FRAME] == 1;
    const int64_t stored[] = { r->first.width, r->first.height };
    int row = vf_orientation_transposes(r->first.orientation);
    source->shape = (vf_shape){
        .grid = vf_grid_make(flat ? 2 : 3, stored[row], stored[!row], (int64_t)size[TIFF_SLICE]),
        .type = r->calibration.type,
        .components = (int)fmin(r->first.components * size[TIFF_CHANNEL], INT32_MAX),
        .labels = r->stack.labels,
    };
    for (int axis = 0; axis < source->shape.grid.dims; axis++)
        source->shape.grid.spacing[axis] = r->stack.spacing[axis < 2 ? axis ^ row : axis];
    if (size[TIFF_FRAME] > 1)
        source->frames = (vf_frames){ (int64_t)size[TIFF_FRAME], r->stack.seconds };
    VF_TRY(vf_source_validate(request->path, source, err));
    double bytes = (double)vf_shape_bytes(&source->shape) * size[TIFF_FRAME];
    VF_TRY(vf_check_packing(request->path, bytes, r->file->size, err));
    r->frame_values = vf_shape_bytes(&source->shape) / vf_type_size(source->shape.type);
    if (flat && !r->pages.plane_bytes && source->shape.type == r->first.type) {
        tiff_picture picture = { r->pages.directories, r->file->size, r->indices,
                                 .is_alone = !r->stack.images, .is_ome = r->stack.is_ome };
        VF_TRY(tiff_pyramid_open(handle, &picture, source, err));
    }
    if (r->stack.images)
        source->details = json_pack("{sO}", "images", r->stack.images);
    if (!json_object_get(source->metadata, VF_SLIDE_KEY))
        vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    vf_source_take_label_json(source, request, names);
    source->read_frame = read_frame;
    source->close = close_reader;
    source->reader = VF_MOVE(r);
    return VF_OK;
}
