/* For formats that have only a few types, and number them. */
#ifndef VF_IO_TYPE_CODES_H
#define VF_IO_TYPE_CODES_H

#include "io/common/format.h"

/* A list of these has the narrowest types first. */
typedef struct vf_type_code {
    int code;
    vf_type type;
} vf_type_code;

bool vf_type_of_code(const vf_type_code *codes, size_t count, int code, vf_type *type);

/* The first entry that holds every value of the type; NULL if none does. */
const vf_type_code *vf_code_for_type(const vf_type_code *codes, size_t count, vf_type type);

/* Refuses a request for which there is no such entry. */
vf_status vf_check_type_codes(const vf_type_code *codes, size_t count, const char *format,
                              const vf_write_request *request, vf_error **err);

#endif
