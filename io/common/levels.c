#include "io/common/levels.h"

#include "core/base/text.h"
#include "core/tiling/levels.h"

/* By custom 10x has pixels of a micron. Larger pixels than these come from no microscope. */
static const double spacing_at_1x = 0.01, largest_spacing = 0.04;

/* That of the finest level; NaN if it is unknown. */
static double magnification_of(const vf_source *source)
{
    const char *stated = json_string_value(json_object_get(source->metadata, VF_OBJECTIVE_KEY));
    double power = 0, spacing = source->shape.grid.spacing[0];
    if (stated && vf_parse_number(stated, &power) && power > 0 && isfinite(power))
        return power;
    return spacing <= largest_spacing ? spacing_at_1x / spacing : NAN;
}

/* `unmagnified` is the spacing that 1x would have. */
static void describe_magnification(json_t *object, const vf_image *level, double unmagnified)
{
    if (!isnan(unmagnified))
        json_object_set_new(object, "magnification",
                            json_real(unmagnified / vf_image_shape(level)->grid.spacing[0]));
}

static int64_t describe_levels(json_t *details, const vf_image *level, double unmagnified)
{
    size_t count = 0;
    for (; level; level = vf_image_coarser(level), count++) {
        vf_describe_level(details, (int64_t)count, &vf_image_shape(level)->grid);
        describe_magnification(json_array_get(json_object_get(details, "levels"), count), level,
                               unmagnified);
    }
    return (int64_t)count;
}

void vf_warn_if_slide_lacks_size(const vf_source *source, const vf_read_request *request)
{
    const char *kind = json_string_value(json_object_get(source->metadata, VF_SLIDE_KEY));
    double spacing = source->shape.grid.spacing[0];
    if (kind && !g_str_equal(kind, VF_OWN_SLIDE) && !request->given_spacings &&
        spacing > largest_spacing)
        vf_warn(request->warnings,
                "%s: the slide states no pixel size%s, so lengths and areas are those of pixels of "
                "%.3g mm; give spacing= in mm",
                request->path, spacing == 1 ? "" : " of a microscope", spacing);
}

vf_status vf_source_choose_level(vf_source *source, const char *path, int64_t level,
                                 double magnification, vf_error **err)
{
    if (!source->levels || source->has_levels)
        return isnan(magnification)
                   ? VF_OK
                   : vf_fail(err, VF_EDATA, "%s is no slide, so it has no magnification", path);
    VF_AUTO(vf_image) finest = NULL;
    VF_TRY(vf_image_placed(source->levels, &source->shape, &finest, err));
    g_clear_pointer(&source->levels, vf_image_unref);
    double most = magnification_of(source), unmagnified = most * source->shape.grid.spacing[0];
    if (!source->details)
        source->details = json_object();
    VF_TRY(vf_check_level(path, level, describe_levels(source->details, finest, unmagnified), err));
    if (isnan(magnification)) {
        VF_TRY(vf_image_level(finest, level, &source->levels, err));
    } else if (isnan(most)) {
        return vf_fail(
            err, VF_EDATA,
            "%s states no magnification; give level=, or the finest level's spacing=", path);
    } else if (vf_image_at_spacing(finest, unmagnified / magnification, &source->levels, err) !=
               VF_OK) {
        vf_error_prefix(err, "%s was scanned at %.3gx: ", path, most);
        return VF_EDATA;
    }
    source->shape = *vf_image_shape(source->levels);
    describe_magnification(source->details, source->levels, unmagnified);
    return VF_OK;
}
