#include "viewer/app/offscreen.h"

#include "core/base/lock.h"
#include "viewer/ui/annotations.h"
#include "viewer/ui/legend.h"

#include <dlfcn.h>
#include <epoxy/egl.h>

enum { MOST_DEVICES = 16 };

/* Lettering grows with a picture that is larger than this. */
static const float usual_height = 900;

/* Kept for the life of the process, since starting a driver and its shaders is slow. */
static struct {
    GMutex lock;
    EGLDisplay display;
    EGLContext context;
    vf_painter painter;
    vf_ui *ui;
} offscreen;

static bool try_device(EGLDeviceEXT device)
{
    static const EGLint version[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        4,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    offscreen.display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (offscreen.display && eglInitialize(offscreen.display, NULL, NULL))
        offscreen.context =
            eglCreateContext(offscreen.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    return offscreen.context != NULL;
}

static bool start_driver(void)
{
    /* Epoxy aborts on a library or function that is missing. */
    if (!dlopen("libEGL.so.1", RTLD_LAZY) || !epoxy_has_egl_extension(NULL, "EGL_EXT_device_base"))
        return false;
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    eglQueryDevicesEXT(MOST_DEVICES, devices, &count);
    eglBindAPI(EGL_OPENGL_API);
    for (int i = 0; i < count; i++) {
        if (try_device(devices[i]))
            return true;
    }
    return false;
}

static vf_status enter(vf_error **err)
{
    if ((!offscreen.context && !start_driver()) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglMakeCurrent(offscreen.display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen.context))
        return vf_fail(err, VF_EDEVICE,
                       "no EGL driver gives OpenGL 4.3; install libegl1, libegl-mesa0 and "
                       "libgl1-mesa-dri to draw on the CPU");
    return VF_OK;
}

static void leave(void)
{
    eglMakeCurrent(offscreen.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

vf_status vf_offscreen_limits(vf_display *display, vf_error **err)
{
    VF_HOLD(&offscreen.lock);
    VF_TRY(enter(err));
    *display = vf_display_limits();
    leave();
    return VF_OK;
}

static vf_status make_details(vf_scene *scene, const vf_panes *panes, float scale, vf_error **err)
{
    vf_display display = vf_display_limits();
    for (const vf_pane *pane = panes->at; pane < panes->at + panes->count; pane++) {
        for (vf_layer *layer = scene->layers; layer < scene->layers + scene->count; layer++) {
            if (vf_layer_wants_detail(layer, pane, &display, scale))
                VF_TRY(vf_content_new_detail(layer->content, &layer->asked[pane->kind],
                                             &layer->details[pane->kind], err));
        }
    }
    return VF_OK;
}

static vf_status read_pixels(vf_image *picture, int width, int height, vf_error **err)
{
    uint8_t *pixels = NULL;
    VF_TRY(vf_image_write(picture, (void **)&pixels, err));
    size_t pitch = 3 * (size_t)width;
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    g_autofree uint8_t *row = g_malloc(pitch);
    for (uint8_t *top = pixels, *bottom = pixels + (height - 1) * pitch; top < bottom;
         top += pitch, bottom -= pitch) {
        memcpy(row, top, pitch);
        memcpy(top, bottom, pitch);
        memcpy(bottom, row, pitch);
    }
    GLenum fault = glGetError();
    return fault ? vf_fail(err, VF_EDEVICE, "OpenGL could not draw the picture (error 0x%x)", fault)
                 : VF_OK;
}

static vf_status draw(vf_scene *scene, vf_image *picture, vf_target *target, vf_error **err)
{
    const int64_t *pixels = vf_image_shape(picture)->grid.size;
    int width = (int)pixels[0], height = (int)pixels[1];
    float scale = fmaxf(floorf(2 * (float)MIN(width, height) / usual_height) / 2, 1);
    vf_point size = { (float)width / scale, (float)height / scale };
    vf_panes panes = vf_lay_out(scene, (vf_rect){ 0, 0, size.x, size.y });
    VF_TRY(make_details(scene, &panes, scale, err));
    VF_TRY(vf_paint(&offscreen.painter, scene, &panes, scale, INFINITY, err));

    if (!offscreen.ui)
        offscreen.ui = vf_ui_new();
    vf_target_bind(target, width, height, GL_RGBA8, false);
    vf_ui_begin(offscreen.ui, size, scale, NULL);
    vf_draw_panes(scene, &panes, &offscreen.painter);
    vf_status status = scene->annotate ? vf_draw_legends(scene, &panes, err) : VF_OK;
    VF_TRY(vf_ui_end(true, err));
    VF_TRY(status);
    return read_pixels(picture, width, height, err);
}

vf_status vf_offscreen_draw(vf_scene *scene, vf_image *picture, vf_upload *uploads, vf_error **err)
{
    VF_HOLD(&offscreen.lock);
    VF_TRY(enter(err));
    vf_target target = { 0 };
    vf_status status = draw(scene, picture, &target, err);
    if (uploads)
        memcpy(uploads, offscreen.painter.uploads, sizeof offscreen.painter.uploads);
    vf_target_clear(&target);
    vf_painter_unload(&offscreen.painter);
    leave();
    return status;
}
