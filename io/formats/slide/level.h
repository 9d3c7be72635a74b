/* An open slide, and its levels as lazy RGB images. */
#ifndef VF_IO_SLIDE_LEVEL_H
#define VF_IO_SLIDE_LEVEL_H

#include <openslide.h>
#include <voxflow/region.h>

/* Counted. */
typedef struct slide {
    openslide_t *handle;
    char *path;
    uint32_t background; /* 0xRRGGBB */
} slide;

vf_status slide_open(const char *path, slide **out, vf_error **err);
void slide_unref(slide *s);
VF_DEFINE_AUTO(slide, slide_unref)

/* A property's value; 0 if it is absent or no finite number. */
double slide_number(const slide *s, const char *key);

vf_status slide_level_open(slide *s, int index, const vf_shape *shape, vf_image **out,
                           vf_error **err);

#endif
