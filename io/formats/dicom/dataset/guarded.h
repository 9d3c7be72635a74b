/* For the C++ files. */
#ifndef VF_IO_DICOM_GUARDED_H
#define VF_IO_DICOM_GUARDED_H

#include <dcmtk/config/osconfig.h>

#include <dcmtk/dcmdata/dcerror.h>

#include <new>

/* No exception may cross into C. */
template <class Call> OFCondition guarded(Call call)
{
    try {
        return call();
    } catch (const std::bad_alloc &) {
        return EC_MemoryExhausted;
    } catch (...) {
        return EC_CorruptedData;
    }
}

#endif
