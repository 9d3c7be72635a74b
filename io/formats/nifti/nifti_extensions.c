#include "io/formats/nifti/nifti_extensions.h"

#include "io/codecs/inflater.h"

enum { FLAG_BYTES = 4, MOST_EXTENSIONS = 1024, MOST_BYTES = 32 << 20 };

typedef struct cursor {
    const vf_input_file *file;
    vf_inflater *inflater; /* NULL for a plain file */
    uint64_t at, end;
} cursor;

static bool read_next(cursor *in, void *bytes, size_t count)
{
    uint64_t at = in->at;
    in->at += count;
    return in->at <= in->end &&
           (in->inflater ? vf_inflater_read(in->inflater, at, bytes, count, NULL)
                         : vf_input_file_read(in->file, at, bytes, count, NULL)) == VF_OK;
}

static bool append_next(cursor *in, int64_t code, uint64_t size, GArray *extensions)
{
    g_autofree char *bytes = size <= in->end - in->at ? g_malloc0(size + 1) : NULL;
    if (!bytes || !read_next(in, bytes, size))
        return false;
    vf_nifti_extension extension = { code, g_steal_pointer(&bytes), size };
    g_array_append_val(extensions, extension);
    return true;
}

static void append_all(cursor *in, const vf_nifti_header *header, GArray *extensions)
{
    char flag[FLAG_BYTES];
    if (!read_next(in, flag, sizeof flag))
        return;
    if (!flag[0]) {
        if (header->single_file)
            append_next(in, VF_NIFTI_UNANNOUNCED, in->end - in->at, extensions);
        return;
    }
    uint32_t head[2]; /* the size, these included, and the code */
    while (extensions->len < MOST_EXTENSIONS && read_next(in, head, sizeof head)) {
        uint32_t size = header->big_endian ? GUINT32_FROM_BE(head[0]) : head[0];
        uint32_t code = header->big_endian ? GUINT32_FROM_BE(head[1]) : head[1];
        if (size < sizeof head || !append_next(in, code, size - sizeof head, extensions))
            return;
    }
}

static void clear_extension(void *extension)
{
    g_free(((vf_nifti_extension *)extension)->bytes);
}

GArray *vf_nifti_read_extensions(const vf_nifti_header *header, const char *header_path)
{
    GArray *extensions = g_array_new(FALSE, FALSE, sizeof(vf_nifti_extension));
    g_array_set_clear_func(extensions, clear_extension);
    double end = header->single_file ? header->vox_offset : MOST_BYTES;
    uint64_t start = header->version == 2 ? VF_NIFTI2_BYTES : VF_NIFTI1_BYTES;
    VF_AUTO(vf_input_file) file = NULL;
    if (header->version == 0 || !(end > (double)(start + FLAG_BYTES)) ||
        vf_input_file_open(header_path, &file, NULL) != VF_OK)
        return extensions;
    VF_AUTO(vf_inflater) inflater = vf_is_gzip(file, 0) ? vf_inflater_new(file, 0, 0, false) : NULL;
    cursor in = { file, inflater, start, (uint64_t)MIN(end, MOST_BYTES) };
    append_all(&in, header, extensions);
    return extensions;
}
