/* For the C++ files: the values in a dicom_skim, as DCMTK would give them. */
#ifndef VF_IO_DICOM_SKIMMED_H
#define VF_IO_DICOM_SKIMMED_H

#include "io/formats/dicom/dataset/item.h"

#include <dcmtk/config/osconfig.h>

#include <dcmtk/dcmdata/dcdatset.h>

extern "C" {
#include "io/formats/dicom/dataset/skim.h"
}

/* Such an item is told from DCMTK's by an odd address. */
inline dicom_item *wrap(const dicom_skim_item *item)
{
    return reinterpret_cast<dicom_item *>(
        reinterpret_cast<char *>(const_cast<dicom_skim_item *>(item)) + 1);
}

/* NULL if the item is DCMTK's. */
inline const dicom_skim_item *skimmed(dicom_item *item)
{
    if (reinterpret_cast<uintptr_t>(item) % 2 == 0)
        return nullptr;
    return static_cast<dicom_skim_item *>(static_cast<void *>(reinterpret_cast<char *>(item) - 1));
}

/* As dicom_text, dicom_bytes and dicom_next_item. */
char *skimmed_text(const dicom_skim_item *item, dicom_tag tag);
const uint8_t *skimmed_bytes(const dicom_skim_item *item, dicom_tag tag, size_t *size);
dicom_item *skimmed_next_item(const dicom_skim_item *item, dicom_tag sequence,
                              dicom_item *previous);

/* Hands DCMTK an attribute, if it is text. */
void skimmed_copy_text(const dicom_skim_item *item, dicom_tag tag, DcmDataset &target);

/* The stored bytes of a group, without its length. NULL if there are none. */
const uint8_t *skimmed_group(const dicom_skim_item *dataset, unsigned group, size_t *size);

/* Removes the spaces around each value, in place. */
char *dicom_without_padding(char *text);

#endif
