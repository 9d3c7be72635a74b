cli_sources = files(
  'apply.c',
  'check.c',
  'devices.c',
  'filters.c',
  'info.c',
  'main.c',
  'output.c',
  'plugins.c',
  'progress.c',
  'run.c',
  'running.c',
)
