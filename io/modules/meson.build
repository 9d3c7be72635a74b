# A module reaches only what libvoxflow exports, so it links its own copy of the stateless helpers.
module_helpers = static_library('module-helpers',
  objects: internals.extract_objects(core_shared_sources, io_shared_sources),
  pic: true,
)
# Clang's sanitizers leave their own symbols undefined, and so need -Db_lundef=false.
no_undefined = get_option('b_lundef') ? ['-Wl,--no-undefined'] : []
module_dep = declare_dependency(
  link_with: [libvoxflow, module_helpers],
  link_args: ['-Wl,--exclude-libs,ALL', no_undefined],
  include_directories: includes,
  dependencies: base_deps,
)
module_options = {
  'name_prefix': '',
  'gnu_symbol_visibility': 'hidden',
  'install': true,
  'install_dir': get_option('libdir') / module_folder,
}

libtiff = dependency('libtiff-4', version: '>= 4.5')
shared_module('tiff', tiff_sources,
  dependencies: [
    module_dep, libtiff, dependency('libisal'), dependency('libjpeg'), dependency('libopenjp2'),
  ],
  kwargs: module_options,
)

openslide = dependency('openslide', required: get_option('slides'))
if openslide.found()
  shared_module('slide', slide_sources,
    dependencies: [module_dep, openslide, libtiff],
    kwargs: module_options,
  )
endif

shared_module('dicom', dicom_sources,
  dependencies: [module_dep, dicom_deps],
  # Its voxel loops are vectorised only at this level.
  override_options: ['optimization=3'],
  kwargs: module_options,
)

shared_module('dicomweb', dicomweb_sources,
  dependencies: [module_dep, dependency('libcurl', version: '>= 7.84')],
  kwargs: module_options,
)

if builds_onnx_module
  shared_module('onnx', onnx_module_sources,
    c_args: ['-idirafter', onnx_header_folders[0], '-fno-math-errno', '-fno-trapping-math'],
    dependencies: [module_dep, dependency('gmodule-no-export-2.0')],
    override_options: ['optimization=3'],
    kwargs: module_options,
  )
endif

shared_module('zarr', zarr_sources,
  dependencies: [
    module_dep, dependency('blosc'), dependency('libdeflate'), dependency('libisal'),
    dependency('libzip'), dependency('libzstd'),
  ],
  override_options: ['optimization=3'],
  kwargs: module_options,
)

libhdf5 = dependency('hdf5', language: 'c', version: '>= 1.10.7')
shared_module('hdf5',
  '../formats/hdf5/access.c', '../formats/transform/itk_hdf5.c', '../formats/uff/arrays.c',
  '../formats/uff/reader.c',
  dependencies: [module_dep, libhdf5],
  kwargs: module_options,
)

shared_module('igtl', igtl_sources,
  dependencies: [module_dep, dependency('gio-2.0'), dependency('libisal')],
  kwargs: module_options,
)

video_deps = []
foreach name : ['libavcodec', 'libavformat', 'libavutil', 'libswscale']
  video_deps += dependency(name, required: get_option('video'), disabler: true)
endforeach
shared_module('video', '../formats/video/video.c',
  dependencies: [module_dep, video_deps],
  kwargs: module_options,
)

if has_viewer
  shared_module('viewer',
    objects: viewer.extract_all_objects(recursive: false),
    dependencies: [module_dep, viewer_deps],
    kwargs: module_options,
  )
endif
