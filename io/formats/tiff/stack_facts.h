/* What the pages of a TIFF file are: channels, slices and frames. */
#ifndef VF_IO_TIFF_STACK_FACTS_H
#define VF_IO_TIFF_STACK_FACTS_H

#include "io/common/format.h"

enum { TIFF_CHANNEL, TIFF_SLICE, TIFF_FRAME, TIFF_AXES };
#define TIFF_AXIS_LETTERS "CZT"

/* Planes that follow each other on pages that do. */
typedef struct tiff_run {
    double place[TIFF_AXES]; /* of the first plane */
    double page;             /* counted among all of the file's, thumbnails too */
    double count;
} tiff_run;

typedef struct tiff_stack {
    double size[TIFF_AXES];    /* all 0 if the file does not say */
    char order[TIFF_AXES + 1]; /* the letters C, Z and T, fastest first */
    double spacing[3], seconds;
    bool labels;
    bool palette_is_for_display;
    bool is_ome;         /* which counts the samples of a page among the channels */
    bool may_lack_pages; /* the other planes then follow the pixels of the first */
    GArray *runs;        /* NULL if the pages are just the planes, in order */
    json_t *images;      /* for `info`; NULL unless the file holds several */
} tiff_stack;

void tiff_stack_clear(tiff_stack *stack);

/* The number of the plane at that place. */
double tiff_stack_plane(const tiff_stack *stack, const double place[TIFF_AXES]);

/* Takes letters such as "XYZCT" or "czt". Others, and NULL, are passed over. */
void tiff_stack_take_order(tiff_stack *stack, const char *letters);

#endif
