filter_sources += files(
  'block_matching.c',
  'block_search.c',
  'delay.c',
  'earlier_frame.c',
  'frame.c',
  'frame_median.c',
  'reduce_frames.c',
  'temporal.c',
)
filter_kernels += files(
  'block_search.cl',
  'frame_median.cl',
  'reduce_frames.cl',
  'temporal.cl',
)
