shared_module('limited_device', 'limited_device.c', kwargs: preloaded)
shared_module('group_plugin', 'group_plugin.c', name_prefix: '', dependencies: voxflow_dep)
