#ifndef VF_CORE_PROGRAM_LOG_H
#define VF_CORE_PROGRAM_LOG_H

/*
 * NVIDIA's compiler ignores #line, and counts the lines of the whole source as "<kernel>:N". This
 * gives those places as the directives say. Free the result with g_free.
 */
char *vf_log_follow_directives(const char *log, const char *source);

#endif
