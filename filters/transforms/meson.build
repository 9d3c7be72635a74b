filter_sources += files(
  'chain.c',
  'compose.c',
  'from_field.c',
  'input.c',
  'invert_transform.c',
  'jacobian.c',
  'make_transform.c',
  'map.c',
  'move_image.c',
  'move_points.c',
  'overlap.c',
  'shifts.c',
  'step.c',
  'to_field.c',
  'transform.c',
  'warp.c',
)
filter_kernels += files(
  'shifts.cl',
  'step.cl',
  'vectors.cl',
)
