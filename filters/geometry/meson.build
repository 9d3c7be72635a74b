filter_sources += files(
  'plane.c',
  'project.c',
  'resample.c',
)
filter_kernels += files(
  'project.cl',
)
