slide_sources = files(
  'level.c',
  'module.c',
  'small_level.c',
)
