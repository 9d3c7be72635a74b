# Each C file here is a target. Only scripts/fuzz builds them, since they need clang.
fuzz_files = run_command('find', '.', '-name', '*.c', '-printf', '%P\n', check: true).stdout().split()
fuzz_support = []
foreach file : fuzz_files
  fuzz_support += file.startswith('support/') ? [file] : []
endforeach
fuzz_support_library = static_library('fuzz-support', fuzz_support,
  include_directories: includes,
  dependencies: base_deps,
  build_by_default: false,
)

# What a target needs besides the library, all of whose symbols it can reach.
planning_cases = []
foreach name : [
  'batch/case', 'batch/case_pipeline', 'batch/case_table', 'batch/cohort', 'batch/companions', 'batch/files',
  'batch/fingerprint', 'batch/headings', 'batch/names', 'batch/neutral_names', 'batch/owner',
  'batch/copies', 'batch/earlier', 'batch/holdings', 'batch/moves', 'batch/pairing',
  'batch/places', 'batch/roster', 'batch/servers', 'batch/verdict',
  'batch/record', 'batch/own_tables', 'batch/targets', 'interrupt', 'output', 'plugins', 'progress', 'running', 'unneeded_gpu',
]
  planning_cases += files('../../cli' / name + '.c')
endforeach
fuzz_extras = {
  'cases': declare_dependency(sources: planning_cases, dependencies: dependency('nettle')),
  'hdf5': libhdf5,
  'model': declare_dependency(sources: files(
    '../../filters/networks/onnx/free_sizes.c', '../../filters/networks/onnx/protobuf.c',
    '../../filters/networks/onnx/weight_files.c',
  )),
  'multipart': declare_dependency(sources: files(
    '../../io/formats/dicomweb/address.c', '../../io/formats/dicomweb/multipart.c',
  )),
  'openigtlink': declare_dependency(
    sources: files('../../io/formats/igtl/link.c', '../../io/formats/igtl/message.c', '../../io/formats/igtl/receiver.c'),
    link_args: '-Wl,--wrap=igtl_link_find_first_peer',
    dependencies: [dependency('gio-2.0'), dependency('libisal')],
  ),
}

foreach file : fuzz_files
  if not file.contains('/')
    name = file.split('.')[0]
    executable('fuzz-' + name, file,
      include_directories: includes,
      link_whole: fuzz_support_library,
      link_args: '-fsanitize=fuzzer',
      link_language: 'cpp', # the DICOM module needs that part of the sanitizers
      dependencies: [voxflow_dep, base_deps, fuzz_extras.get(name, [])],
      build_by_default: false,
    )
  endif
endforeach
