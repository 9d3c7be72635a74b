filter_sources += files(
  'level.c',
  'mask_share.c',
  'patch_layout.c',
  'patch_reader.c',
  'patches.c',
  'stitch.c',
  'tile_store.c',
  'tissue.c',
)
