igtl_sources = files(
  'link.c',
  'message.c',
  'module.c',
  'receiver.c',
  'sender.c',
)
