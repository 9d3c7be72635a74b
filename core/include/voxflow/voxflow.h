/** All that a program needs to use voxflow. Plugins also include <voxflow/kernel.h>. */
#ifndef VF_VOXFLOW_H
#define VF_VOXFLOW_H

#include <voxflow/device.h>
#include <voxflow/filter.h>
#include <voxflow/io.h>
#include <voxflow/nesting.h>
#include <voxflow/pipeline.h>
#include <voxflow/plugin.h>
#include <voxflow/points.h>
#include <voxflow/transform.h>
#include <voxflow/wait.h>

#endif
