#include "io/formats/dicom/dataset/dataset.h"

#include "core/base/file_limits.h"
#include "io/formats/dicom/dataset/guarded.h"
#include "io/formats/dicom/dataset/gzip_stream.h"
#include "io/formats/dicom/dataset/item.h"
#include "io/formats/dicom/dataset/limited_stream.h"
#include "io/formats/dicom/dataset/skimmed.h"

#include <dcmtk/config/osconfig.h>

#include <dcmtk/dcmdata/dcostrmb.h>
#include <dcmtk/dcmdata/dcpxitem.h>
#include <dcmtk/dcmdata/dctk.h>

extern "C" {
#include "io/codecs/gzip_start.h"
}

struct dicom_file {
    DcmFileFormat format;
    dicom_skim *skim = nullptr; /* in place of `format` */
    bool is_gzipped = false;
};

namespace
{

constexpr Uint32 longest_loaded_value = 256;
constexpr size_t write_buffer_bytes = 1 << 18;

bool configure_dcmtk()
{
    OFLog::getLogger("dcmtk").setLogLevel(OFLogger::OFF_LOG_LEVEL);
    /* Archives that lack a dictionary pass on standard attributes with the VR UN. */
    dcmEnableUnknownVRConversion.set(OFTrue);
    return true;
}

vf_status add_extent(DcmElement *value, E_ByteOrder order, GArray *extents, vf_error **err)
{
    dicom_extent extent = { 0, value->getLengthField(), nullptr };
    const auto *on_disk = dynamic_cast<const DcmInputFileStreamFactory *>(value->getInputStream());
    if (on_disk) {
        extent.offset = on_disk->getOffset();
    } else if (extent.size > 0) {
        extent.loaded = static_cast<uint8_t *>(g_try_malloc(extent.size));
        if (!extent.loaded ||
            value->getPartialValue(extent.loaded, 0, extent.size, nullptr, order).bad()) {
            g_free(extent.loaded);
            return vf_fail(err, VF_ENOMEM, "out of memory for its pixel data");
        }
    }
    g_array_append_val(extents, extent);
    return VF_OK;
}

void clear_extent(void *extent)
{
    g_free(static_cast<dicom_extent *>(extent)->loaded);
}

/* Some writers state an explicit syntax in the meta group and then leave out the VRs. */
E_TransferSyntax actual_syntax(DcmMetaInfo *meta, DcmInputStream &stream)
{
    OFString uid;
    meta->findAndGetOFString(DCM_TransferSyntaxUID, uid);
    const DcmXfer stated(uid.c_str());
    if (uid.empty() || stated.getXfer() == EXS_Unknown)
        return EXS_Unknown; /* DCMTK then looks for itself */
    char start[6] = {};
    stream.mark();
    stream.read(start, sizeof start);
    stream.putback();
    bool has_vr = g_ascii_isupper(start[4]) && g_ascii_isupper(start[5]);
    bool readable = stated.getStreamCompression() == ESC_none;
    return readable && !has_vr ? EXS_LittleEndianImplicit : stated.getXfer();
}

/* DCMTK would give megabytes of zeros for a value that the file breaks off in. Pixels stay. */
void drop_overlong_values(DcmItem *dataset, uint64_t read_bytes)
{
    for (DcmObject *next = dataset->nextInContainer(nullptr); next;) {
        DcmObject *element = next;
        next = dataset->nextInContainer(element);
        if (element->isLeaf() && element->getLengthField() > read_bytes &&
            element->getGTag() != TAG_PIXEL_DATA >> 16)
            delete dataset->remove(element);
    }
}

template <class Stream>
vf_status parse(dicom_file *file, LimitedStream<Stream> &stream, vf_error **err)
{
    if (stream.status().bad())
        return vf_fail(err, VF_EIO, "%s", stream.status().text());
    file->format.transferInit();
    OFCondition result = guarded([&] {
        DcmMetaInfo *meta = file->format.getMetaInfo();
        OFCondition read = meta->read(stream, EXS_Unknown, EGL_noChange, longest_loaded_value);
        if (read.bad())
            return read;
        return file->format.getDataset()->read(stream, actual_syntax(meta, stream), EGL_noChange,
                                               longest_loaded_value);
    });
    file->format.transferEnd();
    const vf_status limit = stream.check(err);
    if (result.bad() || limit != VF_OK)
        drop_overlong_values(file->format.getDataset(), stream.tell());
    VF_TRY(limit);
    if (result == EC_MemoryExhausted)
        return vf_fail(err, VF_ENOMEM, "not enough memory for what the file claims to hold");
    return result.good() ? VF_OK : vf_fail(err, VF_EFORMAT, "the file is truncated or damaged");
}

} // namespace

dicom_file *dicom_file_new(void)
{
    [[maybe_unused]] static const bool configured = configure_dcmtk();
    return new dicom_file;
}

void dicom_file_free(dicom_file *file)
{
    dicom_skim_free(file ? file->skim : nullptr);
    delete file;
}

vf_status dicom_file_load(dicom_file *file, const char *path, vf_error **err)
{
    VF_AUTO(vf_input_file) input = nullptr;
    uint8_t first_byte = 0;
    if (vf_input_file_open(path, &input, nullptr) == VF_OK) {
        file->skim = dicom_skim_read(input);
        if (file->skim)
            return VF_OK;
        file->is_gzipped = vf_gzip_start(input, &first_byte, 1) > 0;
    }
    if (!file->is_gzipped) {
        LimitedStream<DcmInputFileStream> stream(path, input ? input->size : 0,
                                                 file->format.getDataset());
        return parse(file, stream, err);
    }
    LimitedStream<GzipStream> stream(path, input->size, file->format.getDataset());
    stream.limit_from_start();
    VF_TRY(parse(file, stream, err));
    return stream.is_verified()
               ? VF_OK
               : vf_fail(err, VF_EFORMAT, "its gzip data are truncated or damaged");
}

bool dicom_file_is_gzipped(const dicom_file *file)
{
    return file->is_gzipped;
}

vf_status dicom_file_save(dicom_file *file, bool implicit_vr, vf_output_file *output,
                          vf_error **err)
{
    const E_TransferSyntax syntax =
        implicit_vr ? EXS_LittleEndianImplicit : EXS_LittleEndianExplicit;
    g_autofree void *buffer = g_malloc(write_buffer_bytes);
    DcmOutputBufferStream stream(buffer, write_buffer_bytes);
    OFCondition result = EC_StreamNotifyClient;
    vf_status status = VF_OK;
    file->format.transferInit();
    while (result == EC_StreamNotifyClient && status == VF_OK) {
        result = file->format.write(stream, syntax, EET_ExplicitLength, nullptr);
        void *bytes = nullptr;
        offile_off_t size = 0;
        stream.flushBuffer(bytes, size);
        status = vf_output_file_append(output, bytes, size, err);
    }
    file->format.transferEnd();
    VF_TRY(status);
    return result.good() ? VF_OK : vf_fail(err, VF_EIO, "cannot encode DICOM: %s", result.text());
}

dicom_item *dicom_file_meta(dicom_file *file)
{
    if (file->skim)
        return wrap(dicom_skim_item_at(file->skim, DICOM_SKIM_META));
    return wrap(file->format.getMetaInfo());
}

dicom_item *dicom_file_dataset(dicom_file *file)
{
    if (file->skim)
        return wrap(dicom_skim_item_at(file->skim, DICOM_SKIM_DATASET));
    return wrap(file->format.getDataset());
}

vf_status dicom_locate_pixels(dicom_file *file, dicom_tag tag, dicom_pixel_data *pixels,
                              vf_error **err)
{
    pixels->extents = g_array_new(FALSE, FALSE, sizeof(dicom_extent));
    g_array_set_clear_func(pixels->extents, clear_extent);
    if (const dicom_skim_item *dataset = skimmed(dicom_file_dataset(file))) {
        const dicom_skim_element *value = dicom_skim_find(dataset, tag);
        const dicom_extent extent = { value->value, value->size, nullptr };
        g_array_append_val(pixels->extents, extent);
        return VF_OK;
    }
    DcmElement *element = find_element(dicom_file_dataset(file), tag);
    const E_ByteOrder order = DcmXfer(file->format.getDataset()->getOriginalXfer()).getByteOrder();
    pixels->big_endian = order == EBO_BigEndian;
    pixels->words = element->getVR() == EVR_OW;
    pixels->encapsulated = element->getLengthField() == DCM_UndefinedLength;
    if (!pixels->encapsulated)
        return add_extent(element, order, pixels->extents, err);

    auto *data = dynamic_cast<DcmPixelData *>(element);
    E_TransferSyntax syntax = EXS_Unknown;
    const DcmRepresentationParameter *parameter = nullptr;
    DcmPixelSequence *fragments = nullptr;
    if (data)
        data->getOriginalRepresentationKey(syntax, parameter);
    if (!data || data->getEncapsulatedRepresentation(syntax, parameter, fragments).bad())
        return vf_fail(err, VF_EFORMAT, "its compressed pixel data are damaged");
    DcmObject *fragment = fragments->nextInContainer(nullptr);
    while (fragment && (fragment = fragments->nextInContainer(fragment)))
        VF_TRY(add_extent(static_cast<DcmElement *>(fragment), order, pixels->extents, err));
    return VF_OK;
}

const char *dicom_uid_name(const char *uid)
{
    return dcmFindNameOfUID(uid, uid);
}

bool dicom_is_image_class(const char *uid)
{
    return dcmIsImageStorageSOPClassUID(uid);
}
