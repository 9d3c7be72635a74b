/*
 * All that built-in filters may use of the engine beyond the filter API and core/base/. None of it
 * shows the inside of a plan, a job or an image. It changes without notice.
 */
#ifndef VF_CORE_PRIVATE_BUILTIN_H
#define VF_CORE_PRIVATE_BUILTIN_H

#include "core/data/grid.h"
#include "core/data/inside_values.h"
#include "core/data/mesh.h"
#include "core/data/metadata.h"
#include "core/job/copying.h"
#include "core/job/launch_extras.h"
#include "core/job/own_regions.h"
#include "core/job/plan_extras.h"
#include "core/job/voxel_extras.h"
#include "core/registry/absent.h"
#include "core/registry/module.h"
#include "core/tiling/levels.h"
#include "core/tiling/likeness.h"
#include "core/tiling/spill_file.h"
#include "core/tiling/surroundings.h"

#endif
