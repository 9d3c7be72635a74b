filter_sources += files(
  'bilateral.c',
  'blur.c',
  'curvature_diffusion.c',
  'gaussian.c',
  'mean.c',
  'median.c',
  'median_network.c',
  'non_local_means.c',
  'sharpen.c',
  'vector_median.c',
)
filter_kernels += files(
  'bilateral.cl',
  'curvature_diffusion.cl',
  'gradient_energy.cl',
  'median.cl',
  'median_other.cl',
  'non_local_means.cl',
  'vector_median.cl',
)
