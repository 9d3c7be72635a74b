/* Careful use of libhdf5, for the formats of the module "hdf5". */
#ifndef VF_IO_HDF5_ACCESS_H
#define VF_IO_HDF5_ACCESS_H

#include <hdf5.h>
#include <stdbool.h>

void vf_hdf5_release(const hid_t *id);
#define VF_HDF5_ID __attribute__((cleanup(vf_hdf5_release))) hid_t

typedef struct vf_hdf5_turn {
    H5E_auto2_t report;
    void *report_user;
} vf_hdf5_turn;

vf_hdf5_turn vf_hdf5_begin_turn(void);
void vf_hdf5_end_turn(const vf_hdf5_turn *turn);

/* Until the end of the scope libhdf5 prints no errors, and no other thread of ours calls it. */
#define VF_HOLD_HDF5                                                                               \
    __attribute__((cleanup(vf_hdf5_end_turn), unused)) const vf_hdf5_turn vf_turn =                \
        vf_hdf5_begin_turn()

/* These two give a negative ID on failure, which libhdf5's functions refuse in turn. */
hid_t vf_hdf5_open_file(const char *path);

/* Only through a hard link, since other kinds could lead into another file. */
hid_t vf_hdf5_open_member(hid_t group, const char *name);

/* Whether reading the dataset opens no other file and loads no plugin. */
bool vf_hdf5_is_self_contained(hid_t dataset);

#endif
