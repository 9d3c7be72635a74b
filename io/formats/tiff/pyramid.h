/* Tiled pyramids: one picture, and then ever smaller copies of it. */
#ifndef VF_IO_TIFF_PYRAMID_H
#define VF_IO_TIFF_PYRAMID_H

#include "core/data/image.h"
#include "io/common/format.h"
#include "io/files/output_file.h"
#include "io/formats/tiff/handle.h"

enum { TIFF_TILE = 256 };

/* A 2D picture in a file. */
typedef struct tiff_picture {
    const GArray *directories; /* the offset of each channel's */
    uint64_t file_size;
    bool indices;  /* as in tiff_page_describe */
    bool is_alone; /* so later pages may be its levels */
    bool is_ome;
} tiff_picture;

/* The source has the picture's shape. If that is tiled, the source gets its levels. */
vf_status tiff_pyramid_open(tiff_handle *handle, const tiff_picture *picture, vf_source *source,
                            vf_error **err);

vf_status tiff_pyramid_create(const vf_write_request *request, vf_sink *sink, vf_error **err);

/* TIFF's own tags round the spacing, and have no room for an origin or for labels. */
char *tiff_pyramid_text(const vf_shape *shape, const vf_label_set *set);

/* The JSON of the label set in such a text, or NULL. Free it with g_free. */
char *tiff_pyramid_names(const char *text);

/* How tiles are stored. */
typedef struct tiff_coding {
    vf_shape shape;       /* of the whole picture */
    vf_encoding encoding; /* RAW, GZIP or JPEG */
    int quality;
    bool votes;              /* a coarser pixel is the commonest of four, not their mean */
    vf_label_set *label_set; /* may be NULL */
} tiff_coding;

/* Whether each value is stored as its difference from that to its left. */
static inline bool tiff_coding_predicts(const tiff_coding *coding)
{
    return coding->encoding == VF_ENCODING_GZIP && !coding->votes &&
           vf_type_size(coding->shape.type) <= 2;
}

/* Compresses one whole tile, whose pixels it may change. Thread-safe. */
vf_status tiff_encode_tile(const tiff_coding *coding, void *pixels, GBytes **out, vf_error **err);

/* Halves a whole tile into a quarter of another, which starts at `quarter`. */
void tiff_halve_tile(const tiff_coding *coding, const void *pixels, void *quarter);

typedef struct tiff_level {
    int64_t size[2], tiles[2];
    uint64_t *offsets, *byte_counts; /* of each tile */
} tiff_level;

enum { TIFF_HEADER_BYTES = 16 };

/* Appends a directory for each level, and fills in the header, for which the file has left room. */
vf_status tiff_write_directories(vf_output_file *file, const tiff_coding *coding,
                                 const tiff_level *levels, int count, vf_error **err);

#endif
