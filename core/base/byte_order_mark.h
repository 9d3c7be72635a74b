/* What editors put before a text. These take text that ends with a NUL. */
#ifndef VF_CORE_BYTE_ORDER_MARK_H
#define VF_CORE_BYTE_ORDER_MARK_H

#include <stdbool.h>
#include <string.h>

#define VF_UTF16_ADVICE "the text is UTF-16; save it as UTF-8"

static inline const char *vf_after_byte_order_mark(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

static inline bool vf_is_utf16(const char *text)
{
    return strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0;
}

#endif
