filter_sources += files(
  'clear_border.c',
  'components.c',
  'hysteresis.c',
  'itk_histogram.c',
  'largest.c',
  'otsu.c',
  'threshold.c',
)
