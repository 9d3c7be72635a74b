#include "io/formats/hdf5/access.h"

#include <glib.h>

/* Not every build of libhdf5 is thread-safe. */
static GMutex library_lock;

/* After a damaged file, libhdf5's own exit handler may print. */
__attribute__((constructor)) static void skip_exit_handler(void)
{
    H5dont_atexit();
}

void vf_hdf5_release(const hid_t *id)
{
    if (*id >= 0)
        H5Idec_ref(*id);
}

vf_hdf5_turn vf_hdf5_begin_turn(void)
{
    g_mutex_lock(&library_lock);
    vf_hdf5_turn turn = { 0 };
    H5Eget_auto2(H5E_DEFAULT, &turn.report, &turn.report_user);
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    return turn;
}

void vf_hdf5_end_turn(const vf_hdf5_turn *turn)
{
    H5Eset_auto2(H5E_DEFAULT, turn->report, turn->report_user);
    g_mutex_unlock(&library_lock);
}

hid_t vf_hdf5_open_file(const char *path)
{
    VF_HDF5_ID access = H5Pcreate(H5P_FILE_ACCESS);
    /* Locks fail on many clusters' file systems. */
    H5Pset_file_locking(access, false, true);
    return H5Fopen(path, H5F_ACC_RDONLY, access);
}

hid_t vf_hdf5_open_member(hid_t group, const char *name)
{
    H5L_info_t link;
    if (H5Lget_info(group, name, &link, H5P_DEFAULT) < 0 || link.type != H5L_TYPE_HARD)
        return H5I_INVALID_HID;
    return H5Oopen(group, name, H5P_DEFAULT);
}

bool vf_hdf5_is_self_contained(hid_t dataset)
{
    VF_HDF5_ID storage = H5Dget_create_plist(dataset);
    if (storage < 0 || H5Pget_layout(storage) == H5D_VIRTUAL || H5Pget_external_count(storage))
        return false;
    for (int i = 0; i < H5Pget_nfilters(storage); i++) {
        H5Z_filter_t filter = H5Pget_filter2(storage, (unsigned)i, NULL, NULL, NULL, 0, NULL, NULL);
        if (filter != H5Z_FILTER_DEFLATE && filter != H5Z_FILTER_SHUFFLE &&
            filter != H5Z_FILTER_FLETCHER32)
            return false;
    }
    return true;
}
