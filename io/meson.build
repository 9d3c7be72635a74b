configure_file(
  output: 'module_folder.h',
  configuration: {'VF_MODULE_FOLDER': '"@0@"'.format(module_folder)},
)

io_deps = [
  dependency('gmodule-no-export-2.0'),
  dependency('libdeflate'),
  dependency('libisal'),
  dependency('libjpeg'),
  dependency('libpng'),
  dependency('zlib'),
]

# Modules link these too, so they must keep no state.
io_shared_sources = files(
  'bulk.c',
  'geometry.c',
  'input_file.c',
  'output_file.c',
  'paths.c',
  'payload/values.c',
  'sink.c',
  'source.c',
  'stream/relay.c',
  'units.c',
)

io_sources = io_shared_sources + files(
  'describe.c',
  'formats.c',
  'jpeg.c',
  'levels.c',
  'mesh/cursor.c',
  'mesh/mesh_file.c',
  'mesh/obj.c',
  'mesh/ply.c',
  'mesh/records.c',
  'mesh/stl.c',
  'mesh/vtk_read.c',
  'mesh/vtk_write.c',
  'mesh/weld.c',
  'metaimage.c',
  'module.c',
  'nifti.c',
  'nifti_geometry.c',
  'nifti_header.c',
  'nrrd.c',
  'nrrd_axes.c',
  'payload/data_files.c',
  'payload/deflate_block.c',
  'payload/deflate_words.c',
  'payload/deflater.c',
  'payload/gzip_index.c',
  'payload/inflater.c',
  'payload/payload_read.c',
  'payload/payload_write.c',
  'picture.c',
  'png.c',
  'read_args.c',
  'slices.c',
  'stream/numbered.c',
  'stream/player.c',
  'stream/selection.c',
  'stream/spool.c',
  'table_file.c',
  'text_header.c',
)
io_filter_sources = files('read.c', 'write.c')
