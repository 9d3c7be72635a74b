datadir = get_option('datadir')

install_subdir('../core/include/voxflow', install_dir: get_option('includedir'))
install_subdir('../pipelines', install_dir: datadir / 'voxflow')
install_data(embed_kernel.full_path(), install_dir: datadir / 'voxflow')
install_data('completion.bash', rename: 'voxflow', install_dir: datadir / 'bash-completion/completions')

configure_file(
  input: 'voxflow.pc.in',
  output: 'voxflow.pc',
  configuration: {
    'version': meson.project_version(),
    'includedir': routes['libdir to includedir'],
    'datadir': routes['libdir to datadir'],
  },
  install_dir: get_option('libdir') / 'pkgconfig',
)

custom_target('manual',
  output: 'voxflow.1',
  command: [find_program('write_manual.py'), voxflow, '@OUTPUT@'],
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
