filter_sources += files(
  'frame.c',
  'reduce_frames.c',
)
filter_kernels += files(
  'reduce_frames.cl',
)
