#include "io/formats/dicom/pixels/jpeg_decoders.h"

#include "io/formats/dicom/dataset/guarded.h"

#include <dcmtk/dcmdata/dcpxitem.h>
#include <dcmtk/dcmdata/dctk.h>
#include <dcmtk/dcmjpeg/djcparam.h>
#include <dcmtk/dcmjpeg/djdijg12.h>
#include <dcmtk/dcmjpeg/djdijg16.h>
#include <dcmtk/dcmjpeg/djdijg8.h>
#include <dcmtk/dcmjpls/djcodecd.h>
#include <dcmtk/dcmjpls/djcparam.h>
#include <dcmtk/oflog/appender.h>
#include <dcmtk/oflog/spi/logevent.h>

#include <cstring>

namespace
{

thread_local bool jpeg_lost_data;

/* The JPEG decoder fills in what it cannot decode, and tells of that only in its log. */
class JpegWatcher : public dcmtk::log4cplus::Appender
{
  public:
    ~JpegWatcher() override
    {
        destructorImpl();
    }

    void close() override
    {
    }

    void append(const dcmtk::log4cplus::spi::InternalLoggingEvent &event) override
    {
        /* Spare bytes before a marker are padding. */
        const char *message = event.getMessage().c_str();
        jpeg_lost_data |= strstr(message, "Corrupt JPEG") && !strstr(message, "extraneous bytes");
    }
};

bool watch_the_log()
{
    auto jpeg_log = dcmtk::log4cplus::Logger::getInstance("dcmtk.dcmjpeg");
    jpeg_log.setAdditivity(false);
    jpeg_log.addAppender(dcmtk::log4cplus::SharedAppenderPtr(new JpegWatcher));
    jpeg_log.setLogLevel(OFLogger::WARN_LOG_LEVEL);
    return true;
}

template <class Decoder>
OFCondition decompress_ijg(uint8_t *stream, size_t size, uint8_t *samples, size_t room)
{
    [[maybe_unused]] static const bool watching = watch_the_log();
    jpeg_lost_data = false;
    const DJCodecParameter parameters(ECC_lossyYCbCr, EDC_never, EUC_never, EPC_colorByPixel);
    Decoder decoder(parameters, OFFalse);
    OFCondition result = decoder.init();
    if (result.good())
        result = decoder.decode(stream, size, samples, room, OFFalse);
    return jpeg_lost_data ? EC_CorruptedData : result;
}

/* DCMTK offers its JPEG-LS decoder only for data sets, so the frame gets one of its own. */
OFCondition decompress_ls(const dicom_jpeg_header *header, uint8_t *stream, size_t size,
                          uint8_t *samples, size_t room)
{
    DcmDataset dataset;
    dataset.putAndInsertUint16(DCM_SamplesPerPixel, header->components);
    dataset.putAndInsertString(DCM_PhotometricInterpretation, "RGB");
    dataset.putAndInsertUint16(DCM_Rows, header->rows);
    dataset.putAndInsertUint16(DCM_Columns, header->columns);
    dataset.putAndInsertUint16(DCM_BitsAllocated, header->precision > 8 ? 16 : 8);
    dataset.putAndInsertUint16(DCM_BitsStored, header->precision);

    DcmPixelSequence fragments(DCM_PixelSequenceTag);
    fragments.insert(new DcmPixelItem(DCM_PixelItemTag));
    auto *fragment = new DcmPixelItem(DCM_PixelItemTag);
    fragments.insert(fragment);
    OFCondition result = fragment->putUint8Array(stream, size);
    if (result.bad())
        return result;

    DJLSCodecParameter parameters(EJLSUC_never, EJLSPC_colorByPixel);
    Uint32 first_fragment = 1;
    OFString colour_model;
    return DJLSLosslessDecoder().decodeFrame(nullptr, &fragments, &parameters, &dataset, 0,
                                             first_fragment, samples, room, colour_model);
}

} // namespace

vf_status dicom_decompress_jpeg(const dicom_jpeg_header *header, uint8_t *stream, size_t size,
                                uint8_t *samples, size_t room, vf_error **err)
{
    OFCondition result = guarded([&] {
        if (header->jpeg_ls)
            return decompress_ls(header, stream, size, samples, room);
        if (header->precision > 12)
            return decompress_ijg<DJDecompressIJG16Bit>(stream, size, samples, room);
        if (header->precision > 8)
            return decompress_ijg<DJDecompressIJG12Bit>(stream, size, samples, room);
        return decompress_ijg<DJDecompressIJG8Bit>(stream, size, samples, room);
    });
    if (result.bad())
        return vf_fail(err, VF_EFORMAT, "its JPEG data are truncated or damaged (%s)",
                       result.text());
    return VF_OK;
}
