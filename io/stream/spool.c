#include "io/stream/spool.h"

#include "core/base/web_address.h"
#include "io/common/plan_warnings.h"
#include "io/files/input_file.h"
#include "io/files/output_file.h"
#include "io/files/paths.h"
#include "io/formats/formats.h"

typedef struct spool {
    vf_write_request request;
    vf_image *first_frame;
    vf_output *output; /* never committed */
    vf_output_file *file;
} spool;

static void close_spool(void *user)
{
    spool *s = user;
    vf_image_unref(s->first_frame);
    vf_output_free(s->output);
    g_free(s);
}
VF_DEFINE_AUTO(spool, close_spool)

static vf_status check_write(const vf_write_request *request, vf_error **err)
{
    const vf_format_entry *format = vf_format_for(request->path, true);
    if (format->holds_one_frame)
        return vf_fail(err, VF_EDATA,
                       "%s: %s holds one picture, and this is a stream; number the files, as in "
                       "frame_%%04d%s, pick one with 'frame', or write .nrrd or .tif",
                       request->path, format->name, format->extensions[0]);
    vf_write_request some = *request;
    some.frames.count = 2;
    return vf_format_check_write(&some, err);
}

static vf_status write_frame(void *user, vf_image *frame, vf_error **err)
{
    spool *s = user;
    if (!s->first_frame)
        s->first_frame = vf_image_ref(frame);
    const void *voxels = NULL;
    VF_TRY(vf_image_read(frame, &voxels, err));
    VF_TRY(vf_output_file_append(s->file, voxels, vf_shape_bytes(&s->request.shape), err));
    s->request.frames.count++;
    return VF_OK;
}

static vf_status read_back(const spool *s, int64_t frame, vf_image **out, vf_error **err)
{
    char *voxels = NULL;
    VF_TRY(vf_image_new(&s->request.shape, out, err));
    VF_TRY(vf_image_write(*out, (void **)&voxels, err));
    size_t bytes = vf_shape_bytes(&s->request.shape);
    vf_input_file file = { (char *)s->request.path, vf_output_file_descriptor(s->file) };
    return vf_input_file_read(&file, (uint64_t)frame * bytes, voxels, bytes, err);
}

static vf_status commit(void *user, vf_error **err)
{
    const spool *s = user;
    vf_warnings warnings = vf_plan_warnings(s->request.plan);
    vf_write_request request = s->request;
    request.warnings = &warnings;
    request.first_frame = s->first_frame;
    g_auto(vf_sink) sink = { 0 };
    VF_TRY(vf_format_check_write(&request, err));
    VF_TRY(vf_format_create(&request, &sink, err));
    for (int64_t frame = 0; frame < request.frames.count; frame++) {
        VF_AUTO(vf_image) image = NULL;
        VF_TRY(read_back(s, frame, &image, err));
        VF_TRY(vf_sink_write(&sink, image, err));
    }
    return sink.commit(sink.writer, err);
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    VF_AUTO(spool) s = g_new(spool, 1);
    *s = (spool){ *request, .output = vf_output_new() };
    s->request.frames = (vf_frames){ .seconds = request->frames.seconds };
    g_autofree char *path = vf_is_web_address(request->path)
                                ? g_build_filename(g_get_tmp_dir(), "voxflow-frames", NULL)
                                : vf_path_without_slashes(request->path);
    VF_TRY(vf_output_add_scratch(s->output, path, &s->file, err));
    *sink = (vf_sink){ write_frame, commit, close_spool, VF_MOVE(s) };
    return VF_OK;
}

const vf_format_entry vf_spool_format = { .check_write = check_write, .create = create };
