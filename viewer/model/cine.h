/* Pictures that have no place in a patient, and series of them along the third axis. */
#ifndef VF_VIEWER_MODEL_CINE_H
#define VF_VIEWER_MODEL_CINE_H

#include "viewer/model/content.h"
#include "viewer/model/vector.h"

/* Where readers put what has no position, such as a radiograph or an ultrasound picture. */
bool vf_grid_lies_nowhere(const vf_grid *grid);

/* `lowest` is the value of a scene's lowest layer, and `grid` is the scene's. */
bool vf_is_cine(const vf_value *lowest, const vf_grid *grid);
double vf_cine_seconds(const vf_value *lowest);

#endif
