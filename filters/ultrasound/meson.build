filter_sources += files(
  'log_compress.c',
  'scan_convert.c',
)
filter_kernels += files(
  'log_compress.cl',
  'scan_convert.cl',
)
