filter_sources += files(
  'edges.c',
  'picture.c',
  'render.c',
  'slice_view.c',
  'snapshot.c',
  'view.c',
)
