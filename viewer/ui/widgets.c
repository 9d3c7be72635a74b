#include "viewer/ui/widgets.h"

#include "core/private/palette.h"
#include "viewer/model/colours.h"

static const float rounding = 5, label_width = 84, field_width = 54;

vf_rect vf_cut_left(vf_rect *rect, float width)
{
    rect->x += width;
    rect->width -= width;
    return (vf_rect){ rect->x - width, rect->y, width, rect->height };
}

vf_rect vf_cut_right(vf_rect *rect, float width)
{
    rect->width -= width;
    return (vf_rect){ rect->x + rect->width, rect->y, width, rect->height };
}

vf_rect vf_cut_top(vf_rect *rect, float height)
{
    rect->y += height;
    rect->height -= height;
    return (vf_rect){ rect->x, rect->y - height, rect->width, height };
}

vf_rect vf_cut_bottom(vf_rect *rect, float height)
{
    rect->height -= height;
    return (vf_rect){ rect->x, rect->y + rect->height, rect->width, height };
}

vf_rect vf_inset(vf_rect rect, float x, float y)
{
    return (vf_rect){ rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y };
}

vf_point vf_middle(vf_rect rect)
{
    return (vf_point){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

vf_colour vf_rgb(const uint8_t rgb[3])
{
    return (vf_colour)rgb[0] << 24 | rgb[1] << 16 | rgb[2] << 8 | 0xff;
}

vf_colour vf_fade(vf_colour colour, double opacity)
{
    return (colour & ~0xffU) | (vf_colour)(opacity * 255);
}

vf_short_text vf_shown_number(double value, double span)
{
    double scale = span > 0 ? span / 100 : value == floor(value) ? 1 : fabs(value) / 1e4;
    double unit = pow(10, fmin(floor(log10(scale)), 0));
    /* Dividing by the inverse, which is exact, leaves no stray digits. */
    double rounded = round(value / unit) / round(1 / unit) + 0.0;
    return vf_number_text(isfinite(rounded) ? rounded : value);
}

float vf_put_text(vf_rect rect, vf_align align, vf_font font, vf_colour colour, const char *text)
{
    g_autofree char *valid =
        g_strdelimit(g_utf8_make_valid(text, MIN(strlen(text), 400)), "\n", ' ');
    g_autoptr(GString) shown = g_string_new(valid);
    vf_point size = vf_text_size(font, 0, shown->str);
    for (const char *end = valid + shown->len; size.x > rect.width && end > valid;) {
        end = g_utf8_prev_char(end);
        g_string_append(g_string_truncate(shown, end - valid), "…");
        size = vf_text_size(font, 0, shown->str);
    }
    vf_draw_text((vf_point){ roundf(rect.x + (rect.width - size.x) * (float)align / 2),
                             roundf(rect.y + (rect.height - size.y) / 2) },
                 font, colour, 0, shown->str);
    return size.x;
}

void vf_draw_colormap(vf_rect rect, int colormap)
{
    for (int step = 0, steps = (int)rect.width; step < steps; step++) {
        float rgba[4];
        uint8_t rgb[3];
        vf_colormap_at(colormap, (step + 0.5) / steps, rgba);
        for (int c = 0; c < 3; c++)
            rgb[c] = (uint8_t)(255 * rgba[c]);
        vf_draw_rect(vf_cut_left(&rect, 1), vf_rgb(rgb), 0);
    }
}

vf_rect vf_heading(const char *text)
{
    vf_rect row = vf_next_row(42), line = vf_cut_bottom(&row, 28);
    vf_cut_left(&line, vf_put_text(line, VF_AT_LEFT, VF_BOLD, VF_INK, text) + 8);
    return line;
}

vf_rect vf_form_row(const char *label, const char *tip, float indent)
{
    vf_rect row = vf_inset(vf_next_row(VF_ROW), 0, 3);
    vf_cut_left(&row, indent);
    vf_rect name = vf_cut_left(&row, label_width);
    vf_cut_right(&name, 4);
    vf_put_text(name, VF_AT_LEFT, VF_SMALL, VF_DIM, label);
    if (tip)
        vf_area("label", name, tip);
    return row;
}

bool vf_button(vf_rect rect, const char *text, const char *tip, bool is_lit)
{
    vf_touch touch = vf_area(text, rect, tip);
    vf_draw_rect(rect,
                 is_lit          ? vf_fade(VF_ACCENT, touch.is_over ? 1 : 0.9)
                 : touch.is_over ? VF_RAISED
                                 : VF_WELL,
                 rounding);
    vf_put_text(rect, VF_CENTRED, VF_SMALL, is_lit ? 0x08121fffU : VF_INK, text);
    return touch.was_clicked;
}

bool vf_tabs(const char *id, vf_rect rect, const char *const *names, int *chosen)
{
    int count = (int)g_strv_length((char **)names), before = *chosen;
    vf_draw_rect(rect, VF_WELL, rounding + 1);
    rect = vf_inset(rect, 2, 2);
    float spare = rect.width;
    for (int i = 0; i < count; i++)
        spare -= vf_text_size(VF_SMALL, 0, names[i]).x;
    vf_id_begin(id);
    for (int i = 0; i < count; i++) {
        vf_rect tab =
            vf_cut_left(&rect, vf_text_size(VF_SMALL, 0, names[i]).x + spare / (float)count);
        vf_touch touch = vf_area(names[i], tab, NULL);
        *chosen = touch.was_clicked ? i : *chosen;
        if (i == before)
            vf_draw_rect(tab, 0x3d4555ffU, rounding - 1);
        vf_put_text(tab, VF_CENTRED, VF_SMALL, i == before || touch.is_over ? VF_INK : VF_DIM,
                    names[i]);
    }
    vf_id_end();
    return *chosen != before;
}

bool vf_choice(const char *id, vf_rect rect, const char *const *names, int *chosen)
{
    vf_touch touch = vf_area(id, rect, NULL);
    vf_draw_rect(rect, touch.is_over ? VF_RAISED : VF_WELL, rounding);
    vf_rect text = vf_inset(rect, 7, 0);
    vf_point at = vf_middle(vf_cut_right(&text, 12));
    vf_put_text(text, VF_AT_LEFT, VF_SMALL, *chosen < 0 ? VF_DIM : VF_INK,
                *chosen < 0 ? "choose" : names[*chosen]);
    vf_draw_triangle((vf_point){ at.x - 4, at.y - 2 }, (vf_point){ at.x + 4, at.y - 2 },
                     (vf_point){ at.x, at.y + 3 }, VF_DIM);
    return vf_menu(id, rect, touch.was_clicked, names, chosen);
}

bool vf_switch(const char *id, vf_rect rect, bool *is_on)
{
    vf_rect pill = vf_inset(vf_cut_left(&rect, 30), 0, (rect.height - 16) / 2);
    bool was_clicked = vf_area(id, pill, NULL).was_clicked;
    *is_on ^= was_clicked;
    vf_draw_rect(pill, *is_on ? VF_ACCENT : VF_RAISED, 8);
    vf_draw_disc((vf_point){ pill.x + (*is_on ? 22.0F : 8.0F), pill.y + 8 }, 6, VF_INK);
    return was_clicked;
}

bool vf_choose_colour(vf_rect rect, int *chosen)
{
    vf_touch touch = vf_area("colour", rect, NULL);
    float width = rect.width / VF_LABEL_COLOURS;
    for (int i = 0; i < VF_LABEL_COLOURS; i++) {
        vf_rect cell = vf_cut_left(&rect, width);
        if (touch.was_clicked && vf_rect_holds(cell, touch.pointer))
            *chosen = i;
        if (i == *chosen)
            vf_draw_disc(vf_middle(cell), 7.5F, VF_INK);
        vf_draw_disc(vf_middle(cell), 5, vf_rgb(vf_label_colour(i + 1)));
    }
    return touch.was_clicked;
}

bool vf_eye(vf_rect rect, bool is_open)
{
    enum { PIECES = 8 };
    vf_touch touch = vf_area("eye", rect, NULL);
    vf_colour colour = is_open ? VF_ACCENT : touch.is_over ? VF_INK : VF_FAINT;
    vf_point at = vf_middle(rect), from = { at.x - 7, at.y };
    for (int i = 1; i <= 2 * PIECES; i++) {
        float x = cosf((float)G_PI * (float)i / PIECES), lid = 4.4F * (1 - x * x);
        vf_point to = { at.x - 7 * x, at.y + (i < PIECES ? lid : -lid) };
        vf_draw_line(from, to, colour, 1.2F);
        from = to;
    }
    if (is_open)
        vf_draw_disc(at, 2.2F, colour);
    return touch.was_clicked;
}

bool vf_track(const char *id, vf_rect rect, double *value, double low, double high)
{
    vf_touch touch = vf_area(id, rect, NULL);
    vf_rect track = vf_inset(rect, 6, (rect.height - 4) / 2);
    double before = *value;
    if (touch.is_held) {
        double share = CLAMP((touch.pointer.x - track.x) / track.width, 0, 1);
        vf_parse_number(vf_shown_number(low + (high - low) * share, high - low).text, value);
        *value = CLAMP(*value, low, high);
    }
    vf_draw_rect(track, VF_RAISED, 2);
    if (isnan(*value))
        return false;
    track.width *= high > low ? (float)CLAMP((*value - low) / (high - low), 0, 1) : 0;
    vf_draw_rect(track, VF_ACCENT, 2);
    vf_draw_disc((vf_point){ track.x + track.width, track.y + 2 },
                 touch.is_over || touch.is_held ? 7 : 6, VF_INK);
    return *value != before;
}

bool vf_slider(const char *id, vf_rect rect, double *value, double low, double high)
{
    vf_rect field = vf_cut_right(&rect, field_width);
    vf_cut_right(&rect, 6);
    vf_id_begin(id);
    bool changed = vf_track("track", rect, value, low, high);
    const char *edited = NULL;
    double typed = 0;
    if (vf_text_field("number", field, isnan(*value) ? "" : vf_shown_number(*value, 0).text,
                      &edited) &&
        vf_parse_number(edited, &typed) && isfinite(typed)) {
        *value = typed;
        changed = true;
    }
    vf_id_end();
    return changed;
}
