#include "core/base/misuse.h"

const char *vf_misuse_swap(const char *what)
{
    static _Thread_local const char *noted;
    const char *before = noted;
    noted = what;
    return before;
}
