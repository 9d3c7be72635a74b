filter_sources += files(
  'design.c',
  'fit_tensor.c',
)
filter_kernels += files(
  'fit_tensor.cl',
)
