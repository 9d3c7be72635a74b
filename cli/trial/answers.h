/* A case for each skeleton, with its answer worked out in plain C from the filter's definition. */
#ifndef VF_TRIAL_ANSWERS_H
#define VF_TRIAL_ANSWERS_H

typedef struct trial_case {
    const char *name;
    const char *lines; /* of a pipeline over the phantoms, which ends in the image `out` */
    double (*answer)(const double point[3]); /* in the world, where a voxel of theirs is 1 mm */
    double tolerance;
} trial_case;

/* Ends with a zeroed entry. */
extern const trial_case trial_cases[];

#endif
