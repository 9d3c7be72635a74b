#include "io/formats/tiff/reader.h"
#include "core/base/parallel.h"
#include "io/common/notes.h"
#include "io/common/orientation.h"
#include "io/files/bulk.h"
#include "io/files/input_file.h"
#include "io/formats/tiff/page.h"
#include "io/formats/tiff/pyramid.h"
#include "io/formats/tiff/stack.h"
#include "io/labels/label_json.h"
#include "io/payload/values.h"

#include <math.h>

enum { SLICES_PER_TASK = 4, SIGNED_OFFSET = 32768 };

typedef struct reader {
    vf_input_file *file;
    GArray *pages; /* where each is in the file */
    tiff_page first;
    tiff_stack stack;
    bool indices;
    vf_type type; /* after calibration */
    size_t frame_values;

    size_t frame; /* that is being read, */
    char *voxels; /* and where to */
} reader;

static void close_reader(void *user)
{
    reader *r = user;
    vf_input_file_free(r->file);
    g_array_unref(r->pages);
    g_free(r);
}
VF_DEFINE_AUTO(reader, close_reader)

static vf_status open_handle(const reader *r, tiff_handle **out, vf_error **err)
{
    return tiff_handle_open(r->file->path, r->file->descriptor, "rm", out, err);
}

static vf_status describe_like_first(const reader *r, tiff_handle *handle, tiff_page *page,
                                     vf_error **err)
{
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
            size_t number = (size_t)tiff_stack_page(&r->stack, place);
            VF_TRY(tiff_handle_check(
                handle,
                TIFFSetSubDirectory(handle->tiff, g_array_index(r->pages, uint64_t, number)), err));
            tiff_page page;
            VF_TRY(describe_like_first(r, handle, &page, err));
            size_t first = (z * page.width * page.height * channels + c) * components;
            VF_TRY(tiff_page_read(handle, &page, r->voxels + first * vf_type_size(page.type),
                                  channels * components, err));
        }
    }
    return VF_OK;
}

static vf_status read_stored(reader *r, int64_t frame, void *voxels, vf_error **err)
{
    r->frame = (size_t)frame;
    r->voxels = voxels;
    return vf_parallel_try(vf_parts((size_t)r->stack.size[TIFF_SLICE], SLICES_PER_TASK),
                           read_slices, r, err);
}

static vf_status read_frame(void *user, int64_t frame, void *voxels, vf_error **err)
{
    reader *r = user;
    if (r->type != VF_F32 || r->first.type == VF_F32) {
        VF_TRY(read_stored(r, frame, voxels, err));
        for (size_t i = 0; r->type != r->first.type && i < r->frame_values; i++)
            ((uint16_t *)voxels)[i] ^= SIGNED_OFFSET;
        return VF_OK;
    }
    VF_AUTO(vf_bulk) stored = NULL;
    VF_TRY(vf_bulk_new(r->frame_values * vf_type_size(r->first.type), &stored, err));
    VF_TRY(read_stored(r, frame, stored, err));
    vf_values_scale(r->first.type, stored, r->frame_values, r->stack.slope, r->stack.intercept,
                    voxels);
    return VF_OK;
}

/* ImageJ calibrates only grey values of 8 and 16 bits, and holds signed ones with an offset. */
static vf_type calibrated_type(reader *r)
{
    tiff_stack *stack = &r->stack;
    vf_type stored = r->first.type;
    if (stack->slope == 0 || r->first.components > 1 || vf_type_size(stored) > 2)
        return stored;
    if (vf_type_size(stored) == 2 && stack->slope == 1 && stack->intercept == -SIGNED_OFFSET)
        return VF_I16;
    if (stored == VF_I16)
        stack->intercept += stack->slope * SIGNED_OFFSET;
    return VF_F32;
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

static vf_status list_pages(reader *r, tiff_handle *handle, vf_error **err)
{
    for (;;) {
        uint32_t kind = 0;
        TIFFGetField(handle->tiff, TIFFTAG_SUBFILETYPE, &kind);
        if (r->pages->len == 0 || !(kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK))) {
            tiff_page page;
            VF_TRY(describe_like_first(r, handle, &page, err));
            uint64_t place = TIFFCurrentDirOffset(handle->tiff);
            g_array_append_val(r->pages, place);
        }
        if (TIFFLastDirectory(handle->tiff))
            return VF_OK;
        VF_TRY(tiff_handle_check(handle, TIFFReadDirectory(handle->tiff), err));
    }
}

static vf_status count_pages(reader *r, vf_error **err)
{
    double *size = r->stack.size;
    if (size[TIFF_SLICE] == 0) {
        size[TIFF_CHANNEL] = size[TIFF_FRAME] = 1;
        size[TIFF_SLICE] = r->pages->len;
    }
    double stated = 1;
    for (int axis = 0; axis < TIFF_AXES; axis++)
        stated *= size[axis] = floor(size[axis]);
    if (stated != r->pages->len)
        return vf_fail(err, VF_EFORMAT,
                       "%s: the description counts %.0f pages, but the file has %u; save the one "
                       "stack in one file, as BigTIFF if it is over 4 GB",
                       r->file->path, stated, r->pages->len);
    if (r->stack.shuffled && stated > 1)
        return vf_fail(
            err, VF_EFORMAT,
            "%s: its pages are not in its DimensionOrder; Bio-Formats' bfconvert sorts them",
            r->file->path);
    return VF_OK;
}

vf_status tiff_open(const vf_read_request *request, vf_source *source, vf_error **err)
{
    VF_AUTO(reader) r = g_new0(reader, 1);
    r->pages = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    VF_TRY(vf_input_file_open(request->path, &r->file, err));
    VF_AUTO(tiff_handle) handle = NULL;
    VF_TRY(open_handle(r, &handle, err));
    uint16_t samples = 1;
    TIFFGetField(handle->tiff, TIFFTAG_SAMPLESPERPIXEL, &samples);
    VF_TRY(tiff_stack_describe(request, handle->tiff, samples, &r->stack, err));
    take_notes(handle->tiff, source);
    g_autofree char *names = find_names(handle->tiff);
    r->indices = request->labels || r->stack.palette_is_for_display;
    VF_TRY(tiff_page_describe(handle, r->file->size, r->indices, &r->first, err));
    VF_TRY(list_pages(r, handle, err));
    VF_TRY(count_pages(r, err));
    r->type = calibrated_type(r);

    const double *size = r->stack.size;
    bool flat = size[TIFF_SLICE] == 1 && size[TIFF_FRAME] == 1;
    const int64_t stored[] = { r->first.width, r->first.height };
    int row = vf_orientation_transposes(r->first.orientation);
    source->shape = (vf_shape){
        .grid = vf_grid_make(flat ? 2 : 3, stored[row], stored[!row], (int64_t)size[TIFF_SLICE]),
        .type = r->type,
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
    r->frame_values = vf_shape_bytes(&source->shape) / vf_type_size(r->type);
    if (r->pages->len == 1 && r->type == r->first.type)
        VF_TRY(tiff_pyramid_open(handle, r->file->size, r->indices, source, err));
    if (!json_object_get(source->metadata, VF_SLIDE_KEY))
        vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    vf_source_take_label_json(source, request, names);
    source->read_frame = read_frame;
    source->close = close_reader;
    source->reader = VF_MOVE(r);
    return VF_OK;
}
