/*
 * For dataset.cpp. DCMTK recurses into sequences without a limit, and holds all of a deflated file
 * in memory. This stream runs dry before the stack or the memory does.
 */
#ifndef VF_IO_DICOM_LIMITED_STREAM_H
#define VF_IO_DICOM_LIMITED_STREAM_H

#include "core/base/file_limits.h"

#include <dcmtk/config/osconfig.h>

#include <dcmtk/dcmdata/dcdatset.h>
#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcistrmf.h>
#include <glib.h>
#include <voxflow/base.h>

#include <algorithm>
#include <cstring>

template <class Stream> class LimitedStream : public Stream
{
  public:
    /* `target` is the data set that it is read into. */
    LimitedStream(const char *path, uint64_t size, DcmDataset *target)
        : Stream(path), file_bytes(size), dataset(target)
    {
    }

    /* For a file that is packed as a whole. A large one may have elements for many frames. */
    void limit_from_start()
    {
        deflated = true;
        elements = -static_cast<int64_t>(file_bytes / 4);
    }

    /* Fails if a limit has cut the reading short. */
    vf_status check(vf_error **err) const
    {
        if (too_deep)
            return vf_fail(err, VF_EFORMAT, "it is damaged: its sequences are nested too deeply");
        if (breaks_off)
            return vf_fail(err, VF_EFORMAT,
                           "the file is truncated or damaged: it claims more than it can hold");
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
        too_large |= deflated && passes_limit(count);
        const offile_off_t done = too_large ? 0 : Stream::read(bytes, count);
        long_length = 0;
        if (done == sizeof long_length)
            memcpy(&long_length, bytes, sizeof long_length);
        return done;
    }

    /* DCMTK asks for this between the length of a long value and making room for it. */
    DcmInputStreamFactory *newFactory() const override
    {
        const bool is_big = DcmXfer(dataset->getOriginalXfer()).getByteOrder() == EBO_BigEndian;
        const Uint32 length = is_big ? GUINT32_FROM_BE(long_length) : GUINT32_FROM_LE(long_length);
        breaks_off |= deflated && length / VF_MOST_DEFLATE_RATIO > file_bytes;
        too_large |= deflated && passes_limit(length);
        return Stream::newFactory();
    }

    OFBool eos() override
    {
        return breaks_off || too_large || Stream::eos();
    }

  private:
    bool passes_limit(offile_off_t count) const
    {
        auto excess = static_cast<double>(Stream::tell() + count - VF_MOST_PACKED_HEADER_BYTES);
        return excess > 0 && excess > pixel_bytes();
    }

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

    uint64_t file_bytes;
    DcmDataset *dataset;
    intptr_t start = reinterpret_cast<intptr_t>(__builtin_frame_address(0));
    int64_t elements = 0;
    Uint32 long_length = 0; /* what was read last, if that was of this size */
    bool deflated = false, too_deep = false;
    mutable bool too_large = false, breaks_off = false;
};

#endif
