dicomweb_sources = files(
  'address.c',
  'http.c',
  'module.c',
  'multipart.c',
  'retrieve.c',
  'search.c',
  'settings.c',
  'status.c',
  'store.c',
)
