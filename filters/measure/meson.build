filter_sources += files(
  'compare.c',
  'finite_sums.c',
  'label_index.c',
  'label_percentiles.c',
  'label_places.c',
  'label_sums.c',
  'nearest_point.c',
  'require.c',
  'sparse_distances.c',
  'stats.c',
  'tally.c',
)
filter_kernels += files(
  'compare.cl',
  'fold.cl',
  'label_percentiles.cl',
  'label_places.cl',
  'label_sums.cl',
  'stack.cl',
  'tally.cl',
)
