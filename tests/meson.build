# These are loaded into the linker that PoCL starts too, which has no sanitizer's runtime.
preloaded = {'name_prefix': '', 'c_args': '-fno-sanitize=all', 'dependencies': dependency('dl')}

subdir('fuzz')

criterion = dependency('criterion', required: get_option('tests'))
if not criterion.found()
  subdir_done()
endif

engine_tests = executable('engine-tests',
  files(
    'engine/support.c',
    'engine/test_calls.c',
    'engine/test_deflate.c',
    'engine/test_devices.c',
    'engine/test_executor.c',
    'engine/test_filter_api.c',
    'engine/test_grids.c',
    'engine/test_language.c',
    'engine/test_memory.c',
    'engine/test_programs.c',
    'engine/test_streams.c',
    'engine/test_tiling.c',
  ),
  include_directories: includes,
  link_with: internals,
  dependencies: [criterion, library_deps],
)
test('engine', engine_tests, args: ['--jobs=2'], timeout: 1200, verbose: true,
  env: {'POCL_WORK_GROUP_SPECIALIZATION': '0'},
)

shared_module('small_device', 'tiling/small_device.c', kwargs: preloaded)
shared_module('no_float64', 'pixel_types/no_float64.c', kwargs: preloaded)
# With GLib, since clang-tidy borrows these flags for glib_for_tsan.c, which only TSan's build has.
shared_module('keep_loaded', 'sanitizers/keep_loaded.c',
  name_prefix: '',
  c_args: '-fno-sanitize=all',
  dependencies: glib,
)

foreach name : ['planted', 'many_threads']
  executable(name, 'sanitizers' / name + '.c', dependencies: [voxflow_dep, base_deps])
endforeach

wrapped = [
  'vf_pool_take', 'vf_pool_return', 'vf_program_spans', 'vf_job_program', 'vf_job_own_program',
  'vf_device_lanes', 'clCreateProgramWithSource', 'clEnqueueNDRangeKernel',
]
executable('voxflow-for-oclgrind', 'oclgrind/harness.c',
  objects: voxflow.extract_all_objects(recursive: false),
  include_directories: includes,
  link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped),
  link_with: internals,
  dependencies: [library_deps, dependency('nettle'), dependency('gio-2.0')],
)

subdir('faults')
subdir('launches')
