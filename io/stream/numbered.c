#include "io/stream/numbered.h"

#include "io/formats/formats.h"
#include "io/stream/one_file.h"
#include "io/stream/pattern.h"
#include "io/stream/selection.h"

#include <math.h>
#include <sys/stat.h>

static bool exists(const vf_pattern *p, int64_t number)
{
    g_autofree char *path = vf_pattern_path(p, number);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool names_numbered_files(const char *path)
{
    return vf_pattern_parse(path).length > 0 && !vf_is_link_address(path) &&
           !g_file_test(path, G_FILE_TEST_EXISTS);
}

/* A file is another if both differ: on a network, one alone may change by itself. */
struct identity {
    ino_t inode;
    int64_t modified;
};

static bool identify(const char *path, struct identity *out)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return false;
    *out =
        (struct identity){ file.st_ino, file.st_mtim.tv_sec * 1000000000 + file.st_mtim.tv_nsec };
    return true;
}

typedef struct reader {
    vf_pattern names;
    GArray *numbers;       /* of each frame's file */
    vf_read_args one_file; /* the keys, without those that choose frames */
    char *path;
    vf_source file;
    const char *format;
    GArray *listed; /* what each frame's file was when the stream was opened */
} reader;

static void close_reader(void *user)
{
    reader *r = user;
    vf_source_clear(&r->file);
    g_array_unref(r->numbers);
    g_array_unref(r->listed);
    g_free(r->path);
    g_free(r);
}
VF_DEFINE_AUTO(reader, close_reader)

static bool is_replaced(const reader *r, int64_t frame)
{
    struct identity now;
    if (frame >= r->listed->len || !identify(r->path, &now))
        return false;
    const struct identity *then = &g_array_index(r->listed, struct identity, frame);
    return now.inode != then->inode && now.modified != then->modified;
}

static vf_status open_file(reader *r, int64_t frame, bool describing, const vf_warnings *warnings,
                           vf_error **err)
{
    vf_source_clear(&r->file);
    g_free(r->path);
    r->one_file.path = r->path =
        vf_pattern_path(&r->names, g_array_index(r->numbers, int64_t, frame));
    if (is_replaced(r, frame))
        return vf_fail(err, VF_EIO,
                       "%s has been replaced, but is still to be read; write under other names",
                       r->path);
    VF_TRY(vf_open_one_file(&r->one_file, describing, warnings, &r->file, &r->format, err));
    if (r->file.frames.count > 1)
        return vf_fail(err, VF_EFORMAT, "%s has frames of its own, so it cannot be one", r->path);
    return VF_OK;
}

/* What the first file had to warn of would be said again for each. */
static vf_status find_frame(void *user, int64_t frame, const vf_warnings *warnings G_GNUC_UNUSED,
                            vf_frame_header *header, vf_error **err)
{
    reader *r = user;
    VF_TRY(open_file(r, frame, false, NULL, err));
    return vf_source_find_frame(&r->file, 0, NULL, header, err);
}

static vf_status read_frame(void *user, int64_t frame G_GNUC_UNUSED, void *voxels, vf_error **err)
{
    const reader *r = user;
    return vf_source_read_frame(&r->file, 0, voxels, err);
}

/* The step of three or more numbers that are evenly spaced from `start` on; else 1. */
static int64_t even_step(const GArray *numbers, int64_t start)
{
    const int64_t *number = (const int64_t *)numbers->data;
    if (numbers->len < 3 || number[0] != start)
        return 1;
    for (guint i = 2; i < numbers->len; i++)
        if (number[i] - number[i - 1] != number[1] - start)
            return 1;
    return number[1] - start;
}

/* The first is taken even if it is missing, so that opening it says so. */
static vf_status choose_numbers(reader *r, const vf_read_args *args, unsigned accepted,
                                const vf_warnings *warnings, vf_error **err)
{
    int64_t start = args->start >= 0 ? args->start : !exists(&r->names, 0), last = start;
    g_autoptr(GArray) found = vf_pattern_list(&r->names, start);
    int64_t step = args->step > 0 ? args->step : even_step(found, start);
    g_array_append_val(r->numbers, start);
    for (guint i = 0; i < found->len && r->numbers->len != args->count; i++) {
        int64_t number = g_array_index(found, int64_t, i);
        if (number == start || (number - start) % step != 0)
            continue;
        if (number - last > step) {
            g_autofree char *path = vf_pattern_path(&r->names, last + step);
            VF_TRY(vf_raise_doubt(VF_DOUBT_GAPS, accepted, warnings, err,
                                  "%s is missing, but later files exist; add it, or choose files "
                                  "with start=, step= and count=",
                                  path));
            warnings = NULL;
        }
        last = number;
        g_array_append_val(r->numbers, number);
    }
    return VF_OK;
}

static void list_files(const reader *r, vf_source *source)
{
    for (guint i = 0; i < r->numbers->len; i++) {
        g_autofree char *path = vf_pattern_path(&r->names, g_array_index(r->numbers, int64_t, i));
        struct identity file = { 0 };
        identify(path, &file);
        vf_source_add_file(source, path);
        g_array_append_val(r->listed, file);
    }
}

vf_status vf_open_files(const vf_read_args *args, bool describing, const vf_warnings *warnings,
                        vf_source *source, const char **format, vf_error **err)
{
    if (!names_numbered_files(args->path))
        return vf_open_one_file(args, describing, warnings, source, format, err);
    VF_AUTO(reader) r = g_new(reader, 1);
    *r =
        (reader){ vf_pattern_parse(args->path), g_array_new(FALSE, FALSE, sizeof(int64_t)), *args };
    r->listed = g_array_new(FALSE, FALSE, sizeof(struct identity));
    if (args->start < 0 && !exists(&r->names, 0) && !exists(&r->names, 1))
        return vf_fail(err, VF_EIO,
                       "cannot read %s: there is no such file, nor one numbered 0 or 1; give the "
                       "first number with start=",
                       args->path);
    unsigned accepted = 0;
    VF_TRY(vf_read_args_accepted(args, describing, &accepted, err));
    VF_TRY(choose_numbers(r, args, accepted, warnings, err));
    vf_read_args *one = &r->one_file;
    one->start = one->step = one->count = -1;
    one->rate = one->reconnect = NAN;
    one->loop = false;
    one->keep = VF_KEEP_EVERY;
    VF_TRY(open_file(r, 0, describing, warnings, err));

    *format = r->format;
    *source = (vf_source){
        .shape = r->file.shape,
        .frames = { r->numbers->len },
        .label_set = vf_label_set_ref(r->file.label_set),
        .find_frame = find_frame,
        .read_frame = read_frame,
        .close = close_reader,
    };
    list_files(r, source);
    source->reader = VF_MOVE(r);
    vf_read_args others = *args;
    others.start = others.step = -1;
    return vf_select_frames(&others, source, err);
}
