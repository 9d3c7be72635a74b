/* The types that plugins depend on, but that none of the library's functions mentions. */
#include <voxflow/plugin.h>

void use_types(const vf_plugin *plugin, const vf_numbers *numbers, const vf_constants *constants,
               vf_filter_flags flags)
{
    (void)plugin, (void)numbers, (void)constants, (void)flags;
}
