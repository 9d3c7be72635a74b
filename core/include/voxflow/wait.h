/**
 * Waiting for devices. A run returns as soon as its work is queued, and whatever reads a result
 * waits for it by itself. These calls are for timing, and for a wait that can be given up.
 */
#ifndef VF_WAIT_H
#define VF_WAIT_H

#include <voxflow/image.h>

VF_BEGIN_DECLS

/** Asked twenty times a second during a wait. False ends it with VF_ECANCELLED; the work goes on.
 */
typedef bool vf_patience_fn(void *user);

/** Waits for the work that is queued on all devices. `goes_on` may be NULL. */
VF_API vf_status vf_devices_wait(vf_patience_fn *goes_on, void *user, vf_error **err);

/** Waits for the work that computes this image's voxels, and leaves them where they are. */
VF_API vf_status vf_image_wait(vf_image *image, vf_patience_fn *goes_on, void *user,
                               vf_error **err);

VF_END_DECLS
#endif
