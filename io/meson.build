io_deps = [dependency('gmodule-no-export-2.0'), dependency('dl')]

# Modules link these too, so they must keep no state.
io_shared_sources = files('output_file.c')

io_sources = io_shared_sources + files(
  'formats.c',
  'module.c',
)
io_filter_sources = files()
