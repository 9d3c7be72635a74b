/* For dataset.cpp: a DICOM file that gzip has packed as a whole, as a stream that DCMTK reads. */
#ifndef VF_IO_DICOM_GZIP_STREAM_H
#define VF_IO_DICOM_GZIP_STREAM_H

#include <dcmtk/config/osconfig.h>

#include <dcmtk/dcmdata/dcerror.h>
#include <dcmtk/dcmdata/dcistrma.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <vector>

class GzipProducer : public DcmProducer
{
  public:
    explicit GzipProducer(const char *path) : file(gzopen(path, "rbe")), failed(!file)
    {
    }

    GzipProducer(const GzipProducer &) = delete;
    GzipProducer &operator=(const GzipProducer &) = delete;

    ~GzipProducer() override
    {
        gzclose_r(file);
    }

    OFBool good() const override
    {
        return !failed;
    }

    OFCondition status() const override
    {
        return failed ? OFCondition(EC_InvalidStream) : OFCondition(EC_Normal);
    }

    OFBool eos() override
    {
        return avail() == 0;
    }

    offile_off_t avail() override
    {
        if (end - position < margin && !ended && !failed)
            refill();
        return end - position;
    }

    /* Skips the bytes if there is no target. */
    offile_off_t read(void *target, offile_off_t count) override
    {
        offile_off_t done = 0;
        while (done < count && avail() > 0) {
            const offile_off_t taken = std::min(count - done, end - position);
            if (target)
                memcpy(static_cast<char *>(target) + done, window.data() + position, taken);
            position += taken;
            done += taken;
        }
        return done;
    }

    offile_off_t skip(offile_off_t count) override
    {
        return read(nullptr, count);
    }

    void putback(offile_off_t count) override
    {
        failed |= count > position;
        position -= std::min(count, position);
    }

  private:
    void refill()
    {
        const offile_off_t dropped = std::max<offile_off_t>(position - margin, 0);
        memmove(window.data(), window.data() + dropped, end - dropped);
        position -= dropped;
        end -= dropped;
        const auto room = static_cast<int>(window.size() - end);
        const int count = gzread(file, window.data() + end, room);
        int error = Z_OK;
        gzerror(file, &error);
        /* A wrong checksum shows only at the end. What came with it is kept, to name the series. */
        end += std::max(count, 0);
        ended = count < room;
        damaged = error != Z_OK;
    }

    /* DCMTK looks ahead and steps back by less than this. */
    static constexpr offile_off_t margin = 1024;

    gzFile file;
    std::vector<char> window = std::vector<char>(16 * margin);
    offile_off_t position = 0, end = 0;
    bool failed, ended = false, damaged = false;

    friend class GzipStream;
};

class GzipStream : public DcmInputStream
{
  public:
    explicit GzipStream(const char *path) : DcmInputStream(&producer), producer(path)
    {
    }

    /* Without one DCMTK loads each value as it passes, since going back would start over. */
    DcmInputStreamFactory *newFactory() const override
    {
        return nullptr;
    }

    /* Whether all was read, and the checksum holds. */
    bool is_verified()
    {
        return producer.eos() && producer.good() && !producer.damaged;
    }

  private:
    GzipProducer producer;
};

#endif
