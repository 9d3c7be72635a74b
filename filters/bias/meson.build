filter_sources += files(
  'field_fit.c',
  'lattice.c',
  'n4.c',
  'samples.c',
  'tissue_level.c',
)
filter_kernels += files(
  'n4_fit.cl',
  'n4_lattice.cl',
  'n4_sharpen.cl',
  'n4_voxels.cl',
)
