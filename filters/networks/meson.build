filter_sources += files(
  'classify.c',
  'infer.c',
  'network.c',
)

onnx_module_sources = files(
  'onnx/batches.c',
  'onnx/classes.c',
  'onnx/free_sizes.c',
  'onnx/layout.c',
  'onnx/mosaic.c',
  'onnx/output.c',
  'onnx/planning.c',
  'onnx/protobuf.c',
  'onnx/rows.c',
  'onnx/runtime.c',
  'onnx/scores.c',
  'onnx/session.c',
  'onnx/weight_files.c',
  'onnx/windows.c',
)

# Only the header is needed. The module loads the library itself, so it holds no path to it.
onnx_header_folders = []
onnx_installer = find_program('../../scripts/install-onnxruntime')
foreach prefix : [run_command(onnx_installer, '--where', check: true).stdout().strip(),
                  '/usr/local', '/usr']
  foreach folder : ['include/onnxruntime/core/session', 'include/onnxruntime', 'include']
    if import('fs').is_file(prefix / folder / 'onnxruntime_c_api.h')
      onnx_header_folders += prefix / folder
    endif
  endforeach
endforeach
builds_onnx_module = get_option('onnxruntime').require(onnx_header_folders.length() > 0,
  error_message: 'run scripts/install-onnxruntime').allowed()
summary('Networks (ONNX Runtime)', builds_onnx_module, bool_yn: true)
