#include "filters/display/pen.h"

/*
 * The strokes of the characters from '!' on, with spaces between them. A point is two digits: x
 * from 0 to 4, and y from 0 to 8 upwards, with the base line at 2.
 */
static const char *const strokes[] = {
    /* ! */ "2824 2222",
    "1816 3836",
    "1812 3832 0646 0444",
    "47170615354433 3303 2822",
    /* % */ "0248 0818170708 3343423233",
    "4206071828372604031222 2244",
    "2826",
    "38272332",
    /* ) */ "18272312",
    "2723 0644 0446",
    "2723 0545",
    "2211",
    "0545",
    "2222",
    "0248",
    /* 0 */ "183847433212030718",
    "172822 1232",
    "07183847460242",
    "07183847463525 354443321203",
    /* 4 */ "32380444",
    "480805354443321203",
    "38180703123243443505",
    "084812",
    /* 8 */ "15060718384746351504031232434435",
    "12324347381807061545",
    "2626 2323",
    "2626 2311",
    /* < */ "470543",
    "0646 0444",
    "074503",
    "07183847462524 2222",
    "4446262444 46473818070312 1242",
    /* A */ "022842 1434",
    "02083847463505 3544433202",
    "4738180703123243",
    "02083847433202",
    /* E */ "48080242 0535",
    "480802 0535",
    "47381807031232434525",
    "0802 4842 0545",
    /* I */ "1838 2822 1232",
    "4843321203",
    "0802 4804 1542",
    "080242",
    "0208254842",
    "02084248",
    /* O */ "183847433212030718",
    "02083847463505",
    "183847433212030718 2441",
    /* R */ "02083847463505 2542",
    "473818070615354443321203",
    "0848 2822",
    "080312324348",
    /* V */ "082248",
    "0812263248",
    "0842 4802",
    "082548 2522",
    "08480242",
    "38181232",
    "0842",
    /* ] */ "18383212",
    "062846",
    "0141",
    "1837",
    /* a */ "16364542 441403123243",
    "0802 0516364543321203",
    "4536160503123243",
    /* d */ "4842 4536160503123243",
    "044445361605031242",
    "48382722 0646",
    /* g */ "46413010 4536160503123243",
    "0802 0516364542",
    "162622 1232 2828",
    /* j */ "2636312010 3838",
    "0802 3603 1442",
    "182822 1232",
    "0206 05162522 25364542",
    /* n */ "0206 0516364542",
    "163645433212030516",
    "0600 0516364543321203",
    /* q */ "4640 4536160503123243",
    "1216 14364645",
    "4616051434433202",
    "18132242 0636",
    /* u */ "0603123243 4642",
    "062246",
    "0612253246",
    "0642 4602",
    "0622 461000",
    "06460242",
    /* { */ "38272615242332",
    "2821",
    "18272635242312",
    "05163445",
};

G_STATIC_ASSERT(G_N_ELEMENTS(strokes) == '~' - ' ');

void vf_pen_line(const vf_pen *pen, double x0, double y0, double x1, double y1)
{
    const vf_picture *picture = pen->picture;
    const double reach = (pen->width + 1) / 2, dx = x1 - x0, dy = y1 - y0;
    const double per_length = 1 / fmax(dx * dx + dy * dy, 1e-9);
    const int64_t left = (int64_t)fmax(fmin(x0, x1) - reach, 0);
    const int64_t right = (int64_t)fmin(fmax(x0, x1) + reach, (double)picture->width - 1);
    const int64_t top = (int64_t)fmax(fmin(y0, y1) - reach, 0);
    const int64_t bottom = (int64_t)fmin(fmax(y0, y1) + reach, (double)picture->height - 1);
    for (int64_t y = top; y <= bottom; y++) {
        for (int64_t x = left; x <= right; x++) {
            const double px = (double)x - x0, py = (double)y - y0;
            const double t = CLAMP((px * dx + py * dy) * per_length, 0, 1);
            const double ex = px - t * dx, ey = py - t * dy;
            const double cover = CLAMP(reach - sqrt(ex * ex + ey * ey), 0, 1);
            uint8_t *pixel = picture->pixels[y * picture->width + x];
            for (int c = 0; c < 3 && cover > 0; c++)
                pixel[c] = (uint8_t)lround(pixel[c] + (pen->colour[c] - pixel[c]) * cover);
        }
    }
}

void vf_pen_text(const vf_pen *pen, const char *text, double x, double y)
{
    const double wide = 1.5, high = VF_LETTER_HEIGHT / 6.0;
    for (; *text; text++) {
        const char *p = g_ascii_isgraph(*text) ? strokes[*text - '!'] : "";
        for (; *p; p += p[2] == ' ' ? 3 : 2) {
            if (g_ascii_isdigit(p[2]))
                vf_pen_line(pen, x + (p[0] - '0') * wide, y - (p[1] - '2') * high,
                            x + (p[2] - '0') * wide, y - (p[3] - '2') * high);
        }
        x += VF_LETTER_PITCH;
    }
}
