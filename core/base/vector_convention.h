/* How to read vectors that a file does not hold as LPS millimetres. */
#ifndef VF_CORE_VECTOR_CONVENTION_H
#define VF_CORE_VECTOR_CONVENTION_H

#include <stdbool.h>
#include <string.h>

/* Metadata: the senses of the components, such as "RAS", or a name, such as "FSL". */
#define VF_VECTORS_KEY "vector_convention"

/* The factors that turn such components into LPS; false if none do. NULL stands for LPS. */
static inline bool vf_vector_signs(const char *convention, double signs[3])
{
    const char *letters = convention ? convention : "LPS";
    for (int axis = 0; axis < 3; axis++) {
        if (letters[axis] != "LPS"[axis] && letters[axis] != "RAI"[axis])
            return false;
        signs[axis] = letters[axis] == "LPS"[axis] ? 1 : -1;
    }
    return strlen(letters) == 3;
}

#endif
