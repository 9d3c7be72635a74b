/* Splits a multipart body (RFC 2046) as it arrives, and holds only a few bytes of it. */
#ifndef VF_IO_DICOMWEB_MULTIPART_H
#define VF_IO_DICOMWEB_MULTIPART_H

#include <voxflow/base.h>

typedef struct web_part_handler {
    vf_status (*take)(void *user, const char *bytes, size_t count, vf_error **err);
    vf_status (*end)(void *user, vf_error **err); /* only for a part that has come whole */
    void *user;
} web_part_handler;

typedef struct web_multipart web_multipart;

/* `content_type` is the header's value, which has the boundary. */
vf_status web_multipart_new(const char *content_type, web_part_handler handler, web_multipart **out,
                            vf_error **err);
void web_multipart_free(web_multipart *parser);
VF_DEFINE_AUTO(web_multipart, web_multipart_free)

vf_status web_multipart_feed(web_multipart *parser, const char *bytes, size_t count,
                             vf_error **err);

/* Whether the closing boundary has come. */
bool web_multipart_has_ended(const web_multipart *parser);

#endif
