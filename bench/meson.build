if has_viewer
  executable('viewer-frames', 'viewer_frames.c',
    c_args: '-DGLFW_INCLUDE_NONE',
    link_with: viewer,
    dependencies: [module_dep, viewer_deps],
  )
endif
