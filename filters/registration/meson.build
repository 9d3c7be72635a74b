filter_sources += files(
  'initial.c',
  'prepare.c',
  'register.c',
)
filter_kernels += files('prepare.cl')

subdir('linear')
subdir('deformable')
