filter_sources += files(
  'canny.c',
  'convolve.c',
  'derivatives.c',
  'gradient.c',
  'gradient_magnitude.c',
  'laplacian_of_gaussian.c',
  'vesselness.c',
)
filter_kernels += files(
  'canny.cl',
  'convolve.cl',
  'gradient.cl',
  'laplacian_of_gaussian.cl',
  'vesselness.cl',
)
