install_subdir('../core/include/voxflow', install_dir: get_option('includedir'), install_tag: 'devel')
install_subdir('../pipelines', install_dir: get_option('datadir') / 'voxflow', install_tag: 'runtime')

# The headers include none of the library's dependencies, so the file must not ask for them.
import('pkgconfig').generate(
  name: 'voxflow',
  description: 'Medical image pipelines on any OpenCL device',
  libraries: ['-L${libdir}', '-lvoxflow'],
)
