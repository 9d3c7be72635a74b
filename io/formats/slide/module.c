/* Whole slides, through OpenSlide. */
#include "core/base/text.h"
#include "core/tiling/levels.h"
#include "io/common/format.h"
#include "io/files/input_file.h"
#include "io/formats/slide/level.h"

#include <tiffio.h>

/* OpenSlide leaves libtiff to print what it finds, and reports the failures itself. */
__attribute__((constructor)) static void silence_libtiff(void)
{
    TIFFSetWarningHandler(NULL);
    TIFFSetErrorHandler(NULL);
}

/* Any tiled TIFF passes as "generic-tiff", so only a scanner's own layout counts. */
static bool claims(const char *path, bool writing G_GNUC_UNUSED)
{
    const char *vendor = openslide_detect_vendor(path);
    return vendor && !g_str_equal(vendor, "generic-tiff");
}

static double spacing_along(const slide *s, const char *microns_key, const char *resolution_key)
{
    double microns = slide_number(s, microns_key), resolution = slide_number(s, resolution_key);
    const char *unit = openslide_get_property_value(s->handle, "tiff.ResolutionUnit");
    if (microns > 0)
        return microns / 1000;
    if (resolution > 0 && g_strcmp0(unit, "centimeter") == 0)
        return 10 / resolution;
    return resolution > 0 && g_strcmp0(unit, "inch") == 0 ? 25.4 / resolution : 1;
}

/* The other properties name files, users, dates and barcodes. */
static json_t *harmless_metadata(const slide *s)
{
    const char *vendor = openslide_get_property_value(s->handle, OPENSLIDE_PROPERTY_NAME_VENDOR);
    json_t *metadata = json_pack("{ss}", VF_SLIDE_KEY, vendor);
    double power = slide_number(s, OPENSLIDE_PROPERTY_NAME_OBJECTIVE_POWER);
    if (power > 0)
        json_object_set_new(metadata, VF_OBJECTIVE_KEY, json_string(vf_number_text(power).text));
    return metadata;
}

static vf_status open_levels(slide *s, vf_image **out, vf_error **err)
{
    vf_grid finest = vf_grid_make(2, 1, 1, 1);
    finest.spacing[0] = spacing_along(s, OPENSLIDE_PROPERTY_NAME_MPP_X, "tiff.XResolution");
    finest.spacing[1] = spacing_along(s, OPENSLIDE_PROPERTY_NAME_MPP_Y, "tiff.YResolution");
    VF_AUTO(vf_image) coarser = NULL;
    for (int index = openslide_get_level_count(s->handle) - 1; index >= 0; index--) {
        double factor = openslide_get_level_downsample(s->handle, index);
        vf_shape shape = { vf_grid_coarsened(&finest, (double[]){ factor, factor, 1 }), VF_U8, 3 };
        openslide_get_level_dimensions(s->handle, index, &shape.grid.size[0], &shape.grid.size[1]);
        vf_image *level = NULL;
        if (slide_level_open(s, index, &shape, &level, err) != VF_OK) {
            vf_error_prefix(err, "%s: ", s->path);
            return VF_EFORMAT;
        }
        vf_image_set_coarser(level, coarser);
        vf_image_unref(coarser);
        coarser = level;
    }
    *out = VF_MOVE(coarser);
    return VF_OK;
}

static vf_status open_slide(const vf_read_request *request, vf_source *source, vf_error **err)
{
    /* OpenSlide would wait for ever on a pipe. */
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(request->path, &file, err));
    VF_AUTO(slide) s = NULL;
    VF_TRY(slide_open(request->path, &s, err));
    VF_TRY(open_levels(s, &source->levels, err));
    source->shape = *vf_image_shape(source->levels);
    source->metadata = harmless_metadata(s);
    return VF_OK;
}

const vf_format_entry vf_module_format = { .claims = claims, .open = open_slide };
