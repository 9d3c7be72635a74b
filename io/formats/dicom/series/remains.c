#include "io/formats/dicom/series/remains.h"

#include "io/files/paths.h"

#include <string.h>

#define DIGITS "0123456789"

/* Empty if there is none. The end of a name that is a UID is none. */
static const char *extension_of(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && g_ascii_isalpha(dot[1]) ? dot : "";
}

static bool differ_only_in_digits(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, DIGITS);
        b += strspn(b, DIGITS);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

bool dicom_may_be_remains(const dicom_instance *stray, const dicom_instance *whole)
{
    g_autofree char *name = g_path_get_basename(stray->path);
    g_autofree char *other = g_path_get_basename(whole->path);
    if (name[0] == '.') /* such as the ._ files of macOS */
        return false;
    if (vf_path_has_extension(name, ".dcm") || vf_path_has_extension(name, ".dicom") ||
        vf_path_has_extension(name, ".ima") || differ_only_in_digits(name, other))
        return true;
    /* Empty markers such as LOCKFILE and DONE have no number. */
    return stray->is_blank && g_ascii_strcasecmp(extension_of(name), extension_of(other)) == 0 &&
           (strpbrk(name, DIGITS) || !strpbrk(other, DIGITS));
}
