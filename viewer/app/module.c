/* The three ways in: a window, a screenshot, and the `render` node. */
#include "viewer/app/offscreen.h"
#include "viewer/app/window.h"

enum { SCREENSHOT_WIDTH = 1200, SCREENSHOT_HEIGHT = 900 };

static void add_profile_row(vf_table *table, const char *name, const vf_node_cost *cost,
                            const vf_scene *scene, const vf_upload *uploads)
{
    const vf_upload *upload = NULL;
    for (int i = 0; i < scene->count; i++) {
        if (g_str_equal(scene->layers[i].content->name, name) && uploads[i].texture)
            upload = &uploads[i];
    }
    size_t row = vf_table_add_row(table, (double[]){ 0, 0, cost->ms, 0, upload ? upload->ms : 0 });
    vf_table_set_text(table, row, 0, name);
    vf_table_set_text(table, row, 1, cost->device ? vf_device_info_of(cost->device)->name : "host");
    vf_table_set_text(table, row, 3, !upload ? "" : upload->was_shared ? "shared" : "copied");
}

/* Each node's last run, and how its result reached a texture. */
static vf_table *make_profile(const vf_document *document, const vf_scene *scene,
                              const vf_upload *uploads)
{
    vf_table *table = vf_table_new(VF_WORDS("node", "device", "ms", "texture", "texture_ms"));
    VF_FOR_EACH_NODE(node, document->pipeline) {
        vf_node_info info = vf_private_engine.node_info(node);
        if (!info.name || info.is_inner)
            continue;
        vf_node_cost cost = vf_history_cost(&document->history, info.name);
        if (cost.runs)
            add_profile_row(table, info.name, &cost, scene, uploads);
    }
    return table;
}

static vf_status show_in_window(vf_document *document, vf_table **profile, vf_error **err)
{
    const vf_view_request *request = document->request;
    vf_window window;
    vf_status status = vf_window_open(&window, document, request->width, request->height, err);
    if (status == VF_OK)
        status = vf_window_run(&window, err);
    g_clear_pointer(&window.app.worker, vf_worker_free);
    if (status == VF_OK && request->options.profile)
        *profile = make_profile(document, &window.app.scene, window.app.painter.uploads);
    vf_window_close(&window);
    return status;
}

static vf_status write_picture(vf_image *picture, const char *path, vf_error **err)
{
    VF_AUTO(vf_pipeline) pipeline = vf_pipeline_new();
    VF_TRY(vf_pipeline_set_image(pipeline, "picture", picture, err));
    VF_TRY(vf_pipeline_add(pipeline, "screenshot", "write", VF_WORDS("picture"),
                           VF_SETTINGS({ "path", path }), err));
    return vf_pipeline_run(pipeline, NULL, err);
}

static void free_scene(void *scene)
{
    vf_scene_clear(scene);
    g_free(scene);
}

VF_DEFINE_AUTO(vf_scene, free_scene)

static vf_status take_screenshot(vf_document *document, vf_table **profile, vf_error **err)
{
    const vf_view_request *request = document->request;
    VF_TRY(vf_offscreen_limits(&document->display, err));
    __attribute__((cleanup(vf_answer_clear))) vf_answer answer = { 0 };
    VF_TRY(vf_document_answer(document, &answer, err));
    VF_AUTO(vf_scene) scene = g_new0(vf_scene, 1);
    vf_scene_show(scene, answer.contents, 0, false);
    vf_scene_arrange(scene, &answer.keys);

    vf_grid grid = vf_grid_make(2, request->width ? request->width : SCREENSHOT_WIDTH,
                                request->width ? request->height : SCREENSHOT_HEIGHT, 1);
    VF_AUTO(vf_image) picture = NULL;
    vf_upload uploads[VF_MAX_LAYERS];
    VF_TRY(vf_image_new(&(vf_shape){ grid, VF_U8, 3 }, &picture, err));
    VF_TRY(vf_offscreen_draw(scene, picture, uploads, err));
    VF_TRY(write_picture(picture, request->screenshot, err));
    if (request->options.profile)
        *profile = make_profile(document, scene, uploads);
    return VF_OK;
}

static vf_status view(const vf_view_request *request, vf_table **profile, vf_error **err)
{
    __attribute__((cleanup(vf_document_clear))) vf_document document;
    VF_TRY(vf_document_open(&document, request, err));
    return request->screenshot ? take_screenshot(&document, profile, err)
                               : show_in_window(&document, profile, err);
}

static vf_status take_inputs(vf_job *job, GPtrArray *contents)
{
    vf_display display;
    VF_TRY(vf_offscreen_limits(&display, vf_job_error(job)));
    for (int i = 0; i < vf_plan_input_count(vf_job_plan(job)); i++) {
        g_autofree char *name = vf_format("input %d", i + 1);
        vf_content *content = NULL;
        VF_TRY(vf_content_new(name, vf_job_input_value(job, i), &display, &content,
                              vf_job_error(job)));
        g_ptr_array_add(contents, content);
    }
    return VF_OK;
}

/* A series keeps its scene from frame to frame, so that the window and the slices stay. */
static vf_status render(vf_job *job, const vf_view_keys *keys)
{
    g_autoptr(GPtrArray) contents =
        g_ptr_array_new_with_free_func((GDestroyNotify)vf_content_unref);
    VF_TRY(take_inputs(job, contents));
    vf_plan *plan = vf_job_plan(job);
    bool is_first = !vf_plan_state(plan);
    if (is_first)
        vf_plan_set_state(plan, g_new0(vf_scene, 1), free_scene);
    vf_scene *scene = vf_plan_state(plan);
    vf_scene_show(scene, contents, 0, !is_first);
    if (is_first)
        vf_scene_arrange(scene, keys);
    vf_status status = vf_offscreen_draw(scene, vf_job_output(job, 0), NULL, vf_job_error(job));
    if (vf_plan_frames(plan).count == 0)
        vf_plan_set_state(plan, NULL, NULL);
    return status;
}

VF_API const vf_viewer vf_viewer_module = { view, render };
