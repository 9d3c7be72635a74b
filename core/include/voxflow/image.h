/** Images: a grid in the patient, a pixel type, and voxels that live wherever they are needed. */
#ifndef VF_IMAGE_H
#define VF_IMAGE_H

#include <voxflow/base.h>

VF_BEGIN_DECLS

typedef enum vf_type {
    VF_U8 = 0,
    VF_I8 = 1,
    VF_U16 = 2,
    VF_I16 = 3,
    VF_U32 = 4,
    VF_I32 = 5,
    VF_U64 = 6,
    VF_I64 = 7,
    VF_F32 = 8,
    VF_F64 = 9,
} vf_type;

/** "uint8" to "float64", indexed by vf_type and ended by NULL. */
VF_API extern const char *const vf_type_names[];

VF_API size_t vf_type_size(vf_type type);
VF_API bool vf_type_is_float(vf_type type);

/** The least and greatest values. They are infinite for floating-point types. */
VF_API double vf_type_min(vf_type type);
VF_API double vf_type_max(vf_type type);

/** Element `index` of an array of that type. */
VF_API double vf_type_load(vf_type type, const void *array, size_t index);

/** Stores an element. For integer types it rounds half to even, saturates, and makes NaN 0. */
VF_API void vf_type_store(vf_type type, void *array, size_t index, double value);

/**
 * Where voxels lie: world = origin + direction * (spacing * index), in LPS millimetres.
 * A 2D grid has size[2] = 1 and still a full 3 x 3 direction, so a slice keeps its place.
 */
typedef struct vf_grid {
    int dims; /**< 2 or 3 */
    int64_t size[3];
    double spacing[3];
    double origin[3];    /**< centre of the first voxel */
    double direction[9]; /**< row-major; column k is the unit vector of axis k */
} vf_grid;

/** The first three rows of a 4 x 4 matrix. */
typedef struct vf_affine {
    double m[3][4];
} vf_affine;

/** A grid with unit spacing, at the origin, along L, P and S. */
VF_API vf_grid vf_grid_make(int dims, int64_t nx, int64_t ny, int64_t nz);

VF_API int64_t vf_grid_voxels(const vf_grid *grid);

/** In cubic millimetres; right for sheared grids too. */
VF_API double vf_grid_voxel_volume(const vf_grid *grid);

VF_API vf_affine vf_grid_index_to_world(const vf_grid *grid);

/** Sets spacing, origin and direction from an index-to-world matrix. */
VF_API void vf_grid_place(vf_grid *grid, const vf_affine *index_to_world);

/** True if the sizes are equal and the corners agree within 0.001 voxel. */
VF_API bool vf_grid_matches(const vf_grid *a, const vf_grid *b);

/** The matrix must not be singular; that of a valid grid never is. */
VF_API vf_affine vf_affine_invert(const vf_affine *affine);

/** The transform that applies `first`, then `second`. */
VF_API vf_affine vf_affine_then(const vf_affine *first, const vf_affine *second);

VF_API void vf_affine_apply(const vf_affine *affine, const double point[3], double result[3]);

/** All that is known of an image without its voxels. Components vary fastest, then x, y, z. */
typedef struct vf_shape {
    vf_grid grid;
    vf_type type;
    int components;
    bool labels; /**< the values name regions, so they must not be blended */
} vf_shape;

/** The count of a stream whose length is unknown until it ends. */
#define VF_OPEN_ENDED INT64_MAX

/** A fourth axis. It flows through a pipeline as one image after another. */
typedef struct vf_frames {
    int64_t count;  /**< 0 for data without a fourth axis, or VF_OPEN_ENDED */
    double seconds; /**< from one frame to the next; 0 if unknown */
    bool live;      /**< open-ended, and each frame comes once: there is only ever the next */
    uint64_t reserved_[4];
} vf_frames;

enum {
    VF_MAX_AXIS_SIZE = 1 << 28,
    VF_MAX_COMPONENTS = 1 << 16,
};
#define VF_MAX_IMAGE_BYTES (INT64_C(1) << 46)

/** Fails with VF_EDATA past the limits above, or if the geometry is singular or not finite. */
VF_API vf_status vf_shape_validate(const vf_shape *shape, vf_error **err);

VF_API size_t vf_shape_bytes(const vf_shape *shape);

/** Counted. Several threads may read one image; one that writes must be alone. */
typedef struct vf_image vf_image;

/** An image with undefined voxels. Memory is taken on first access. The caller owns *out. */
VF_API vf_status vf_image_new(const vf_shape *shape, vf_image **out, vf_error **err);

/** Is called once, in any thread, when `user` is no longer needed. */
typedef void vf_release_fn(void *user);

/**
 * An image over the caller's memory, which is not copied or written, and must stay unchanged until
 * `release` is called. That may be NULL, and is called also if this fails. The caller owns *out.
 */
VF_API vf_status vf_image_wrap(const vf_shape *shape, const void *voxels, vf_release_fn *release,
                               void *user, vf_image **out, vf_error **err);

/** Returns the image. Counting is thread-safe. */
VF_API vf_image *vf_image_ref(vf_image *image);

/** Accepts NULL. */
VF_API void vf_image_unref(vf_image *image);
VF_DEFINE_AUTO(vf_image, vf_image_unref)

VF_API const vf_shape *vf_image_shape(const vf_image *image);

/** Waits for the voxels and brings them to the host. The pointer lasts as long as the image. */
VF_API vf_status vf_image_read(vf_image *image, const void **voxels, vf_error **err);

/** As vf_image_read, to change them. Finish writing before the image is used again. */
VF_API vf_status vf_image_write(vf_image *image, void **voxels, vf_error **err);

/** Metadata is text under a key; filters pass on that of their first input. NULL if absent. */
VF_API const char *vf_image_meta(const vf_image *image, const char *key);

/** Metadata under such a key may identify the patient. Only DICOM output may carry it. */
#define VF_PRIVATE_KEY_PREFIX "private:"

/** The keys in the order they were set; NULL past the last. */
VF_API const char *vf_image_meta_key(const vf_image *image, size_t index);

/** Copies both. A NULL value removes the key. This counts as writing to the image. */
VF_API void vf_image_set_meta(vf_image *image, const char *key, const char *value);

VF_END_DECLS
#endif
