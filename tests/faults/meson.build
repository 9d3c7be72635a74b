# The driver has the shim built in, so that it also comes before a sanitizer's own.
shim_sources = files('shim.c', 'shim_opencl.c', 'shim_system.c')
shared_module('shim', shim_sources, name_prefix: '', dependencies: dependency('dl'))
executable('fault-driver', 'driver.c', shim_sources,
  dependencies: [voxflow_dep, base_deps, dependency('dl')],
  export_dynamic: true,
)
