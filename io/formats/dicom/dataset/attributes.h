/* The values of attributes as numbers and times, and the places where a frame keeps them. */
#ifndef VF_IO_DICOM_ATTRIBUTES_H
#define VF_IO_DICOM_ATTRIBUTES_H

#include "io/formats/dicom/dataset/dataset.h"

enum { SECONDS_PER_DAY = 86400 };

/* The Derivation Description of an image that we wrote from labels. */
#define DICOM_LABELS_MARK "voxflow label image"

#define DICOM_OWN_MANUFACTURER "voxflow"

/* With as many digits as the 16 characters of a decimal string hold; and that text's value. */
char *dicom_decimal_text(double value);
double dicom_decimal(double value);

void dicom_set_numbers(dicom_item *dataset, dicom_tag tag, const double *values, size_t count);
void dicom_set_number(dicom_item *dataset, dicom_tag tag, double value);

/* True if the attribute starts with `count` finite numbers. */
bool dicom_numbers(dicom_item *item, dicom_tag tag, double *values, size_t count);

/* The same for the text of an attribute, which it may change. */
bool dicom_parse_numbers(char *text, double *values, size_t count);

/* The first value, or `fallback` if there is none. */
double dicom_number(dicom_item *item, dicom_tag tag, double fallback);

/* UTF-8 without control characters, safe to show. Empty if absent. */
char *dicom_printable(dicom_item *dataset, dicom_tag tag);

/* For numbers that could not be used: passes a value that an anonymizer has emptied or zeroed. */
vf_status dicom_refuse_if_stated(dicom_item *item, dicom_tag tag, const char *name, int count,
                                 vf_error **err);

char **dicom_values(dicom_item *item, dicom_tag tag);

/* True if one of the attribute's values is `word`. */
bool dicom_has_value(dicom_item *item, dicom_tag tag, const char *word);

/* Seconds after midnight from a TM value and from a DT value, or NaN. */
double dicom_time(dicom_item *item, dicom_tag tag);
double dicom_date_time_of_day(dicom_item *item, dicom_tag tag);
double dicom_parse_date_time_of_day(const char *text);

/* Seconds from the year 1 to the day of a DA or DT value, or NaN. */
double dicom_date(dicom_item *item, dicom_tag tag);

/* Seconds ahead of UTC from the +HHMM or -HHMM that ends a value, or NaN. */
double dicom_utc_offset(dicom_item *item, dicom_tag tag);

/* The tag that `creator` has reserved for its private `element`, or 0. */
dicom_tag dicom_private_tag(dicom_item *item, unsigned group, const char *creator,
                            unsigned element);

/* Its text, also where the file does not say that it is text. NULL if absent or empty. */
char *dicom_private_text(dicom_item *item, unsigned group, const char *creator, unsigned element);

/* A frame of a file. Only enhanced files have functional groups. */
typedef struct dicom_frame_scope {
    dicom_item *own_groups, *shared_groups, *dataset;
} dicom_frame_scope;

dicom_frame_scope dicom_first_frame(dicom_item *dataset);

/* The item that holds `tag` for the frame: its own `group`, the shared one, or the data set. */
dicom_item *dicom_frame_item(const dicom_frame_scope *scope, dicom_tag group, dicom_tag tag);

double dicom_frame_number(const dicom_frame_scope *scope, dicom_tag group, dicom_tag tag,
                          double fallback);

#endif
