filter_sources += files(
  'chart.c',
  'edges.c',
  'pen.c',
  'picture.c',
  'render.c',
  'slice_view.c',
  'snapshot.c',
  'view.c',
)
