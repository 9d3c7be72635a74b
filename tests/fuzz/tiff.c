/* The descriptions of ImageJ, OME and tifffile, and the pages that they sort. */
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/image.h"

enum { SHORT = 3, LONG = 4, ASCII = 2, WIDTH = 4, HEIGHT = 3, MOST_PAGES = 8, TAGS = 8 };
enum { HEADER_BYTES = 8, PIXEL_BYTES = 512, DIRECTORY_BYTES = 2 + 12 * TAGS + 4 };

static void append(GByteArray *file, uint32_t number, guint bytes)
{
    g_byte_array_append(file, (const guint8 *)&number, bytes);
}

/* The input is the description of a sound file, since damage to that would only test libtiff. */
static GByteArray *make_file(uint32_t pages, uint32_t bits, const uint8_t *text, uint32_t length)
{
    GByteArray *file = g_byte_array_new();
    append(file, 0x2a4949, 4);
    append(file, HEADER_BYTES + PIXEL_BYTES, 4);
    for (uint32_t i = 0; i < PIXEL_BYTES; i++)
        append(file, i, 1);
    uint32_t text_at = file->len + pages * DIRECTORY_BYTES, bytes = WIDTH * HEIGHT * bits / 8;
    for (uint32_t page = 0; page < pages; page++) {
        const uint32_t tags[TAGS][4] = {
            { 256, SHORT, 1, WIDTH },
            { 257, SHORT, 1, HEIGHT },
            { 258, SHORT, 1, bits },
            { 262, SHORT, 1, 1 },
            { 270, ASCII, length + 1, text_at },
            { 273, LONG, 1, HEADER_BYTES + page * bytes },
            { 278, SHORT, 1, HEIGHT },
            { 279, LONG, 1, bytes },
        };
        append(file, TAGS, 2);
        for (int tag = 0; tag < TAGS; tag++)
            for (int field = 0; field < 4; field++)
                append(file, tags[tag][field], field < 2 ? 2 : 4);
        append(file, page + 1 < pages ? file->len + 4 : 0, 4);
    }
    g_byte_array_append(file, text, length);
    append(file, 0, 1);
    return file;
}

/* The first byte gives the number of pages, their type, and whether an image is picked. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 8)
        return 0;
    g_autoptr(GByteArray) file =
        make_file(data[0] % MOST_PAGES + 1, data[0] & 8 ? 16 : 8, data + 1, (uint32_t)size - 1);
    fuzz_write_file("fuzzed.tif", file->data, file->len);
    fuzz_read_image("fuzzed.tif", data[0] & 16 ? "image" : NULL, "2");
    return 0;
}
