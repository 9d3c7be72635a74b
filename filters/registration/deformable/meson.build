filter_sources += files(
  'deformable.c',
  'delivery.c',
  'field.c',
  'forces.c',
  'levels.c',
  'raster.c',
  'search.c',
)
filter_kernels += files(
  'deform_field.cl',
  'deform_forces.cl',
  'deform_levels.cl',
  'deform_raster.cl',
  'deform_search.cl',
)
