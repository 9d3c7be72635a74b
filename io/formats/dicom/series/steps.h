/* The distances between neighbouring slices along the normal. */
#ifndef VF_IO_DICOM_STEPS_H
#define VF_IO_DICOM_STEPS_H

#include "io/formats/dicom/series/stack.h"

/* Steps that differ by less than this part are equal. */
#define DICOM_STEP_SLACK 0.05

typedef struct dicom_steps {
    double *in_order, *sorted;
    size_t count;
} dicom_steps;

dicom_steps dicom_steps_list(const dicom_stack *stack);
void dicom_steps_clear(dicom_steps *steps);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(dicom_steps, dicom_steps_clear)

bool dicom_steps_equal(double a, double b);
double dicom_steps_median(const dicom_steps *steps);

#endif
