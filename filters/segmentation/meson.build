filter_sources += files(
  'argmax.c',
  'clear_border.c',
  'components.c',
  'flood_queue.c',
  'hysteresis.c',
  'itk_histogram.c',
  'largest.c',
  'level_set.c',
  'multi_otsu.c',
  'otsu.c',
  'otsu_levels.c',
  'region_grow.c',
  'relabel.c',
  'threshold.c',
  'watershed.c',
)
filter_kernels += files(
  'argmax.cl',
  'level_set.cl',
  'level_set_start.cl',
  'multi_otsu.cl',
)
subdir('brain')
