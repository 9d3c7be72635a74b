#include "filters/display/picture.h"

#include "core/private/palette.h"

#include <string.h>

enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 7, LETTER_MARGIN = 4, LEAST_SIDE_WITH_LETTERS = 48 };

static const char glyph_letters[] = "RLAPSI";
static const uint8_t glyph_rows[][GLYPH_HEIGHT] = {
    { 30, 17, 17, 30, 20, 18, 17 }, { 16, 16, 16, 16, 16, 16, 31 }, { 14, 17, 17, 31, 17, 17, 17 },
    { 30, 17, 17, 30, 16, 16, 16 }, { 15, 16, 16, 14, 1, 1, 30 },   { 14, 4, 4, 4, 4, 4, 14 },
};

void vf_draw_labels(const vf_picture *picture, const double *labels, const vf_label_set *set,
                    double opacity)
{
    int64_t width = picture->width, count = width * picture->height;
    for (int64_t i = 0; i < count; i++) {
        double label = labels[i];
        if (!vf_is_drawn_label(label))
            continue;
        bool is_edge = (i % width > 0 && labels[i - 1] != label) ||
                       (i % width < width - 1 && labels[i + 1] != label) ||
                       (i >= width && labels[i - width] != label) ||
                       (i + width < count && labels[i + width] != label);
        const vf_label *entry = vf_find_label(set, label);
        const uint8_t *colour = entry && entry->has_colour ? entry->colour : vf_label_colour(label);
        double weight = is_edge ? 1 : opacity;
        for (int c = 0; c < 3; c++)
            picture->pixels[i][c] =
                (uint8_t)lround(picture->pixels[i][c] * (1 - weight) + colour[c] * weight);
    }
}

static void draw_letter(const vf_picture *picture, char letter, int64_t left, int64_t top,
                        int64_t scale)
{
    static const uint8_t ink[3] = { 255, 232, 128 };
    const uint8_t *rows = glyph_rows[strchr(glyph_letters, letter) - glyph_letters];
    for (int64_t y = 0; y < GLYPH_HEIGHT * scale; y++) {
        for (int64_t x = 0; x < GLYPH_WIDTH * scale; x++) {
            if (rows[y / scale] >> (GLYPH_WIDTH - 1 - x / scale) & 1)
                memcpy(picture->pixels[(top + y) * picture->width + left + x], ink, sizeof ink);
        }
    }
}

void vf_draw_letters(const vf_picture *picture, const vf_slice_view *view)
{
    int64_t side = MIN(view->width, picture->height), scale = picture->height < 200 ? 1 : 2;
    if (!view->letters || side < LEAST_SIDE_WITH_LETTERS)
        return;
    int64_t room_x = view->width - GLYPH_WIDTH * scale,
            room_y = picture->height - GLYPH_HEIGHT * scale;
    const int64_t places[4][2] = { { LETTER_MARGIN, room_y / 2 },
                                   { room_x - LETTER_MARGIN, room_y / 2 },
                                   { room_x / 2, LETTER_MARGIN },
                                   { room_x / 2, room_y - LETTER_MARGIN } };
    for (int i = 0; i < 4; i++)
        draw_letter(picture, view->letters[i], view->left + places[i][0], places[i][1], scale);
}
