/* What the engine asks of values, beyond <voxflow/value.h>. */
#ifndef VF_CORE_VALUE_H
#define VF_CORE_VALUE_H

#include <voxflow/value.h>

/* NULL if it holds another kind. */
vf_image *vf_value_image(const vf_value *value);

/* The bits of all kinds that exist. */
vf_kind vf_known_kinds(void);

/* "image", "table", ... or the kinds of a set joined by "or". Free it with g_free. */
char *vf_kind_text(vf_kind kinds);

#endif
