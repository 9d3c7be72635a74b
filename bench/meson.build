shared_module('demons', 'demons.c', name_prefix: '', dependencies: voxflow_dep)

if has_viewer
  executable('viewer-frames', 'viewer_frames.c',
    c_args: '-DGLFW_INCLUDE_NONE',
    include_directories: includes,
    link_with: [viewer, libvoxflow, module_helpers],
    dependencies: [base_deps, viewer_deps],
  )
endif
