/* The host's side of deform_raster.cl. */
#ifndef VF_FILTERS_DEFORMABLE_RASTER_H
#define VF_FILTERS_DEFORMABLE_RASTER_H

#include "filters/skeletons/common.h"

typedef struct vf_raster {
    int32_t size[3], pitch;
} vf_raster;

#define VF_RASTER(raster) VF_BYTES(&(raster), sizeof(vf_raster))

/* Its rows hold whole vectors. */
vf_raster vf_raster_make(const vf_job *job, const int32_t size[3]);

/* That of an image, whose rows have no gaps. */
vf_raster vf_raster_of_grid(const vf_grid *grid);

/* A voxel for each cell of 2 x 2 x 2. */
vf_raster vf_raster_halved(const vf_job *job, vf_raster raster);

int64_t vf_raster_voxels(vf_raster raster);
int vf_raster_longest(vf_raster raster);

/* The index of a voxel in the first channel. */
int64_t vf_raster_index(vf_raster raster, int x, int y, int z);

/* How far apart the channels lie. */
int64_t vf_raster_plane(vf_raster raster);

/* Buffers of the job, with 4 bytes a value: undefined ones, and zeros. */
vf_buffer *vf_raster_scratch(vf_job *job, vf_raster raster, int channels);
vf_buffer *vf_raster_zeros(vf_job *job, vf_raster raster, int channels);

/* A program with vectors.cl, deform_raster.cl and then `source`. */
vf_program *vf_raster_program(vf_job *job, const char *source);

/* For FOR_EACH_VECTOR and FOR_EACH_VOXEL, in a kernel that reads `steps` values for a voxel. */
vf_range vf_raster_range(const vf_job *job, vf_program *program, vf_raster raster, double steps);

#endif
