filter_sources += files(
  'resample.c',
)
