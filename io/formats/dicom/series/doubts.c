#include "io/formats/dicom/series/doubts.h"

#include "io/formats/dicom/series/traces.h"

static const char *doubt_of_place(const vf_read_request *request, const dicom_stack *stack)
{
    const dicom_slice *first = dicom_stack_slice(stack, 0, 0);
    const dicom_slice *last = dicom_stack_slice(stack, 0, stack->depth - 1);
    const dicom_instance *instance = first->instance;
    if (instance->tiles_are_guessed)
        return "it is a Siemens mosaic without its CSA header and protocol, so its slices may run "
               "the other way; export it again with the private attributes";
    if (instance->offsets_are_guessed && !request->given_origin)
        return "its Grid Frame Offset Vector starts neither at 0 nor at the first frame's height, "
               "so the dose may be shifted by that much; give its place with origin=";
    if (request->given_spacings < 2 && first->scales_differ)
        return "its ultrasound regions differ in scale, so its pixels have no one size; give one "
               "with spacing=";
    if (request->given_spacings < 2 && stack->placed && !first->states_scale)
        return "it states no pixel spacing; give one with spacing=";
    if (stack->placed)
        return NULL;
    /* Our own files without positions are numbered along the third axis, and state its step. */
    if (instance != last->instance && !instance->is_own && request->given_spacings < 3)
        return "the images have no positions, so a stack by Instance Number has no known "
               "direction or step; name one file, or give three numbers for spacing=";
    if (instance->is_tomogram && first != last &&
        !(request->given_direction && (first->states_step || request->given_spacings == 3)))
        return "it lacks the orientation or the step of its slices, so any axis may be mirrored; "
               "give them with direction= and spacing=";
    return NULL;
}

vf_status dicom_check_understood(const vf_read_request *request, const dicom_stack *stack,
                                 vf_error **err)
{
    const char *doubt = doubt_of_place(request, stack);
    if (doubt)
        VF_TRY(VF_DOUBT(request, GEOMETRY, err, "%s: %s", request->path, doubt));
    if (dicom_lacks_gradients(stack))
        vf_warn(request->warnings,
                "%s states b-values but no gradients, so those are zero; export it again with the "
                "private attributes",
                request->path);
    if (dicom_stack_slice(stack, 0, 0)->instance->lacks_dose_scaling)
        VF_TRY(VF_DOUBT(request, VALUES, err,
                        "%s: it states no Dose Grid Scaling, so its values are not doses",
                        request->path));
    for (guint i = 0; i < stack->slices->len; i++)
        if (((dicom_slice *)stack->slices->pdata[i])->unmapped)
            return VF_DOUBT(request, VALUES, err,
                            "%s: its values are mapped to real ones in several ways, or by a table "
                            "that cannot be applied, so the voxels are only the stored values",
                            request->path);
    return VF_OK;
}
