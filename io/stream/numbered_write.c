/* Writes a file for each frame. */
#include "core/job/plan_extras.h"
#include "io/common/plan_warnings.h"
#include "io/formats/formats.h"
#include "io/stream/numbered.h"
#include "io/stream/pattern.h"

#include <errno.h>
#include <stdio.h>

bool vf_writes_numbered(const vf_write_request *request)
{
    vf_pattern p = vf_pattern_parse(request->path);
    return p.length > 0 && !vf_is_link_address(p.path) &&
           (request->frames.count > 0 || p.path[p.at] == '%');
}

typedef struct writer {
    vf_pattern names;
    vf_write_request request;
    int64_t written;
} writer;

static vf_status refuse_empty_stream(vf_job *job, const void *args G_GNUC_UNUSED)
{
    return vf_fail(
        vf_job_error(job), VF_EDATA,
        "the stream has no frames, so older numbered files would pass for its result; remove them");
}

static vf_status check_write(const vf_write_request *request, vf_error **err)
{
    vf_pattern names = vf_pattern_parse(request->path);
    g_autoptr(GArray) older = vf_pattern_list(&names, MAX(request->frames.count, 1));
    if (older->len > 0 && !request->force) {
        g_autofree char *path = vf_pattern_path(&names, g_array_index(older, int64_t, 0));
        return vf_fail(err, VF_EIO,
                       "%s is not of this stream, but would be read as one of its frames; write "
                       "under other names, or "
                       "remove it and those after it with --force",
                       path);
    }
    g_autoptr(GArray) all = vf_pattern_list(&names, 0);
    vf_plan_without_frames(request->plan, all->len > 0 ? refuse_empty_stream : NULL);
    vf_write_request one = *request;
    one.frames = (vf_frames){ 0 };
    return vf_format_check_write(&one, err);
}

static vf_status write_frame(void *user, vf_image *frame, vf_error **err)
{
    writer *w = user;
    g_autofree char *path = vf_pattern_path(&w->names, w->written++);
    vf_write_request one = w->request;
    one.path = path;
    one.shape = *vf_image_shape(frame);
    one.first_frame = frame;
    g_auto(vf_sink) sink = { 0 };
    VF_TRY(vf_format_check_write(&one, err));
    /* What the first file gives cause to warn of would be said again for each. */
    vf_warnings warnings = vf_plan_warnings(one.plan);
    one.warnings = w->written == 1 ? &warnings : NULL;
    VF_TRY(vf_format_create(&one, &sink, err));
    VF_TRY(vf_sink_write(&sink, frame, err));
    return sink.commit(sink.writer, err);
}

static char *unused_older_name(const char *path)
{
    char *name = g_strconcat(path, ".older", NULL);
    for (int count = 2; g_file_test(name, G_FILE_TEST_EXISTS); count++) {
        g_free(name);
        name = g_strdup_printf("%s.older%d", path, count);
    }
    return name;
}

/* Only now is a stream of unknown length seen to be shorter than an earlier one. */
static vf_status commit(void *user, vf_error **err)
{
    const writer *w = user;
    g_autoptr(GArray) older = vf_pattern_list(&w->names, w->written);
    for (guint i = 0; i < older->len; i++) {
        g_autofree char *path = vf_pattern_path(&w->names, g_array_index(older, int64_t, i));
        g_autofree char *aside = unused_older_name(path);
        if ((w->request.force ? remove(path) : rename(path, aside)) != 0)
            return vf_fail(err, VF_EIO,
                           "%s is not of this stream, and cannot be put out of its way: %s", path,
                           g_strerror(errno));
        if (i == 0 && !w->request.force)
            vf_plan_warn(w->request.plan,
                         "%s and any after it are not of this stream, so they get names such as %s",
                         path, aside);
    }
    return VF_OK;
}

static vf_status create(const vf_write_request *request, vf_sink *sink,
                        vf_error **err G_GNUC_UNUSED)
{
    writer *w = g_new(writer, 1);
    *w = (writer){ vf_pattern_parse(request->path), *request };
    w->request.frames = (vf_frames){ 0 };
    w->request.warnings = NULL;
    *sink = (vf_sink){ write_frame, commit, g_free, w, .takes_any_shape = true };
    return VF_OK;
}

const vf_format_entry vf_numbered_format = { .check_write = check_write, .create = create };
