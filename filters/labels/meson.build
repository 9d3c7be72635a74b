filter_sources += files(
  'centre/branch_shape.c',
  'centre/centre_lines.c',
  'centre/line_graph.c',
  'centre/tracing.c',
  'centre/tube.c',
  'drop_labels.c',
  'interpolate_slices.c',
  'label_edit.c',
  'margin.c',
  'merge_labels.c',
  'name_list.c',
  'pick_labels.c',
  'rename_labels.c',
  'slice_distances.c',
  'smooth_labels.c',
)
filter_kernels += files(
  'margin.cl',
)
