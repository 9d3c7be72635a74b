#include "io/formats/dicom/objects/origin.h"

#include "io/common/format.h"
#include "io/formats/dicom/dataset/attributes.h"

#include <inttypes.h>

#define ORIGIN_KEY VF_PRIVATE_KEY_PREFIX "dicom_origin"

/* A UUID as one decimal number needs no registered root (PS3.5 B.2). */
#define UUID_ROOT "2.25."

/* The versions of a UUID, which lie in its upper half (RFC 9562). */
enum { VERSION_BITS = 0xF000, RANDOM_VERSION = 0x4000, CUSTOM_VERSION = 0x8000 };

static uint64_t random_half(void)
{
    /* Freshly seeded: processes that are forked would all repeat GLib's shared generator. */
    g_autoptr(GRand) source = g_rand_new();
    uint64_t high = g_rand_int(source);
    return high << 32 | g_rand_int(source);
}

static uint64_t with_version(uint64_t upper, unsigned version)
{
    return (upper & ~(uint64_t)VERSION_BITS) | version;
}

static char *uid_with(uint64_t upper)
{
    const uint64_t variant = UINT64_C(1) << 63;
    unsigned __int128 number = (unsigned __int128)upper << 64 | variant | random_half() >> 2;
    GString *uid = g_string_new("");
    for (; number > 0; number /= 10)
        g_string_prepend_c(uid, (char)('0' + number % 10));
    return g_string_free(g_string_prepend(uid, UUID_ROOT), FALSE);
}

char *dicom_new_uid(void)
{
    return uid_with(with_version(random_half(), RANDOM_VERSION));
}

char *dicom_new_series_uid(dicom_origin origin)
{
    return uid_with(origin);
}

dicom_origin dicom_origin_of_file(dicom_item *dataset)
{
    g_autofree char *uid = dicom_text(dataset, TAG_SERIES_INSTANCE_UID);
    if (!uid || !g_str_has_prefix(uid, UUID_ROOT) ||
        !dicom_has_value(dataset, TAG_MANUFACTURER, DICOM_OWN_MANUFACTURER))
        return 0;
    unsigned __int128 number = 0;
    for (const char *digit = uid + sizeof UUID_ROOT - 1; g_ascii_isdigit(*digit); digit++)
        number = 10 * number + g_ascii_digit_value(*digit);
    const uint64_t upper = number >> 64;
    return (upper & VERSION_BITS) == CUSTOM_VERSION ? upper : 0;
}

static dicom_origin digest(const char *source)
{
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, source, -1);
    hex[2 * sizeof(dicom_origin)] = '\0';
    return with_version(g_ascii_strtoull(hex, NULL, 16), CUSTOM_VERSION);
}

void dicom_origin_store(dicom_item *dataset, json_t *metadata)
{
    g_autofree char *series = dicom_text(dataset, TAG_SERIES_INSTANCE_UID);
    /* Some anonymizers give all series one UID, or none. */
    g_autofree char *study = dicom_printable(dataset, TAG_STUDY_INSTANCE_UID);
    g_autofree char *number = dicom_printable(dataset, TAG_SERIES_NUMBER);
    if (!series && !*study)
        return;
    g_autofree char *source = g_strjoin(" ", study, number, series, NULL);
    const dicom_origin own = dicom_origin_of_file(dataset);
    json_object_set_new(metadata, ORIGIN_KEY, json_sprintf("%" PRIx64, own ? own : digest(source)));
}

dicom_origin dicom_origin_of_image(const vf_image *image)
{
    const char *stored = vf_image_meta(image, ORIGIN_KEY);
    if (stored)
        return g_ascii_strtoull(stored, NULL, 16);
    const char *input = vf_image_meta(image, VF_SOURCE_KEY);
    return input ? digest(input) : with_version(random_half(), CUSTOM_VERSION);
}
