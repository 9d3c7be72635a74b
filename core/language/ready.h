/* The names of .flow files. */
#ifndef VF_CORE_READY_H
#define VF_CORE_READY_H

#include <stdbool.h>

#define VF_FLOW_ENDING ".flow"

bool vf_is_flow_path(const char *word);

/* Accepts NULL. */
bool vf_is_ready_pipeline(const char *path);

/* The file's name without folders and ending. Free it with g_free. */
char *vf_flow_stem(const char *path);

#endif
