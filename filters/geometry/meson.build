filter_sources += files(
  'axis_keys.c',
  'crop.c',
  'flip.c',
  'itk_transform.c',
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
  'transform.c',
  'transform_file.c',
  'warp.c',
)
filter_kernels += files(
  'mask_box.cl',
  'project.cl',
  'rearrange.cl',
)
