/* Public calls that return no status note a wrong use here, and the job at hand then fails. */
#ifndef VF_CORE_MISUSE_H
#define VF_CORE_MISUSE_H

/* Sets the calling thread's note to a lasting text or NULL, and returns what it was. */
const char *vf_misuse_swap(const char *what);

#endif
