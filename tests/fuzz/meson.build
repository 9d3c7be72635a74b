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
fuzz_extras = {}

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
