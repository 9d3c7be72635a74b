tiff_sources = files(
  'handle.c',
  'module.c',
  'page.c',
  'pyramid_directories.c',
  'pyramid_reader.c',
  'pyramid_writer.c',
  'reader.c',
  'shaped.c',
  'stack.c',
  'tile_encoding.c',
  'tiled_page.c',
  'writer.c',
)
