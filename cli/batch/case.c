/* Making and freeing one case. */
#include "cli/batch/files.h"

batch_case *cohort_new_case(const batch *b, const char *name, json_t *parameters)
{
    batch_case *c = g_new(batch_case, 1);
    *c = (batch_case){ g_strdup(name), g_build_filename(b->folder, name, NULL), b->cases->len,
                       json_incref(parameters) };
    return c;
}

void cohort_free_case(void *data)
{
    batch_case *c = data;
    g_free(c->name);
    g_free(c->folder);
    json_decref(c->parameters);
    g_free(c->failure);
    g_free(c);
}
