filter_sources += files(
  'axis_keys.c',
  'crop.c',
  'flip.c',
  'mask_box.c',
  'pad.c',
  'permute.c',
  'place.c',
  'plane.c',
  'project.c',
  'rearrange.c',
  'reorient.c',
  'resample.c',
  'slice.c',
)
filter_kernels += files(
  'mask_box.cl',
  'project.cl',
  'rearrange.cl',
)
