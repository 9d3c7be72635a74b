/* What the library knows of the format without loading its module. */
#include "io/common/format.h"

const vf_format_entry vf_igtl_format = {
    .name = "OpenIGTLink",
    .write_keys = VF_WORDS("keep", "reconnect"),
    .module = "igtl",
};
