# The wheel. meson-python puts the library and its modules beside the package, and sets the rpaths.
python = import('python').find_installation(pure: false)
package_folder = python.get_install_dir() / 'voxflow'

# A wheel's scripts have no fixed path to its libraries, so the program lies in the package.
program_folder = package_folder / 'bin'
python.install_sources('_voxflow_command.py')

install_subdir('../pipelines', install_dir: package_folder)
install_subdir('voxflow',
  install_dir: python.get_install_dir(),
  exclude_directories: '__pycache__',
)
