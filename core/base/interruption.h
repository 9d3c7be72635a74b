/*
 * Lets a program that is told to stop wait until no output has anything half-made on disk.
 * The state is the library's, so modules come here through core/private/engine.h.
 */
#ifndef VF_CORE_INTERRUPTION_H
#define VF_CORE_INTERRUPTION_H

#include <stdbool.h>

/* Safe in a signal handler. `stop` is called at once, or by the last vf_interruption_release. */
void vf_interrupt(void (*stop)(void));

/* Those who hold it off should then give up. */
bool vf_is_interrupted(void);

/* Ask vf_is_interrupted afterwards, since it may be too late. */
void vf_interruption_hold(void);
void vf_interruption_release(void);

#endif
