/*
 * The triangles of marching cubes. Corner x + 2y + 4z is that bit of a case, and set if inside.
 * Edge 4 * axis + u + 2v runs along `axis`, at u and v on the other two axes in rising order.
 */
#ifndef VF_FILTERS_CUBE_CASES_H
#define VF_FILTERS_CUBE_CASES_H

#include <stdbool.h>
#include <stdint.h>

enum { VF_CUBE_CASES = 256 };

/*
 * For each case, its number of triangles in the lowest 4 bits, then 4 bits for the edge of each
 * of their corners. They face outwards on a grid that is `mirrored` or not. Lasts for ever.
 */
const uint64_t *vf_cube_cases(bool mirrored);

#endif
