filter_sources += files(
  'components.c',
  'itk_histogram.c',
  'largest.c',
  'otsu.c',
  'threshold.c',
)
