project('voxflow', 'c', 'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=debugoptimized', 'warning_level=2'],
)

# Installed parts find each other by relative paths, so the prefix can be moved.
soversion = 0
module_folder = 'voxflow-@0@'.format(soversion)
routes = {}
foreach route : ['bindir to libdir', 'libdir to includedir', 'libdir to datadir']
  ends = route.split(' to ')
  routes += {route: run_command('realpath', '--canonicalize-missing', '--no-symlinks',
    '--relative-to', get_option('prefix') / get_option(ends[0]),
    get_option('prefix') / get_option(ends[1]),
    check: true,
  ).stdout().strip()}
endforeach

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DCL_TARGET_OPENCL_VERSION=120',
  '-DVF_VERSION="@0@"'.format(meson.project_version()),
  '-Wno-missing-field-initializers',
  '-Wshadow',
  language: ['c', 'cpp'],
)

glib = dependency('glib-2.0', version: '>= 2.68')
jansson = dependency('jansson')
libm = cc.find_library('m')
base_deps = [glib, jansson, libm]
if get_option('b_sanitize') == 'thread'
  glib_for_tsan = shared_library('glib-for-tsan', 'tests/sanitizers/glib_for_tsan.c', dependencies: glib)
  base_deps = [declare_dependency(link_with: glib_for_tsan)] + base_deps
endif

public_includes = include_directories('core/include')
includes = [public_includes, include_directories('.')]

# name.cl becomes name.cl.h, which defines the string name_cl.
embed_kernel = find_program('scripts/embed_kernel.py')
embed = generator(embed_kernel,
  output: '@PLAINNAME@.h',
  arguments: ['@INPUT@', '@OUTPUT@'],
)

subdir('core')
subdir('fast')
subdir('filters')
subdir('io')

builtins = custom_target('builtins',
  input: filter_sources + io_filter_sources,
  output: 'builtins.c',
  command: [find_program('scripts/list_filters.py'), '@OUTPUT@', '@INPUT@'],
)

# The engine's tests link this, to reach what the shared library hides.
library_deps = base_deps + core_deps + io_deps
internals = static_library('voxflow-internals',
  core_sources, fast_sources, filter_sources, io_sources,
  io_filter_sources, builtins, embed.process(core_kernels + filter_kernels),
  include_directories: includes,
  dependencies: library_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

libvoxflow = shared_library('voxflow',
  link_whole: internals,
  dependencies: library_deps,
  soversion: soversion,
  install: true,
)
voxflow_dep = declare_dependency(
  link_with: libvoxflow,
  include_directories: public_includes,
  variables: {'embed_kernel': embed_kernel.full_path()},
)
meson.override_dependency('voxflow', voxflow_dep)

subdir('cli')
program_folder = get_option('bindir')
if get_option('wheel')
  subdir('python')
endif
voxflow = executable('voxflow', cli_sources,
  dependencies: [voxflow_dep, base_deps, dependency('nettle')],
  install: true,
  install_dir: program_folder,
  install_rpath: get_option('wheel') ? '' : '$ORIGIN' / routes['bindir to libdir'],
)
meson.override_find_program('voxflow', voxflow)

subdir('cli/trial')
subdir('viewer')
foreach format : ['dicom', 'dicomweb', 'igtl', 'slide', 'tiff', 'zarr']
  subdir('io/formats' / format)
endforeach
subdir('io/modules')
if not get_option('wheel')
  subdir('bench')
  subdir('packaging')
endif
if get_option('tests').disable_auto_if(meson.is_subproject()).allowed()
  subdir('tests')
endif
