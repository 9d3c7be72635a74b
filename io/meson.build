io_deps = []
io_sources = files()
io_filter_sources = files()
