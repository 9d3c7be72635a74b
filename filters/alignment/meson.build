filter_sources += files(
  'eigen.c',
  'fit.c',
  'fit_points.c',
  'icp.c',
  'least_squares.c',
  'pairs.c',
  'pose_search.c',
  'pose_steps.c',
  'spread.c',
  'surface_samples.c',
  'triangle_tree.c',
)
