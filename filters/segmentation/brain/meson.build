filter_sources += files(
  'brain_surface.c',
  'coarse_scan.c',
  'outline.c',
  'outline_costs.c',
  'plausibility.c',
  'rays.c',
  'shading.c',
  'smoothest_cut.c',
  'starts.c',
  'volume.c',
)
