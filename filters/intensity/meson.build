filter_sources += files(
  'cast.c',
  'clamp.c',
  'expression.c',
  'mask.c',
  'math.c',
)
