#include "io/common/read_args.h"

#include <math.h>

vf_status vf_read_args_check(const vf_read_args *args, vf_error **err)
{
    unsigned accepted;
    VF_TRY(vf_parse_doubts(args->accept, &accepted, err));
    bool raw = args->size.count > 0;
    if (raw ? args->type < 0
            : args->type >= 0 || args->components >= 0 || args->offset >= 0 || args->endian >= 0)
        return vf_fail(err, VF_EUSAGE,
                       "a file without a header needs both size= and type=, as in %s; to change "
                       "the type of another file, use 'cast'",
                       VF_RAW_EXAMPLE);
    if (args->level != 0 && !isnan(args->magnification))
        return vf_fail(err, VF_EUSAGE, "give level= or magnification=, not both");
    if (args->size.count == 1 || args->size.count > 4)
        return vf_fail(err, VF_EUSAGE, "size takes 2 or 3 numbers, or 4 with that of the frames");
    if (args->spacing.count > 3 || args->origin.count == 1 || args->origin.count > 3)
        return vf_fail(err, VF_EUSAGE, "spacing and origin take one number for each axis");
    if (args->direction.count != 0 && args->direction.count != 9)
        return vf_fail(err, VF_EUSAGE, "direction takes the 9 numbers of a matrix, row by row");
    return VF_OK;
}

vf_status vf_read_args_accepted(const vf_read_args *args, bool describing, unsigned *accepted,
                                vf_error **err)
{
    VF_TRY(vf_parse_doubts(args->accept, accepted, err));
    if (describing)
        *accepted = ~0U;
    return VF_OK;
}

vf_status vf_read_args_place(const vf_read_args *args, vf_grid *grid, vf_error **err)
{
    for (int axis = 0; axis < (args->spacing.count == 1 ? grid->dims : args->spacing.count); axis++)
        grid->spacing[axis] = args->spacing.value[MIN(axis, args->spacing.count - 1)];
    for (int axis = 0; axis < args->origin.count; axis++)
        grid->origin[axis] = args->origin.value[axis];
    for (int i = 0; i < args->direction.count; i++) {
        const double *column = args->direction.value + i % 3;
        double length = hypot(hypot(column[0], column[3]), column[6]);
        if (!(fabs(length - 1) < 0.01))
            return vf_fail(err, VF_EUSAGE, "each column of direction must be a unit vector");
        grid->direction[i] = args->direction.value[i] / length;
    }
    return VF_OK;
}
