filter_sources += files(
  'bare.c',
  'climb.c',
  'linear.c',
  'newton.c',
  'patches.c',
  'ranking.c',
  'scales.c',
  'search.c',
  'starts.c',
  'subject.c',
)
filter_kernels += files(
  'patch_information.cl',
  'patch_sampling.cl',
  'patches.cl',
  'scales.cl',
)
