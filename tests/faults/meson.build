# The driver has the shim built in, so that it also comes before a sanitizer's own. A sanitizer
# calls it while starting, too early for code that it checks.
shim = static_library('shim', 'shim.c', 'shim_opencl.c', 'shim_system.c',
  c_args: '-fno-sanitize=all',
  dependencies: dependency('dl'),
)
shared_module('shim', link_whole: shim, name_prefix: '')
executable('fault-driver', 'driver.c',
  link_whole: shim,
  dependencies: [voxflow_dep, base_deps],
  export_dynamic: true,
)
shared_module('posing_driver', 'posing_driver.c',
  name_prefix: '',
  c_args: '-fno-sanitize=all',
  dependencies: [dependency('dl'), dependency('OpenCL')],
)
