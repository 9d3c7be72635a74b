filter_sources += files(
  'dose_bins.c',
  'dose_field.c',
  'dvh.c',
  'figures.c',
  'gamma.c',
  'outline.c',
  'sampling.c',
  'solid.c',
  'stack.c',
  'structures.c',
)
filter_kernels += files(
  'gamma.cl',
  'gamma_cells.cl',
)
