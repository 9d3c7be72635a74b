/* What built-in filters may say of their launches, beyond what is promised to plugins. */
#ifndef VF_CORE_LAUNCH_EXTRAS_H
#define VF_CORE_LAUNCH_EXTRAS_H

#include <voxflow/kernel.h>

/*
 * The program's next launch takes at most about `steps`, each a read with a little arithmetic, so
 * that it can be cut if that is long. Otherwise each byte of its buffers counts as a step.
 */
void vf_program_expect_steps(vf_program *program, double steps);

/* The same for a kernel that carries nothing from one tile of its FOR_EACH_TILE to the next. */
void vf_program_expect_tiles(vf_program *program, int64_t tiles, double steps_each);

/*
 * As vf_job_program, for text that is all ours. A plugin that calls the skeleton then shares the
 * built-in filters' compiled kernels.
 */
vf_program *vf_job_own_program(vf_job *job, int lanes);

bool vf_buffer_has_room(const vf_buffer *buffer, size_t bytes);

/* The local memory that a kernel's arguments may take. */
size_t vf_job_local_bytes(const vf_job *job);

/* The program's barriers are ours and suit any GROUP_SIZE, even if a plugin adds text to it. */
void vf_program_allow_smaller_groups(vf_program *program);

#endif
