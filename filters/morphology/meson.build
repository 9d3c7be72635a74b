filter_sources += files(
  'ball.c',
  'close.c',
  'dilate.c',
  'distance.c',
  'erode.c',
  'fill_holes.c',
  'open.c',
)
filter_kernels += files(
  'ball.cl',
)
