/*
 * A driver that we have not tried is used only after it has given known answers on our skeletons.
 * That trial runs in a process of its own, so a driver that crashes or hangs takes nothing with it.
 */
#ifndef VF_CORE_TRIAL_H
#define VF_CORE_TRIAL_H

#include "core/device/device.h"

/*
 * The program of the trial takes a device's description, and prints lines that start with these.
 * Only the last counts. Any other tells of trouble that may pass, such as a lack of memory.
 */
#define VF_TRIAL_RUNNING "running "
#define VF_TRIAL_WRONG "wrong results in "
#define VF_TRIAL_PASSED "passed"

/* For one case. The program then ends with SIGALRM. */
enum { VF_TRIAL_MOST_SECONDS = 300 };

/* Why the device must not be used, or NULL. It holds the trial if no verdict is known. */
const char *vf_device_fault(vf_device *device);

/* The same, but NULL too if there has been no trial yet. */
const char *vf_device_known_fault(vf_device *device);

/* For the program of the trial, which would otherwise start itself. */
void vf_devices_waive_trials(void);

#endif
