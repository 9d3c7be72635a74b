#ifndef VF_CORE_AVAILABLE_H
#define VF_CORE_AVAILABLE_H

/* Bytes of host memory that this process could fill with voxels, those that it holds included. */
double vf_available_memory(void);

#endif
