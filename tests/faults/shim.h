/* Stands between voxflow and the system, and makes chosen calls fail. */
#ifndef VF_TESTS_SHIM_H
#define VF_TESTS_SHIM_H

#include <dlfcn.h>
#include <stdbool.h>

/*
 * Takes "HOW CODE NTH CALL...", as does $FAULT: the Nth of those calls fails with that code.
 * HOW is `once`, `onward`, `late` (a queued command fails) or `signal` (the code is raised).
 */
void fault_arm(const char *text);

/* The first call that was made to fail since, or "". */
const char *fault_hit(void);

/* Counts a call. Gives the code that it is to fail with, or 0. */
int fault_in(const char *call);

bool fault_is(const char *how);

/* Those made and not yet released. Programs and kernels are apart, since they are cached. */
long opencl_objects(void);
long compiled_objects(void);

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

#endif
