/* A pipeline from a file, in the language that its name tells. */
#include "core/base/typed_text.h"
#include "core/fpl/fpl.h"
#include "core/language/script.h"

#include <string.h>

vf_status vf_pipeline_load(const char *path, vf_pipeline **out, vf_error **err)
{
    g_autofree char *text = NULL;
    if (vf_read_text_file(path, VF_MAX_SCRIPT_BYTES, &text, err) != VF_OK)
        return VF_EUSAGE;
    const char *ending = strrchr(path, '.');
    bool is_fpl = ending && g_ascii_strcasecmp(ending, ".fpl") == 0;
    VF_AUTO(vf_pipeline) pipeline = vf_pipeline_new();
    VF_TRY((is_fpl ? vf_fpl_read : vf_pipeline_parse)(pipeline, text, path, err));
    *out = VF_MOVE(pipeline);
    return VF_OK;
}
