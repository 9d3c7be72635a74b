cli_sources = files(
  'apply.c',
  'check.c',
  'devices.c',
  'filters.c',
  'info.c',
  'interrupt.c',
  'main.c',
  'new_plugin.c',
  'output.c',
  'pipelines.c',
  'plugins.c',
  'progress.c',
  'run.c',
  'running.c',
  'view.c',
)
subdir('batch')
