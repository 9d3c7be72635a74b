/* Gives a source's frames to the `read` node. While they are asked for in order, it reads ahead. */
#ifndef VF_IO_PLAYER_H
#define VF_IO_PLAYER_H

#include "io/common/read_args.h"

typedef struct vf_player vf_player;

/* NULL if the frames are better read on demand. The source must outlive the player. */
vf_player *vf_player_new(const vf_source *source, const vf_read_args *args);

/* Accepts NULL. */
void vf_player_free(vf_player *player);

vf_status vf_player_fetch(vf_player *player, vf_job *job, vf_image **out);

#endif
