filter_sources += files(
  'picture.c',
  'slice_view.c',
  'snapshot.c',
)
