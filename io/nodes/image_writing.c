#include "io/nodes/image_writing.h"

#include "core/base/text.h"
#include "core/data/grid.h"
#include "core/data/metadata.h"
#include "core/tiling/likeness.h"
#include "io/common/notes.h"
#include "io/common/plan_warnings.h"
#include "io/formats/formats.h"
#include "io/labels/label_output.h"
#include "io/nodes/companions.h"
#include "io/nodes/keys.h"
#include "io/stream/numbered.h"
#include "io/stream/spool.h"

enum { USUAL_QUALITY = 90 };

struct writing {
    vf_sink sink;
    vf_shape shape;
    const char *path;
    vf_label_set *label_set; /* of the first frame */
    vf_image *like;          /* may be NULL */
    bool merges_layers;
    vf_companions companions;
};

static void release_writing(void *data)
{
    struct writing *writing = data;
    vf_sink_clear(&writing->sink);
    vf_label_set_unref(writing->label_set);
    vf_image_unref(writing->like);
    vf_companions_clear(&writing->companions);
    g_free(writing);
}

bool vf_is_image_name(const char *path)
{
    return vf_format_for(path, true) != NULL;
}

char *vf_image_writing_advice(void)
{
    g_autofree char *formats = vf_formats_text();
    return g_strdup_printf("the formats of images are %s, and FOLDER/ for a DICOM series", formats);
}

vf_status vf_check_image_writing(vf_plan *plan, const vf_write_args *args)
{
    vf_error **err = vf_plan_error(plan);
    const vf_format_entry *format = vf_format_for(args->path, true);
    if (format->why_only_read)
        return vf_fail(err, VF_EUSAGE, "%s: %s", args->path, format->why_only_read);
    for (const vf_format_entry *const *other = vf_formats; *other; other++) {
        const char *key =
            vf_stray_key(&vf_keys_of_write, args, (*other)->write_keys, format->write_keys);
        if (key)
            return vf_fail(err, VF_EUSAGE, "%s: %s= is for %s", args->path, key, (*other)->name);
    }
    if (args->encoding != VF_ENCODING_AUTO && !(format->encodings & 1U << args->encoding))
        return vf_fail(err, VF_EUSAGE, "%s: encoding=%s is no choice for %s", args->path,
                       VF_ENCODING_NAMES[args->encoding], format->name);
    if (args->quality >= 0 && args->encoding != VF_ENCODING_JPEG)
        return vf_fail(err, VF_EUSAGE, "%s: quality= needs encoding=jpeg", args->path);
    return VF_OK;
}

static vf_write_request request_for(vf_plan *plan, const vf_write_args *args, const vf_shape *shape,
                                    const vf_warnings *warnings)
{
    vf_write_request request = {
        .path = args->path,
        .shape = *shape,
        .frames = vf_plan_frames(plan),
        .warnings = warnings,
        .encoding = args->encoding,
        .plan = plan,
        .keep = args->keep,
        .reconnect = args->reconnect,
        .pyramid = args->pyramid,
        .quality = args->quality < 0 ? USUAL_QUALITY : (int)args->quality,
        .force = args->force,
        .rescale = args->rescale,
        .units = args->units,
    };
    if (shape->labels && vf_type_is_float(shape->type))
        request.shape.type = VF_I32;
    return request;
}

static const vf_format_entry *writer_for(const vf_write_request *request)
{
    static const vf_format_entry direct = { .check_write = vf_format_check_write,
                                            .create = vf_format_create };
    if (vf_writes_numbered(request))
        return &vf_numbered_format;
    bool needs_count = request->frames.count == VF_OPEN_ENDED && !vf_is_link_address(request->path);
    /* A header that lists the gradients must wait for the last frame too. */
    return needs_count || request->weightings ? &vf_spool_format : &direct;
}

static bool may_merge_layers(const vf_write_request *request)
{
    return request->shape.labels && request->shape.components > 1 &&
           !vf_format_for(request->path, true)->holds_layers;
}

vf_status vf_plan_image_writing(vf_plan *plan, const vf_write_args *args)
{
    const vf_shape *shape = vf_plan_input(plan, 0);
    if (!shape)
        return VF_OK;
    vf_warnings warnings = vf_plan_warnings(plan);
    vf_write_request request = request_for(plan, args, shape, &warnings);
    VF_TRY(vf_check_companions(&request, args, vf_plan_error(plan)));
    /* Only the image shows whether the components of labels are layers. */
    if (may_merge_layers(&request))
        request.shape.components = 1;
    return writer_for(&request)->check_write(&request, vf_plan_error(plan));
}

/* Atlases often come as floats, but viewers take only integers for labels. */
static vf_status labels_as_integers(vf_image *image, const char *path, vf_image **out,
                                    vf_error **err)
{
    const vf_shape *shape = vf_image_shape(image);
    vf_shape whole = *shape;
    whole.type = VF_I32;
    const void *from = NULL;
    void *to = NULL;
    VF_TRY(vf_image_read(image, &from, err));
    VF_TRY(vf_image_new(&whole, out, err));
    VF_TRY(vf_image_write(*out, &to, err));
    for (size_t i = 0, count = vf_shape_bytes(&whole) / sizeof(int32_t); i < count; i++) {
        double value = vf_type_load(shape->type, from, i);
        if (!(value >= INT32_MIN && value <= INT32_MAX) || value != (int32_t)value)
            return vf_fail(err, VF_EDATA,
                           "%s: labels are written as integers, and this image holds %s; round "
                           "them with 'cast type=int64', or keep them as values with 'math expr=a'",
                           path, vf_number_text(value).text);
        ((int32_t *)to)[i] = (int32_t)value;
    }
    vf_image_inherit_meta(*out, image);
    return VF_OK;
}

/* A sink without `write_part` gets the whole frame. */
static vf_status write_part(void *user, const vf_region *region, vf_image *part, vf_error **err)
{
    const struct writing *writing = user;
    const vf_sink *sink = &writing->sink;
    VF_AUTO(vf_image) integers = NULL;
    if (writing->shape.labels && vf_type_is_float(writing->shape.type)) {
        VF_TRY(labels_as_integers(part, writing->path, &integers, err));
        part = integers;
    }
    VF_AUTO(vf_image) merged = NULL;
    if (writing->merges_layers) {
        VF_TRY(vf_merge_layers(part, writing->path, &merged, err));
        part = merged;
    }
    return sink->write_part ? sink->write_part(sink->writer, region, part, err)
                            : sink->write_frame(sink->writer, part, err);
}

static vf_status write_frame(struct writing *writing, vf_image *frame, vf_error **err)
{
    const vf_sink *sink = &writing->sink;
    if (!sink->write_part)
        return write_part(writing, NULL, frame, err);
    return vf_image_sweep(frame, sink->block[0] ? sink->block : NULL, write_part, writing, err);
}

/* Unmarked labels must not be blended either. The guess may be wrong, so it is not stored. */
static vf_status choose_halving(vf_write_request *request, vf_image *image, vf_error **err)
{
    const vf_shape *shape = &request->shape;
    const vf_format_entry *format = vf_format_for(request->path, true);
    if (shape->labels || vf_type_is_float(shape->type) || request->encoding == VF_ENCODING_JPEG ||
        request->frames.count > 0 || !format->may_get_levels || !format->may_get_levels(request))
        return VF_OK;
    VF_TRY(vf_image_holds_labels(image, &request->looks_like_labels, err));
    if (request->looks_like_labels)
        vf_warn(request->warnings,
                "%s: the voxels look like labels, so no coarser level blends them; if they are, "
                "read them with labels=true to mark the file",
                request->path);
    return VF_OK;
}

static void warn_of_vectors(const vf_write_request *request)
{
    const char *convention = vf_image_meta(request->first_frame, VF_VECTORS_KEY);
    /* FSL keeps the components of a field as frames. */
    if (!convention || (request->shape.components == 1 && request->frames.count <= 1))
        return;
    const vf_format_entry *format = vf_format_for(request->path, true);
    const vf_format_entry *better = vf_format_stating_vectors(request);
    if (!format->states_vectors || !format->states_vectors(request))
        vf_warn(request->warnings,
                "%s: other programs will not know that the vectors' convention is '%s', and may "
                "take them as displacements in LPS mm; %s%s",
                request->path, convention, better ? better->name : "",
                better ? " can tell them" : "give them the original file");
}

static vf_status fit_layers(vf_write_request *request, struct writing *writing, vf_error **err)
{
    writing->label_set = vf_label_set_ref(vf_image_label_set(request->first_frame));
    if (!may_merge_layers(request))
        return VF_OK;
    writing->merges_layers = vf_image_has_layers(request->first_frame);
    if (writing->merges_layers) {
        request->shape.components = 1;
        return VF_OK;
    }
    /* The plan was checked for merged layers, and has given its warnings. */
    vf_write_request quiet = *request;
    quiet.warnings = NULL;
    return writer_for(request)->check_write(&quiet, err);
}

vf_status vf_write_image_frame(vf_job *job, const vf_write_args *args)
{
    if (vf_job_is_first_frame(job))
        vf_plan_set_state(vf_job_plan(job), g_new0(struct writing, 1), release_writing);
    struct writing *writing = vf_plan_state(vf_job_plan(job));
    vf_error **err = vf_job_error(job);
    vf_image *image = vf_job_input(job, 0), *like = vf_job_input(job, 1);
    const vf_shape *shape = vf_image_shape(image);
    if (vf_job_is_first_frame(job)) {
        vf_warnings warnings = vf_plan_warnings(vf_job_plan(job));
        vf_write_request request = request_for(vf_job_plan(job), args, shape, &warnings);
        request.first_frame = image;
        request.like = writing->like = like ? vf_image_ref(like) : NULL;
        VF_TRY(fit_layers(&request, writing, err));
        VF_TRY(choose_halving(&request, image, err));
        warn_of_vectors(&request);
        VF_TRY(vf_companions_begin(&writing->companions, &request, args, err));
        VF_TRY(writer_for(&request)->create(&request, &writing->sink, err));
        writing->path = args->path;
    } else if (like != writing->like) {
        return vf_fail(
            err, VF_EDATA,
            "%s: like= is one scan for all frames; pick one with `frame`, or leave it out",
            args->path);
    } else if (!writing->sink.takes_any_shape && !vf_shape_equal(shape, &writing->shape)) {
        return vf_fail(err, VF_EDATA,
                       "%s: the frames differ in grid or type; resample them to one, or number the "
                       "files, as in frame_%%04d.mha",
                       args->path);
    } else if (!writing->sink.takes_any_shape &&
               !vf_label_set_equals(vf_image_label_set(image), writing->label_set)) {
        return vf_fail(err, VF_EDATA,
                       "%s: the frames differ in the names of their labels; give all the same with "
                       "names=, or number the files, as in frame_%%04d.mha",
                       args->path);
    }
    writing->shape = *shape;
    VF_TRY(vf_companions_add(&writing->companions, image, args->path, err));
    return write_frame(writing, image, err);
}

vf_status vf_commit_image_file(vf_job *job, const vf_write_args *args)
{
    struct writing *writing = vf_plan_state(vf_job_plan(job));
    return vf_companions_commit(&writing->companions, vf_job_plan(job), args, &writing->shape.grid,
                                &writing->sink, vf_job_error(job));
}
