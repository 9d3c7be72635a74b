/* What the header of one file says: how its pixels are stored, and where its slices lie. */
#ifndef VF_IO_OBJECTS_FACTS_H
#define VF_IO_OBJECTS_FACTS_H

#include "io/formats/dicom/dataset/vector.h"
#include "io/formats/dicom/objects/acquisition.h"
#include "io/formats/dicom/objects/coordinates.h"
#include "io/formats/dicom/objects/palette.h"
#include "io/formats/dicom/objects/pet.h"
#include "io/formats/dicom/objects/voxel_loops.h"

typedef enum dicom_codec {
    DICOM_NATIVE,
    DICOM_RLE,
    DICOM_JPEG, /* and JPEG-LS */
    DICOM_JPEG_2000,
} dicom_codec;

typedef enum dicom_colour {
    DICOM_GREY,
    DICOM_GREY_INVERTED,
    DICOM_PALETTE,
    DICOM_RGB,
    DICOM_YBR,
    DICOM_YBR_422,
} dicom_colour;

/* The Image Pixel module, and where the bytes of each frame are. */
typedef struct dicom_layout {
    int rows, columns, samples, frames;
    int bits_allocated, bits_stored, high_bit;
    bool is_signed, is_float, planar;
    dicom_colour colour;
    dicom_palette *palette;
    dicom_codec codec;
    dicom_pixel_data data;
    GArray *first_fragments; /* of guint: for each compressed frame, and one past the last */
} dicom_layout;

/* A Modality LUT. */
typedef struct dicom_table {
    int32_t first, count; /* the stored values that it covers */
    uint16_t entries[];
} dicom_table;

/* A real-world value mapping that is a table. */
typedef struct dicom_real_table {
    int32_t first, count;
    double entries[];
} dicom_real_table;

typedef struct dicom_instance dicom_instance;

/* A frame, or a tile of a mosaic. */
typedef struct dicom_slice {
    const dicom_instance *instance;
    int frame;
    int left, top, columns, rows; /* its part of the frame */
    bool placed;                  /* the file gives this very slice a position */
    vec3 position;
    vec3 axes[3];       /* along a row, down a column, and their cross product */
    double spacing[3];  /* the third is nominal, for slices that have no neighbour to measure to */
    bool states_step;   /* else that is 1 mm */
    bool states_scale;  /* else its pixels are 1 mm wide */
    bool scales_differ; /* it has no spacing but that of ultrasound regions, which disagree */
    double slope, intercept;
    double scale_slope;  /* Philips' private one, or 0 */
    bool unmapped;       /* it states a mapping to real values that we do not apply */
    dicom_range padding; /* the real values that mark what was not scanned, or NaN */
    double time_point;   /* its temporal position, or 0 */
    double segment;      /* its number in a segmentation, or 0 */
    double cine_time;    /* seconds since the first frame of a cine, or 0 */
    dicom_acquisition acquisition;
    dicom_coordinates coordinates;
} dicom_slice;

/* What users know a series by, as printable UTF-8. */
typedef struct dicom_label {
    double number; /* NaN if not stated */
    char *description, *modality;
} dicom_label;

/* In seconds, and 0 if not stated. */
typedef struct dicom_pace {
    double stated;       /* Temporal Resolution */
    double pause;        /* after each volume, beyond the repetition time */
    bool is_echo_planar; /* it takes a volume in one repetition */
    bool is_cine;        /* the file's frames follow one another in time */
} dicom_pace;

struct dicom_instance {
    char *path;
    bool is_image;     /* or was meant to be one */
    bool is_unknown;   /* it says nothing of its kind */
    bool is_blank;     /* it is empty, or starts with nothing but zeros */
    vf_status status;  /* not VF_OK for whatever cannot be read as an image */
    vf_error *problem; /* why not */
    char *series_uid;  /* NULL if the file breaks off before it can be trusted */
    dicom_label label; /* set along with series_uid */
    char *series_key;  /* likewise; equal for the files of one series */
    char *uid;
    double number;
    double part, parts; /* of a concatenation, whose files share one number; else 0 */
    bool is_localizer, is_segmentation, holds_labels;
    bool is_structure_set;  /* then it is no image and has no slices, but is a series of its own */
    bool is_tomogram;       /* a SPECT volume */
    bool tiles_are_guessed; /* a mosaic that does not say which way its slices run */
    bool offsets_are_guessed; /* a dose whose first offset is neither 0 nor its height */
    bool lacks_dose_scaling;
    bool is_own;                 /* we wrote it */
    bool shows_text, shows_face; /* by which the patient may be known */
    double slices_in_scan;       /* as PET states them; else 0 */
    dicom_pace pace;
    dicom_pet_facts pet;
    dicom_table *table;
    dicom_real_table *real_table;
    dicom_layout layout;
    GArray *slices; /* of dicom_slice */
};

#endif
