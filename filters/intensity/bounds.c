#include "filters/intensity/bounds.h"

#include <math.h>

/* The least and the greatest of four. fmin and fmax pass over the NaN of 0 times infinity. */
static void span(vf_bounds *out, double a, double b, double c, double d)
{
    out->low = fmin(fmin(a, b), fmin(c, d));
    out->high = fmax(fmax(a, b), fmax(c, d));
}

vf_bounds vf_bounds_after(vf_operation_kind kind, vf_bounds x, vf_bounds y)
{
    vf_bounds out = { -INFINITY, INFINITY, x.stays_whole && y.stays_whole && kind < VF_QUOTIENT,
                      x.carried | y.carried };
    switch (kind) {
    case VF_TEST:
        return (vf_bounds){ 0, 1, true };
    case VF_CHOICE:
        span(&out, x.low, x.high, y.low, y.high);
        break;
    case VF_LESSER:
        out.low = fmin(x.low, y.low);
        out.high = fmin(x.high, y.high);
        break;
    case VF_GREATER:
        out.low = fmax(x.low, y.low);
        out.high = fmax(x.high, y.high);
        break;
    case VF_NEGATION:
        out.low = -x.high;
        out.high = -x.low;
        break;
    case VF_MAGNITUDE:
        out.low = 0;
        out.high = fmax(-x.low, x.high);
        break;
    case VF_SUM:
        out.low = x.low + y.low;
        out.high = x.high + y.high;
        break;
    case VF_DIFFERENCE:
        out.low = x.low - y.high;
        out.high = x.high - y.low;
        break;
    case VF_PRODUCT:
        span(&out, x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high);
        break;
    case VF_QUOTIENT:
        if (y.low > 0 || y.high < 0)
            span(&out, x.low / y.low, x.low / y.high, x.high / y.low, x.high / y.high);
        break;
    case VF_OTHER_FUNCTION:
        break;
    }
    out.low = isnan(out.low) ? -INFINITY : out.low;
    out.high = isnan(out.high) ? INFINITY : out.high;
    return out;
}
