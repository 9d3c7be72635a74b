filter_sources += files(
  'ball.c',
  'close.c',
  'contour.c',
  'dilate.c',
  'distance.c',
  'erode.c',
  'fill_holes.c',
  'grey_ball.c',
  'grey_close.c',
  'grey_dilate.c',
  'grey_erode.c',
  'grey_open.c',
  'open.c',
  'skeleton.c',
  'top_hat.c',
)
filter_kernels += files(
  'ball.cl',
  'ball_sweep.cl',
  'contour.cl',
  'grey_ball.cl',
)
