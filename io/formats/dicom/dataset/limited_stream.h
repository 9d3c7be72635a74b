/*
 * For dataset.cpp. DCMTK recurses into sequences without a limit, and holds all of a deflated file
 * in memory. This stream runs dry before the stack or the memory does.
 */
#ifndef VF_IO_DICOM_LIMITED_STREAM_H
#define VF_IO_DICOM_LIMITED_STREAM_H

#include "core/base/file_limits.h"

#include <dcmtk/config/osconfig.h>

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcistrmf.h>
#include <dcmtk/dcmdata/dcitem.h>
#include <voxflow/base.h>

#include <algorithm>

template <class Stream> class LimitedStream : public Stream
{
  public:
    /* `target` is the data set that it is read into. */
    LimitedStream(const char *path, DcmItem *target) : Stream(path), dataset(target)
    {
    }

    /* For a file that is packed as a whole. A large one may have elements for many frames. */
    void limit_from_start(uint64_t file_bytes)
    {
        deflated = true;
        elements = -static_cast<int64_t>(file_bytes / 4);
    }

    /* Fails if a limit has cut the reading short. */
    vf_status check(vf_error **err) const
    {
        if (too_deep)
            return vf_fail(err, VF_EFORMAT, "it is damaged: its sequences are nested too deeply");
        if (too_large)
            return vf_fail(err, VF_EFORMAT,
                           "beside its pixels it inflates past the limit of %d MiB or %d elements; "
                           "'dcmconv +te' or gunzip saves it uncompressed",
                           VF_MOST_PACKED_HEADER_BYTES >> 20, VF_MOST_DEFLATED_DICOM_ELEMENTS);
        return VF_OK;
    }

    OFCondition installCompressionFilter(E_StreamCompression kind) override
    {
        deflated = true;
        return Stream::installCompressionFilter(kind);
    }

    /* DCMTK marks the start of each element and item. */
    void mark() override
    {
        too_large |= deflated && ++elements > VF_MOST_DEFLATED_DICOM_ELEMENTS;
        Stream::mark();
    }

    offile_off_t avail() override
    {
        too_deep |= start - reinterpret_cast<intptr_t>(__builtin_frame_address(0)) > most_stack;
        return too_deep || too_large ? 0 : Stream::avail();
    }

    offile_off_t read(void *bytes, offile_off_t count) override
    {
        auto excess = static_cast<double>(Stream::tell() + count - VF_MOST_PACKED_HEADER_BYTES);
        too_large |= deflated && excess > 0 && excess > pixel_bytes();
        return too_large ? 0 : Stream::read(bytes, count);
    }

  private:
    /* As far as the attributes that were read so far announce them. */
    double pixel_bytes() const
    {
        Sint32 frames = 1;
        dataset->findAndGetSint32(DCM_NumberOfFrames, frames);
        double bits = std::max(frames, 1);
        for (const DcmTagKey &tag :
             { DCM_SamplesPerPixel, DCM_Rows, DCM_Columns, DCM_BitsAllocated }) {
            Uint16 factor = 0;
            dataset->findAndGetUint16(tag, factor);
            bits *= factor;
        }
        return bits / 8;
    }

    static constexpr intptr_t most_stack = 1 << 18;

    DcmItem *dataset;
    intptr_t start = reinterpret_cast<intptr_t>(__builtin_frame_address(0));
    int64_t elements = 0;
    bool deflated = false, too_deep = false, too_large = false;
};

#endif
