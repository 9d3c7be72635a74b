/* For the C++ files: a dicom_item is DCMTK's item. */
#ifndef VF_IO_DICOM_ITEM_H
#define VF_IO_DICOM_ITEM_H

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

#endif
