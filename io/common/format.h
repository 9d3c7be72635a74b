/* What every image format provides. The table of formats is in io/formats/formats.c. */
#ifndef VF_IO_FORMAT_H
#define VF_IO_FORMAT_H

#include "core/base/contours.h"
#include "core/base/error.h"
#include "io/common/doubt.h"

#include <glib.h>
#include <jansson.h>
#include <voxflow/filter.h>
#include <voxflow/labels.h>
#include <voxflow/region.h>

/* Marks labels in a header that takes keys of any name; its value is "true". */
#define VF_LABELS_KEY "voxflow_labels"

/* What an image was read from (io/nodes/identity.h), by which a rerun knows its own earlier output.
 */
#define VF_SOURCE_KEY VF_PRIVATE_KEY_PREFIX "source"

/* Metadata of slides: the kind of file, and the magnification of the scanner's lens. */
#define VF_SLIDE_KEY "slide_format"
#define VF_OWN_SLIDE "voxflow"
#define VF_OBJECTIVE_KEY "objective_power"

/* From so many pixels a side, a TIFF is a pyramid unless the user says otherwise. */
enum { VF_LEAST_PYRAMID_SIZE = 8192 };

typedef enum vf_pyramid { VF_PYRAMID_AUTO, VF_PYRAMID_ALWAYS, VF_PYRAMID_NEVER } vf_pyramid;

typedef enum vf_regrid { VF_REGRID_AUTO, VF_REGRID_ALWAYS, VF_REGRID_NEVER } vf_regrid;

typedef enum vf_encoding {
    VF_ENCODING_AUTO,
    VF_ENCODING_RAW,
    VF_ENCODING_GZIP,
    VF_ENCODING_TEXT,
    VF_ENCODING_JPEG,
} vf_encoding;

/* What a stream does while its reader is behind: wait, or drop all but the newest frame. */
typedef enum vf_keep { VF_KEEP_EVERY, VF_KEEP_NEWEST } vf_keep;
#define VF_KEEP_NAMES VF_WORDS("every", "newest")

typedef struct vf_read_request {
    const char *path;
    const char *series, *image; /* NULL if none was chosen */
    vf_regrid regrid;
    bool quantitative; /* Philips' floating-point values, in place of the displayed ones */
    int64_t level;     /* of a pyramid; 0 is the finest */
    bool labels;       /* the user said so: a picture with a palette gives indices, not colours */
    bool marks_labels; /* that was said with labels= or names=, and not only by picking a segment */
    const char *segment;  /* may be NULL; a format that heeds it says so in the source */
    const vf_image *like; /* whose grid structures take; may be NULL */
    bool given_names; /* the user names a table, so one that lies beside the file does not matter */
    bool describing;  /* only for `info`: a folder of several series is listed, not refused */
    unsigned accepted; /* a bit for each vf_doubt */
    /* The user's keys will replace these parts of the geometry, which settles doubts of them. */
    int given_spacings; /* of so many axes, from x on */
    bool given_origin, given_direction;
    const vf_warnings *warnings;
    vf_plan *plan;    /* the node's, through which a wait is cancelled; may be NULL */
    double reconnect; /* seconds; NaN if none were given */
} vf_read_request;

typedef struct vf_frame_header {
    vf_shape shape;
    json_t *metadata;        /* object of strings, or NULL */
    vf_label_set *label_set; /* may be NULL */
} vf_frame_header;

void vf_frame_header_clear(vf_frame_header *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_frame_header, vf_frame_header_clear)

/* An opened image whose headers have been read. Whoever opened it releases its parts. */
typedef struct vf_source {
    vf_shape shape; /* all zero if `describing` found several series and none was chosen */
    vf_frames frames;
    bool has_levels;        /* the format has heeded the request's level, in `levels` too */
    bool has_segment;       /* the format has heeded the request's segment */
    bool is_structures;     /* and so has heeded `like` */
    json_t *metadata;       /* object of strings that becomes each frame's metadata; may be NULL */
    json_t *frame_metadata; /* array of such objects, for what varies by frame; may be NULL */
    json_t *details;        /* object of further fields for `info`, such as "series"; may be NULL */
    GPtrArray *files;       /* see vf_source_add_file; may be NULL */
    vf_label_set *label_set; /* of each frame; may be NULL */
    vf_contours *contours;   /* that the labels were filled in from; may be NULL */

    /* Fills `voxels` with one frame. Frames mostly come in order, and may be asked for again. */
    vf_status (*read_frame)(void *reader, int64_t frame, void *voxels, vf_error **err);
    void (*close)(void *reader);
    void *reader;

    /* Optional, in place of `read_frame`. Several threads may call it at once. */
    vf_status (*read_region)(void *reader, int64_t frame, const vf_region *region, void *voxels,
                             vf_error **err);
    int64_t chunk[3]; /* this and `in_order` are as in vf_lazy_voxels */
    bool in_order;

    /* Optional: checks what was read against a checksum further on. Later reads do so at once. */
    vf_status (*verify)(void *reader, vf_error **err);

    /* Optional, and enough by itself: a lazy image of that shape, with any coarser levels. */
    vf_image *levels;

    /*
     * For frames that each have their own header: it comes before each `read_frame`, and gives
     * VF_EENDED past the last. A live source may leave `shape` zero.
     */
    vf_status (*find_frame)(void *reader, int64_t frame, const vf_warnings *warnings,
                            vf_frame_header *header, vf_error **err);
    void (*interrupt)(void *reader); /* optional: ends all its waits for good, from any thread */
} vf_source;

/* These two serve any source, whichever functions it has. The caller clears *header. */
vf_status vf_source_find_frame(const vf_source *source, int64_t frame, const vf_warnings *warnings,
                               vf_frame_header *header, vf_error **err);
vf_status vf_source_read_frame(const vf_source *source, int64_t frame, void *voxels,
                               vf_error **err);

void vf_image_set_metadata(vf_image *image, json_t *metadata);

/* Checks the shape and frames that a header gave against our limits. */
vf_status vf_source_validate(const char *path, const vf_source *source, vf_error **err);

/* Notes a file that is read, and that may be neither the requested path nor inside it. */
void vf_source_add_file(vf_source *source, const char *path);

/* Refuses a level that a file with so many lacks. */
vf_status vf_check_level(const char *path, int64_t level, int64_t count, vf_error **err);

/* Adds a level to those that `info` lists, in a source's details. */
void vf_describe_level(json_t *details, int64_t level, const vf_grid *grid);

/* Releases the parts that are set, and zeroes the source. */
void vf_source_clear(vf_source *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_source, vf_source_clear)

typedef struct vf_write_request {
    const char *path;
    vf_shape shape;
    vf_frames frames;
    const vf_warnings *warnings;
    vf_encoding encoding;        /* AUTO, or one that the format lists */
    const vf_image *first_frame; /* for its metadata; NULL in `check_write` */
    vf_image *like;           /* the scan that it belongs to; may be NULL, and is so until then */
    vf_label_set *label_set;  /* to store; NULL if none. It lasts only while `create` runs */
    const GArray *weightings; /* of vf_weighting, for VF_GRADIENTS_IN_HEADER; or NULL, or empty */
    vf_plan *plan;            /* the node's, for a sink that warns later on, or waits */
    vf_keep keep;
    double reconnect; /* seconds; NaN if none were given */
    vf_pyramid pyramid;
    int quality;            /* with VF_ENCODING_JPEG */
    bool force;             /* it may remove what is not an earlier version of this output */
    bool rescale;           /* DICOM may round values to 16 bits with a slope */
    const char *units;      /* of a parametric map; may be NULL */
    bool looks_like_labels; /* not marked as such, but no coarser level may blend the values */
} vf_write_request;

/* An output in the making. Nothing appears under its name until `commit` succeeds. */
typedef struct vf_sink {
    vf_status (*write_frame)(void *writer, vf_image *frame, vf_error **err);
    vf_status (*commit)(void *writer, vf_error **err);
    void (*close)(void *writer); /* removes whatever was not committed */
    void *writer;

    /* Optional, in place of `write_frame`: gets each frame in the parts of vf_image_sweep. */
    vf_part_fn *write_part;
    int64_t block[3]; /* for that sweep; all 0 for the order of a file */

    bool takes_any_shape; /* its frames may differ in grid and type */
} vf_sink;

/* Writes a frame through whichever function the sink has. */
vf_status vf_sink_write(const vf_sink *sink, vf_image *frame, vf_error **err);

void vf_sink_clear(vf_sink *sink);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_sink, vf_sink_clear)

/* Where a format keeps the b-values and gradients of a diffusion scan. */
typedef enum vf_gradient_storage {
    VF_NO_GRADIENTS,
    VF_GRADIENTS_BESIDE,
    VF_GRADIENTS_IN_HEADER,
} vf_gradient_storage;

/* Messages name the file. A function that fails leaves nothing for its caller to release. */
typedef struct vf_format_entry {
    const char *name;
    const char *const *extensions; /* lower case, with the dot, ended by NULL */
    unsigned encodings; /* a bit for each vf_encoding that users may choose when writing */
    const char *const *write_keys; /* keys of `write` that formats which do not list them refuse */
    const char *why_only_read;     /* with what to write in its place; NULL if it is written */
    bool holds_one_frame;
    bool refers_to_scan; /* it takes the input `like` of `write` */
    bool holds_names;    /* of labels */
    bool holds_layers;   /* of segments that overlap; otherwise it gets them merged */
    vf_gradient_storage gradients;

    /* Optional: whether it may add coarser levels, and whether it can say what vectors mean. */
    bool (*may_get_levels)(const vf_write_request *request);
    bool (*states_vectors)(const vf_write_request *request);

    /* Optional: whether it takes a folder, or a file whose extension no format lists. */
    bool (*claims)(const char *path, bool writing);

    /* If set, the functions below are those of `vf_module_format` in that module. */
    const char *module;

    vf_status (*open)(const vf_read_request *request, vf_source *source, vf_error **err);

    /* Optional, before any work: says what to do if the format cannot hold the data unchanged. */
    vf_status (*check_write)(const vf_write_request *request, vf_error **err);
    vf_status (*create)(const vf_write_request *request, vf_sink *sink, vf_error **err);
} vf_format_entry;

/* What a module defines. */
VF_API extern const vf_format_entry vf_module_format;

#endif
