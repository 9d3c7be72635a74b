/* For the C++ files: a dicom_item is DCMTK's item, unless skimmed.h claims it. */
#ifndef VF_IO_DICOM_ITEM_H
#define VF_IO_DICOM_ITEM_H

#include "io/formats/dicom/dataset/tags.h"

#include <dcmtk/config/osconfig.h>

#include <dcmtk/dcmdata/dcitem.h>

struct dicom_item;

inline DcmItem *unwrap(dicom_item *item)
{
    return reinterpret_cast<DcmItem *>(item);
}

inline dicom_item *wrap(DcmItem *item)
{
    return reinterpret_cast<dicom_item *>(item);
}

/* NULL if absent. The item must be DCMTK's. */
DcmElement *find_element(dicom_item *item, dicom_tag tag);

#endif
