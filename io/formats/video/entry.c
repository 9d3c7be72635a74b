/* What the library knows of the format without loading its module. */
#include "io/common/format.h"

const vf_format_entry vf_video_format = {
    .name = "video",
    .extensions = VF_WORDS(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".ts",
                           ".wmv", ".ogv"),
    .why_only_read = "video is only read; write numbered pictures, as in frame_%04d.png",
    .module = "video",
};
