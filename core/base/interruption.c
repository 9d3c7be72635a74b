#include "core/base/interruption.h"

#include <stdatomic.h>
#include <stddef.h>

static void (*_Atomic stopper)(void);
static atomic_int holders;

void vf_interrupt(void (*stop)(void))
{
    stopper = stop;
    if (holders == 0)
        stop();
}

bool vf_is_interrupted(void)
{
    return stopper != NULL;
}

void vf_interruption_hold(void)
{
    holders++;
}

void vf_interruption_release(void)
{
    if (--holders == 0 && vf_is_interrupted())
        stopper();
}
