# The library starts it, so it lies with the modules.
executable('try-device', 'answers.c', 'main.c', 'phantoms.c',
  include_directories: includes,
  dependencies: [voxflow_dep, base_deps],
  install: true,
  install_dir: get_option('libdir') / module_folder,
  install_rpath: '$ORIGIN/..',
)
