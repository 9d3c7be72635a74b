/* What the library knows of the format without loading its module. */
#include "io/common/format.h"

const vf_format_entry vf_slide_format = {
    .name = "slide",
    .extensions = VF_WORDS(".svs", ".ndpi", ".vms", ".vmu", ".scn", ".mrxs", ".svslide", ".bif"),
    .why_only_read = "scanners' formats are only read; write a slide as .tif",
    .module = "slide",
};
