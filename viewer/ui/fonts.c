/* The fonts are built in, so that the viewer looks the same on every machine. */
#include "viewer/ui/backend.h"

#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n"                                                               \
            ".global " #name ", " #name "_end\n"                                                   \
            ".hidden " #name ", " #name "_end\n" #name ":\n"                                       \
            ".incbin \"" path "\"\n" #name "_end:\n"                                               \
            ".popsection")

EMBED(vf_regular_font, VF_REGULAR_FONT);
EMBED(vf_bold_font, VF_BOLD_FONT);
