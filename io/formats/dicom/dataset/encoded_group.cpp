#include "io/formats/dicom/dataset/encoded_group.h"

#include "io/formats/dicom/dataset/guarded.h"
#include "io/formats/dicom/dataset/item.h"
#include "io/formats/dicom/dataset/skimmed.h"

#include <dcmtk/dcmdata/dcdatset.h>
#include <dcmtk/dcmdata/dcelem.h>
#include <dcmtk/dcmdata/dcistrmb.h>
#include <dcmtk/dcmdata/dcostrmb.h>

/* Each derived file repeats the group, so an element that would pass this is left out. */
constexpr size_t longest_encoded_group = 1 << 20;

/* DCMTK wants room for a whole header before it writes one. */
constexpr size_t spare_bytes = 64;

static OFCondition decode(const uint8_t *bytes, size_t size, E_TransferSyntax syntax,
                          DcmDataset &decoded)
{
    DcmInputBufferStream stream;
    stream.setBuffer(bytes, static_cast<offile_off_t>(size));
    stream.setEos();
    decoded.transferInit();
    OFCondition result = decoded.read(stream, syntax);
    decoded.transferEnd();
    return result;
}

char *dicom_encode_group(dicom_item *item, unsigned group)
{
    const dicom_skim_item *skim = skimmed(item);
    size_t stored_size = 0;
    const uint8_t *stored = skim ? skimmed_group(skim, group, &stored_size) : nullptr;
    if (skim && !stored)
        return nullptr;
    if (skim && !skim->file->is_implicit && stored_size <= longest_encoded_group)
        return g_base64_encode(stored, stored_size);

    char *encoded = nullptr;
    guarded([&] {
        DcmDataset copy, decoded;
        if (skim)
            decode(stored, stored_size,
                   skim->file->is_implicit ? EXS_LittleEndianImplicit : EXS_LittleEndianExplicit,
                   decoded);
        DcmItem *source = skim ? &decoded : unwrap(item);
        size_t size = 0;
        DcmObject *element = nullptr;
        while ((element = source->nextInContainer(element))) {
            if (element->getGTag() != group || element->getETag() == 0)
                continue;
            size_t length =
                element->calcElementLength(EXS_LittleEndianExplicit, EET_ExplicitLength);
            if (size + length <= longest_encoded_group &&
                copy.insert(static_cast<DcmElement *>(element->clone())).good())
                size += length;
        }
        if (size == 0)
            return OFCondition(EC_Normal);
        g_autofree guchar *buffer = g_new(guchar, size + spare_bytes);
        DcmOutputBufferStream stream(buffer, size + spare_bytes);
        copy.transferInit();
        OFCondition result =
            copy.write(stream, EXS_LittleEndianExplicit, EET_ExplicitLength, nullptr);
        void *bytes = nullptr;
        offile_off_t written = 0;
        stream.flushBuffer(bytes, written);
        encoded = result.good() ? g_base64_encode(buffer, written) : nullptr;
        return result;
    });
    return encoded;
}

void dicom_add_encoded(dicom_item *item, const char *encoded)
{
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(encoded, &size);
    guarded([&] {
        DcmDataset decoded;
        OFCondition result = decode(bytes, size, EXS_LittleEndianExplicit, decoded);
        while (decoded.card() > 0)
            unwrap(item)->insert(decoded.remove(0UL), OFTrue);
        return result;
    });
}
