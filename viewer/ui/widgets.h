/* The controls that the panels are made of. Each returns true when the user has changed it. */
#ifndef VF_VIEWER_WIDGETS_H
#define VF_VIEWER_WIDGETS_H

#include "core/base/text.h"
#include "viewer/ui/ui.h"

enum { VF_ROW = 30 };

typedef enum vf_align { VF_AT_LEFT, VF_CENTRED, VF_AT_RIGHT } vf_align;

/* Takes a strip off one side of a rectangle. */
vf_rect vf_cut_left(vf_rect *rect, float width);
vf_rect vf_cut_right(vf_rect *rect, float width);
vf_rect vf_cut_top(vf_rect *rect, float height);
vf_rect vf_cut_bottom(vf_rect *rect, float height);
vf_rect vf_inset(vf_rect rect, float x, float y);
vf_point vf_middle(vf_rect rect);

vf_colour vf_rgb(const uint8_t rgb[3]);
vf_colour vf_fade(vf_colour colour, double opacity);

/* As many digits as tell apart a thousand steps of that span, or five or more if it is 0. */
vf_short_text vf_shown_number(double value, double span);

/* One line, which is cut short if it does not fit. Returns its width. */
float vf_put_text(vf_rect rect, vf_align align, vf_font font, vf_colour colour, const char *text);

void vf_draw_colormap(vf_rect rect, int colormap);

/* These take the next row. vf_form_row returns the part that is left for a control. */
vf_rect vf_heading(const char *text);
vf_rect vf_form_row(const char *label, const char *tip, float indent);

bool vf_button(vf_rect rect, const char *text, const char *tip, bool is_lit);
bool vf_tabs(const char *id, vf_rect rect, const char *const *names, int *chosen);
bool vf_choice(const char *id, vf_rect rect, const char *const *names, int *chosen);
bool vf_switch(const char *id, vf_rect rect, bool *is_on);
bool vf_choose_colour(vf_rect rect, int *chosen); /* of the labels' palette, from 0 */
bool vf_eye(vf_rect rect, bool is_open);

/* A track; or a track and a field for its number. NaN shows no knob. */
bool vf_track(const char *id, vf_rect rect, double *value, double low, double high);
bool vf_slider(const char *id, vf_rect rect, double *value, double low, double high);

#endif
