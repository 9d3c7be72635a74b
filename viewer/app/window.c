#include "viewer/app/window.h"

enum { USUAL_WIDTH = 1480, USUAL_HEIGHT = 920 };

static float pixels_per_point(GLFWwindow *glfw)
{
    float scale = 1;
    glfwGetWindowContentScale(glfw, &scale, NULL);
    /* Quarters keep the panels' edges on whole pixels. */
    return fmaxf(roundf(scale * 4) / 4, 1);
}

static bool is_held(GLFWwindow *glfw, int left_key, int right_key)
{
    return glfwGetKey(glfw, left_key) == GLFW_PRESS || glfwGetKey(glfw, right_key) == GLFW_PRESS;
}

static void queue(GLFWwindow *glfw, vf_event event)
{
    GArray *events = ((vf_window *)glfwGetWindowUserPointer(glfw))->events;
    event.modifiers |=
        (is_held(glfw, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT) ? VF_SHIFT : 0) |
        (is_held(glfw, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL) ? VF_CONTROL : 0);
    if (event.kind == VF_MOVED && events->len &&
        g_array_index(events, vf_event, events->len - 1).kind == VF_MOVED)
        g_array_set_size(events, events->len - 1);
    g_array_append_val(events, event);
}

static void on_move(GLFWwindow *glfw, double x, double y)
{
    int width = 0, pixels = 0;
    glfwGetWindowSize(glfw, &width, NULL);
    glfwGetFramebufferSize(glfw, &pixels, NULL);
    double scale = (double)pixels / MAX(width, 1) / pixels_per_point(glfw);
    queue(glfw, (vf_event){ VF_MOVED, { (float)(x * scale), (float)(y * scale) } });
}

static void on_enter(GLFWwindow *glfw, int has_entered)
{
    double x = -1, y = -1;
    if (has_entered)
        glfwGetCursorPos(glfw, &x, &y);
    for (int button = 0; button < VF_BUTTONS; button++) {
        if (glfwGetMouseButton(glfw, button) == GLFW_PRESS)
            return;
    }
    on_move(glfw, x, y);
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers)
{
    if (button < VF_BUTTONS)
        queue(glfw, (vf_event){ VF_BUTTON, { 0 }, button, modifiers, action == GLFW_PRESS });
}

static void on_wheel(GLFWwindow *glfw, double x, double y)
{
    queue(glfw, (vf_event){ VF_WHEEL, { (float)x, (float)y } });
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers)
{
    /* A letter's key is the one that bears it in the user's layout. */
    const char *name =
        key >= GLFW_KEY_A || key == GLFW_KEY_SEMICOLON ? glfwGetKeyName(key, scancode) : NULL;
    if (name && g_ascii_isalpha(*name))
        key = (unsigned char)g_ascii_toupper(*name);
    if (key == GLFW_KEY_UNKNOWN)
        return;
    if (action == GLFW_REPEAT)
        queue(glfw, (vf_event){ VF_KEY, { 0 }, key, modifiers, false });
    queue(glfw, (vf_event){ VF_KEY, { 0 }, key, modifiers, action != GLFW_RELEASE });
}

static void on_character(GLFWwindow *glfw, unsigned character)
{
    queue(glfw, (vf_event){ VF_CHARACTER, .code = (int)character });
}

static void on_drop(GLFWwindow *glfw, int count, const char **paths)
{
    g_autofree const char **ended = g_new0(const char *, count + 1);
    memcpy(ended, paths, count * sizeof *paths);
    if (count > 0)
        vf_worker_order(((vf_window *)glfwGetWindowUserPointer(glfw))->app.worker, VF_ORDER_DROP,
                        ended);
}

static vf_status fail_with_hint(vf_error **err, const char *what)
{
    const char *cause = NULL;
    glfwGetError(&cause);
    return vf_fail(err, VF_EDEVICE,
                   "%s (%s); with --screenshot OUT.png the views are drawn without a display", what,
                   cause ? cause : "no reason given");
}

static GLFWwindow *create(int width, int height)
{
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, width == 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "voxflow");
    if (width == 0) {
        GLFWmonitor *monitor = glfwGetPrimaryMonitor();
        float scale = 1;
        width = height = G_MAXINT16;
        if (monitor) {
            glfwGetMonitorWorkarea(monitor, NULL, NULL, &width, &height);
            glfwGetMonitorContentScale(monitor, &scale, NULL);
        }
        width = (int)fminf(USUAL_WIDTH, 0.92F * (float)width / scale);
        height = (int)fminf(USUAL_HEIGHT, 0.92F * (float)height / scale);
    }
    return glfwCreateWindow(width, height, "voxflow", NULL, NULL);
}

vf_status vf_window_open(vf_window *window, vf_document *document, int width, int height,
                         vf_error **err)
{
    *window = (vf_window){ .events = g_array_new(FALSE, FALSE, sizeof(vf_event)) };
    if (!glfwInit())
        return fail_with_hint(err, "there is no display");
    GLFWwindow *glfw = window->glfw = create(width, height);
    if (!glfw)
        return fail_with_hint(err, "the display gives no window with OpenGL 4.3");
    glfwMakeContextCurrent(glfw);
    glfwSwapInterval(1);
    VF_TRY(vf_app_open(&window->app, document, glfwPostEmptyEvent, err));
    glfwSetWindowUserPointer(glfw, window);
    glfwSetCursorPosCallback(glfw, on_move);
    glfwSetCursorEnterCallback(glfw, on_enter);
    glfwSetMouseButtonCallback(glfw, on_button);
    glfwSetScrollCallback(glfw, on_wheel);
    glfwSetKeyCallback(glfw, on_key);
    glfwSetCharCallback(glfw, on_character);
    glfwSetDropCallback(glfw, on_drop);
    return VF_OK;
}

void vf_window_close(vf_window *window)
{
    if (window->glfw)
        vf_app_close(&window->app);
    glfwTerminate();
    g_array_unref(window->events);
    g_free(window->title);
}

static void update_title(vf_window *window)
{
    const vf_answer *answer = &window->app.answer;
    g_autofree char *title =
        g_strconcat(answer->title, answer->has_unsaved ? " *" : "", " - voxflow", NULL);
    if (g_strcmp0(title, window->title) == 0)
        return;
    glfwSetWindowTitle(window->glfw, title);
    g_free(window->title);
    window->title = g_steal_pointer(&title);
}

vf_status vf_window_draw(vf_window *window, vf_error **err)
{
    int width = 0, height = 0;
    glfwGetFramebufferSize(window->glfw, &width, &height);
    float scale = pixels_per_point(window->glfw);
    vf_point size = { (float)MAX(width, 1) / scale, (float)MAX(height, 1) / scale };
    VF_TRY(vf_app_frame(&window->app, window->events, size, scale, err));
    g_array_set_size(window->events, 0);
    update_title(window);
    return VF_OK;
}

vf_status vf_window_run(vf_window *window, vf_error **err)
{
    while (!window->app.must_close) {
        VF_TRY(vf_window_draw(window, err));
        glfwSwapBuffers(window->glfw);
        /* Only now, since the events that came before may have tuned a value. */
        if (glfwWindowShouldClose(window->glfw)) {
            glfwSetWindowShouldClose(window->glfw, GLFW_FALSE);
            vf_app_quit(&window->app);
            continue;
        }
        double rest = window->app.must_close ? 0 : vf_app_rest(&window->app);
        if (isinf(rest))
            glfwWaitEvents();
        else if (rest > 0)
            glfwWaitEventsTimeout(rest);
        else
            glfwPollEvents();
    }
    /* A running filter cannot be stopped, and the user need not watch it end. */
    glfwHideWindow(window->glfw);
    return VF_OK;
}
