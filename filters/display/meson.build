filter_sources += files(
  'picture.c',
  'render.c',
  'slice_view.c',
  'snapshot.c',
  'view.c',
)
