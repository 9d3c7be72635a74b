wanted = get_option('viewer')
viewer_deps = core_deps
has_viewer = true
foreach name : ['epoxy', 'glfw3', 'imgui']
  found = dependency(name, required: wanted)
  viewer_deps += found
  has_viewer = has_viewer and found.found()
endforeach
fonts = get_option('viewer_fonts')
foreach font : fonts
  wanted = wanted.require(import('fs').is_file(font),
    error_message: font + ' is missing; install fonts-inter or set viewer_fonts',
  )
endforeach
has_viewer = has_viewer and wanted.allowed()
if not has_viewer
  subdir_done()
endif

# The licences of what is built in must go wherever the module does.
install_data('ImGui-MIT.txt', 'Inter-OFL.txt',
  install_dir: get_option('wheel') ? package_folder : get_option('datadir') / 'voxflow',
)

# The module itself is made in io/modules, where a build tree keeps them all.
viewer = static_library('viewer',
  'app/app.c',
  'app/bars.c',
  'app/display_panel.c',
  'app/frame.c',
  'app/keys.c',
  'app/messages.c',
  'app/module.c',
  'app/offscreen.c',
  'app/pipeline_panel.c',
  'app/pointer.c',
  'app/window.c',
  'gl/objects.c',
  'gl/painter.c',
  'gl/slices.c',
  'gl/upload.c',
  'gl/volume.c',
  'model/colours.c',
  'model/content.c',
  'model/panes.c',
  'model/pictures.c',
  'model/scene.c',
  'model/summary.c',
  'model/voxels.c',
  'session/answer.c',
  'session/document.c',
  'session/files.c',
  'session/outline.c',
  'session/saving.c',
  'session/tunings.c',
  'session/words.c',
  'session/worker.c',
  'sharing/sharing.c',
  'ui/annotations.c',
  'ui/fonts.c',
  'ui/imgui.cpp',
  'ui/legend.c',
  'ui/triangles.c',
  'ui/widgets.c',
  embed.process('gl/common.glsl', 'gl/mesh.glsl', 'gl/rays.glsl', 'gl/slice.glsl',
    'ui/triangles.glsl',
  ),
  c_args: ['-DGLFW_INCLUDE_NONE',
    '-DVF_REGULAR_FONT="@0@"'.format(fonts[0]), '-DVF_BOLD_FONT="@0@"'.format(fonts[1])],
  include_directories: includes,
  dependencies: [base_deps, viewer_deps],
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
