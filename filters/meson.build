# Kernel files need names that no other folder uses.
filter_sources = []
filter_kernels = []

subdir('alignment')
subdir('bias')
subdir('diffusion')
subdir('display')
subdir('features')
subdir('frames')
subdir('geometry')
subdir('intensity')
subdir('measure')
subdir('mesh')
subdir('morphology')
subdir('motion')
subdir('networks')
subdir('registration')
subdir('segmentation')
subdir('skeletons')
subdir('slides')
subdir('smoothing')
subdir('transforms')
subdir('ultrasound')
