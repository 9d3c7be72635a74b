filter_sources += files(
  'label_index.c',
  'label_sums.c',
  'stats.c',
)
filter_kernels += files(
  'label_sums.cl',
)
