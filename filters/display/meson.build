filter_sources += files(
)
