/* The little of Dear ImGui that the viewer uses. All lengths are in points. */
#ifndef VF_VIEWER_UI_H
#define VF_VIEWER_UI_H

#include "viewer/model/vector.h"

VF_BEGIN_DECLS

/* 0xRRGGBBAA */
typedef uint32_t vf_colour;

#define VF_INK 0xe7eaf0ffU
#define VF_DIM 0x939cadffU
#define VF_FAINT 0x5d6676ffU
#define VF_PANEL 0x171a20ffU
#define VF_WELL 0x232730ffU
#define VF_RAISED 0x333946ffU
#define VF_ACCENT 0x56a4ffffU
#define VF_ALARM 0xff7a70ffU

typedef enum vf_font { VF_BODY, VF_SMALL, VF_BOLD, VF_FONTS } vf_font;

/* The values of GLFW's buttons and modifiers. */
enum { VF_LEFT = 0, VF_RIGHT = 1, VF_MIDDLE = 2, VF_BUTTONS = 3 };
enum { VF_SHIFT = 1, VF_CONTROL = 2 };

typedef struct vf_event {
    enum { VF_MOVED, VF_BUTTON, VF_WHEEL, VF_KEY, VF_CHARACTER } kind;
    vf_point point; /* where it moved to, or how far the wheel turned */
    int code;       /* GLFW's button or key, or a character */
    int modifiers;
    bool is_down;
} vf_event;

/* Needs a current GL context from its first frame until it is freed. */
typedef struct vf_ui vf_ui;
vf_ui *vf_ui_new(void);
void vf_ui_free(vf_ui *ui);

/* All other calls go between these two, which keep other threads out. `event` may be NULL. */
void vf_ui_begin(vf_ui *ui, vf_point size, float pixels_per_point, const vf_event *event);
vf_status vf_ui_end(bool paint, vf_error **err);

bool vf_ui_has_pointer(void);
bool vf_ui_has_keyboard(void);
bool vf_ui_was_double_click(void);

/* Drawing, in the panel at hand or else behind all panels. */
void vf_draw_rect(vf_rect rect, vf_colour colour, float rounding);
void vf_draw_line(vf_point from, vf_point to, vf_colour colour, float width);
void vf_draw_disc(vf_point centre, float radius, vf_colour colour);
void vf_draw_triangle(vf_point a, vf_point b, vf_point c, vf_colour colour);
void vf_draw_texture(vf_rect rect, unsigned texture, float shown_height);
void vf_draw_text(vf_point corner, vf_font font, vf_colour colour, float wrap_width,
                  const char *text);
vf_point vf_text_size(vf_font font, float wrap_width, const char *text);
void vf_clip_begin(vf_rect rect);
void vf_clip_end(void);

/* A panel scrolls if its rows do not fit. */
void vf_panel_begin(const char *id, vf_rect rect, vf_point padding, vf_colour colour);
void vf_panel_end(void);
void vf_id_begin(const char *id);
void vf_id_end(void);
vf_rect vf_next_row(float height);

typedef struct vf_touch {
    bool is_over, is_held, was_clicked;
    vf_point pointer;
} vf_touch;

/* Of areas that overlap, the first gets the pointer. `tip` may be NULL. */
vf_touch vf_area(const char *id, vf_rect rect, const char *tip);

/* True when the user ends an edit. The new text then lasts until the next call. */
bool vf_text_field(const char *id, vf_rect rect, const char *text, const char **edited);

/* A list under `rect`, from when `open` is true until one of the names is chosen. */
bool vf_menu(const char *id, vf_rect rect, bool open, const char *const *names, int *chosen);

VF_END_DECLS
#endif
