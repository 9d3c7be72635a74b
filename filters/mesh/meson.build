filter_sources += files(
  'cube_cases.c',
  'mesh_stats.c',
  'mesh_to_mask.c',
  'smooth_mesh.c',
  'surface.c',
  'windowed_sinc.c',
)
filter_kernels += files(
  'mesh_program.cl',
  'mesh_stats.cl',
  'mesh_to_mask.cl',
  'smooth_mesh.cl',
  'surface.cl',
)
