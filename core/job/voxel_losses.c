/* What becomes of the values that a chain of per-voxel filters has lost: a count, or a refusal. */
#include "core/job/losses.h"
