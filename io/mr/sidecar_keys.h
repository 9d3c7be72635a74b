/* Metadata that exist for the BIDS sidecar. See also core/data/directions.h. */
#ifndef VF_IO_SIDECAR_KEYS_H
#define VF_IO_SIDECAR_KEYS_H

/* Seconds from the start of a volume, for each slice that VF_SLICE_PLANES_KEY numbers. */
#define VF_SLICE_TIMES_KEY "slice_times"

/* How far an offset of 1 Hz shifts an echo-planar image, in mm. Unlike the echo spacing and the
 * readout time, it is the same on any grid. */
#define VF_DISTORTION_KEY "distortion_per_hertz"

#endif
