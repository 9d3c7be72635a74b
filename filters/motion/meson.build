filter_sources += files(
  'descent.c',
  'motion_correct.c',
  'pose.c',
  'program.c',
  'pyramid.c',
  'reference.c',
  'tracking.c',
)
filter_kernels += files(
  'motion_descent.cl',
  'motion_gaps.cl',
  'motion_points.cl',
  'motion_similarity.cl',
  'motion_spline.cl',
  'motion_thinning.cl',
)
