/* A folder of numbered 2D pictures, read as one volume. */
#include "core/base/parallel.h"
#include "core/data/grid.h"
#include "io/common/notes.h"
#include "io/formats/entries.h"

#include <stdatomic.h>
#include <string.h>

static const char digits[] = "0123456789";

typedef struct stack {
    char *folder;
    GPtrArray *names;
    vf_read_request request; /* for each slice, once it has a path */
    vf_shape slice;
    char *voxels;            /* while they are being read; NULL to check only the headers */
    vf_label_set *label_set; /* of the first slice */
    atomic_bool names_differ;
} stack;

static void close_stack(void *user)
{
    stack *s = user;
    g_free(s->folder);
    g_ptr_array_unref(s->names);
    vf_label_set_unref(s->label_set);
    g_free(s);
}
VF_DEFINE_AUTO(stack, close_stack)

/* Adds the pictures' names. Returns whether they, and not DICOM, are what the folder is about. */
static bool list_pictures(const char *folder, GPtrArray *names)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    guint others = 0;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] == '.')
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            return false;
        if (vf_picture_format_for(name))
            g_ptr_array_add(names, g_strdup(name));
        else if (vf_has_dicom_prefix(path))
            return false;
        else
            others++;
    }
    return names->len > others;
}

static bool claims(const char *path, bool writing)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    return !writing && list_pictures(path, names);
}

/* Runs of digits compare as numbers, so that 9 comes before 10. */
static int compare_naturally(const void *first, const void *second)
{
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    while (*a || *b) {
        int order = 0;
        if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            int length = (int)strspn(a, digits), longer = length - (int)strspn(b, digits);
            order = longer ? longer : memcmp(a, b, (size_t)length);
            a += length;
            b += longer ? 0 : length;
        } else {
            order = g_ascii_tolower(*a++) - g_ascii_tolower(*b++);
        }
        if (order)
            return order;
    }
    return 0;
}

/* The place of the number in which two names differ; -1 if they differ otherwise, or not at all. */
static int find_counter(const char *a, const char *b)
{
    int at = 0;
    while (a[at] && g_ascii_tolower(a[at]) == g_ascii_tolower(b[at]))
        at++;
    while (at > 0 && g_ascii_isdigit(a[at - 1]))
        at--;
    size_t in_a = strspn(a + at, digits), in_b = strspn(b + at, digits);
    bool counts = in_a && in_b && g_ascii_strcasecmp(a + at + in_a, b + at + in_b) == 0;
    return counts && compare_naturally(&a, &b) != 0 ? at : -1;
}

/* Channels, times and masks in one folder would otherwise become slices without a word. */
static vf_status check_numbering(const stack *s, const vf_read_request *request, vf_error **err)
{
    char **names = (char **)s->names->pdata;
    uint64_t least = UINT64_MAX, most = 0;
    guint after_gap = 0;
    for (guint i = 1; i < s->names->len; i++) {
        int at = find_counter(names[i - 1], names[i]);
        if (at < 0 || at != find_counter(names[0], names[1]))
            return vf_fail(err, VF_EFORMAT,
                           "%s: '%s' and '%s' are not slices of one stack, whose names differ in "
                           "one number only; give each stack a folder of its own",
                           s->folder, names[i - 1], names[i]);
        uint64_t step = g_ascii_strtoull(names[i] + at, NULL, 10) -
                        g_ascii_strtoull(names[i - 1] + at, NULL, 10);
        after_gap = step > most ? i : after_gap;
        least = MIN(least, step);
        most = MAX(most, step);
    }
    if (most <= least)
        return VF_OK;
    return VF_DOUBT(request, GAPS, err,
                    "%s: the numbers are uneven, so slices may be missing between '%s' and '%s'; "
                    "add them",
                    s->folder, names[after_gap - 1], names[after_gap]);
}

static vf_status open_slice(const stack *s, size_t index, const vf_warnings *warnings,
                            vf_source *source, vf_error **err)
{
    g_autofree char *path = g_build_filename(s->folder, s->names->pdata[index], NULL);
    vf_format_entry format;
    VF_TRY(vf_format_load(vf_picture_format_for(path), &format, err));
    vf_read_request request = s->request;
    request.path = path;
    request.warnings = warnings;
    VF_TRY(format.open(&request, source, err));
    if (source->shape.grid.size[2] > 1 || source->frames.count > 1)
        return vf_fail(err, VF_EFORMAT, "%s is a stack itself, not a slice; name one file", path);
    return VF_OK;
}

static vf_status read_slice(void *user, size_t index, vf_error **err)
{
    stack *s = user;
    g_auto(vf_source) source = { 0 };
    VF_TRY(open_slice(s, index, NULL, &source, err));
    const vf_shape *shape = &source.shape;
    if (memcmp(shape->grid.size, s->slice.grid.size, sizeof shape->grid.size) != 0 ||
        shape->type != s->slice.type || shape->components != s->slice.components) {
        g_autofree char *first = vf_shape_text(&s->slice), *other = vf_shape_text(shape);
        return vf_fail(err, VF_EFORMAT, "%s: the slices differ: '%s' is %s, but '%s' is %s",
                       s->folder, (char *)s->names->pdata[0], first, (char *)s->names->pdata[index],
                       other);
    }
    if (!vf_label_set_equals(source.label_set, s->label_set))
        s->names_differ = true;
    if (!s->voxels)
        return VF_OK;
    return source.read_frame(source.reader, 0, s->voxels + index * vf_shape_bytes(shape), err);
}

static vf_status read_frame(void *user, int64_t frame, void *voxels, vf_error **err)
{
    (void)frame;
    stack *s = user;
    s->voxels = voxels;
    return vf_parallel_try(s->names->len, read_slice, s, err);
}

static vf_status open_slices(const vf_read_request *request, vf_source *source, vf_error **err)
{
    VF_AUTO(stack) s = g_new0(stack, 1);
    s->folder = g_strdup(request->path);
    s->names = g_ptr_array_new_with_free_func(g_free);
    s->request = *request;
    if (!list_pictures(s->folder, s->names))
        return vf_fail(err, VF_EIO, "%s: the folder changed while it was being read", s->folder);
    g_ptr_array_sort(s->names, compare_naturally);
    VF_TRY(check_numbering(s, request, err));

    g_auto(vf_source) first = { 0 };
    VF_TRY(open_slice(s, 0, request->warnings, &first, err));
    s->slice = source->shape = first.shape;
    s->label_set = vf_label_set_ref(first.label_set);
    VF_TRY(vf_parallel_try(s->names->len, read_slice, s, err));
    if (s->names_differ)
        vf_warn(request->warnings,
                "%s: the slices name their labels differently, so the stack has no names",
                s->folder);
    else
        source->label_set = vf_label_set_ref(s->label_set);
    vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    source->shape.grid.dims = 3;
    source->shape.grid.size[2] = s->names->len;
    source->read_frame = read_frame;
    source->close = close_stack;
    source->reader = VF_MOVE(s);
    return VF_OK;
}

const vf_format_entry vf_slices_format = {
    .name = "slices",
    .claims = claims,
    .open = open_slices,
};
