/* Changes the values of a source's labels as its voxels are read. */
#ifndef VF_IO_RELABEL_H
#define VF_IO_RELABEL_H

#include "io/common/format.h"

typedef struct vf_label_move {
    int from_layer, to_layer;
    int64_t from; /* 0 stands for every value of the layer but 0 */
    int64_t to;
} vf_label_move;

/*
 * Puts a source of so many layers around this one, which must have no `find_frame`. A value without
 * a move becomes 0, and the type widens if a new value needs that. Coarser levels are left out.
 */
void vf_source_relabel(vf_source *source, const vf_label_move *moves, size_t count, int layers);

#endif
