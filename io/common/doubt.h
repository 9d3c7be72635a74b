/* Input that may give a wrong image is refused, unless the user has accepted that kind of doubt. */
#ifndef VF_IO_DOUBT_H
#define VF_IO_DOUBT_H

#include "core/base/error.h"

typedef enum vf_doubt {
    VF_DOUBT_GAPS,     /* slices or frames may be missing */
    VF_DOUBT_GEOMETRY, /* the spacing, place or direction may be wrong */
    VF_DOUBT_ORDER,    /* slices, frames or channels may be mixed up */
    VF_DOUBT_VALUES,   /* the stored values may not be the real ones */
} vf_doubt;

/* Turns the text of `accept=`, which may be NULL, into a bit for each vf_doubt. */
vf_status vf_parse_doubts(const char *text, unsigned *accepted, vf_error **err);

/* Fails with the cause and how to accept it. If `accepted` has the doubt, it only warns. */
vf_status vf_raise_doubt(vf_doubt doubt, unsigned accepted, const vf_warnings *warnings,
                         vf_error **err, const char *format, ...) VF_PRINTF(5, 6);

/* The same for a vf_read_request. */
#define VF_DOUBT(request, doubt, err, ...)                                                         \
    vf_raise_doubt(VF_DOUBT_##doubt, (request)->accepted, (request)->warnings, err, __VA_ARGS__)

/* Whether the user's keys replace all of the file's geometry. */
#define VF_IS_PLACED_BY_USER(request)                                                              \
    ((request)->given_spacings && (request)->given_origin && (request)->given_direction)

#endif
