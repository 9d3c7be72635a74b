filter_sources += files(
  'gaussian.c',
  'median.c',
  'median_network.c',
)
filter_kernels += files(
  'median.cl',
)
