#include "io/formats/dicom/series/steps.h"

#include "io/formats/dicom/dataset/ordering.h"

dicom_steps dicom_steps_list(const dicom_stack *stack)
{
    dicom_steps steps = { .in_order = g_new0(double, stack->depth), .count = stack->depth - 1 };
    for (size_t i = 0; i < steps.count; i++)
        steps.in_order[i] = dicom_stack_offset(stack, i + 1).z - dicom_stack_offset(stack, i).z;
    steps.sorted = g_memdup2(steps.in_order, stack->depth * sizeof(double));
    dicom_sort_values(steps.sorted, steps.count);
    return steps;
}

void dicom_steps_clear(dicom_steps *steps)
{
    g_free(steps->in_order);
    g_free(steps->sorted);
}

bool dicom_steps_equal(double a, double b)
{
    return fabs(a - b) <= DICOM_STEP_SLACK * MIN(a, b);
}

double dicom_steps_median(const dicom_steps *steps)
{
    return steps->sorted[(steps->count - 1) / 2];
}
