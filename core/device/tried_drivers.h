/* The drivers that are known to work, and so need no trial. */
#ifndef VF_CORE_DEVICE_TRIED_DRIVERS_H
#define VF_CORE_DEVICE_TRIED_DRIVERS_H

#include <voxflow/device.h>

/* Whether this driver needs a trial. VOXFLOW_RETEST gives one to every driver. */
bool vf_driver_is_untried(const vf_device_info *info);

/* Whether VOXFLOW_RETEST is on, so that stored verdicts do not count either. */
bool vf_drivers_are_retested(void);

#endif
