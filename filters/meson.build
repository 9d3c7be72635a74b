skeleton_sources = files()
filter_sources = files()
filter_kernels = files()
