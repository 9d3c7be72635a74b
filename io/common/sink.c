#include "io/common/format.h"

vf_status vf_sink_write(const vf_sink *sink, vf_image *frame, vf_error **err)
{
    if (!sink->write_part)
        return sink->write_frame(sink->writer, frame, err);
    return vf_image_sweep(frame, sink->block[0] ? sink->block : NULL, sink->write_part,
                          sink->writer, err);
}

void vf_sink_clear(vf_sink *sink)
{
    if (sink->close)
        sink->close(sink->writer);
}
