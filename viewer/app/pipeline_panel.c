/* The panel on the right: the nodes, their times and their keys. */
#include "viewer/app/app.h"

enum { WIDTH = 330, INDENT = 30, FOOTER = 52 };

/* A key that holds one number, perhaps in voxels, gets a slider. */
static bool split_number(const vf_control *control, double *number, const char **unit)
{
    vf_param_kind kind = control->param->kind;
    char *rest = NULL;
    *number = *control->value ? g_ascii_strtod(control->value, &rest) : NAN;
    *unit = g_strcmp0(rest, "vox") == 0 ? "vox" : "";
    return !control->is_computed && (!rest || !*rest || **unit || g_str_equal(rest, "mm")) &&
           (kind == VF_PARAM_REAL || kind == VF_PARAM_INTEGER || kind == VF_PARAM_LENGTHS ||
            kind == VF_PARAM_CONSTANTS);
}

static int find_choice(const vf_control *control)
{
    for (int i = 0; control->param->choices[i]; i++) {
        if (g_ascii_strcasecmp(control->param->choices[i], control->value) == 0)
            return i;
    }
    return -1;
}

static void run_control(vf_app *app, const vf_listed_node *node, vf_control *control, vf_rect rect)
{
    const vf_param *param = control->param;
    const char *unit = NULL, *edited = NULL;
    double number = 0;
    if (control->is_computed) {
        vf_put_text(rect, VF_AT_LEFT, VF_SMALL, VF_DIM, control->value);
    } else if (split_number(control, &number, &unit)) {
        if (!vf_slider("value", rect, &number, control->range[0], control->range[1]))
            return;
        number = param->kind == VF_PARAM_INTEGER ? round(number) : number;
        g_autofree char *text = g_strconcat(vf_number_text(number).text, unit, NULL);
        vf_app_tune(app, node, control, text);
    } else if (param->kind == VF_PARAM_CHOICE) {
        int chosen = find_choice(control);
        if (vf_choice("value", rect, param->choices, &chosen))
            vf_app_tune(app, node, control, param->choices[chosen]);
    } else if (param->kind == VF_PARAM_BOOL) {
        g_autofree char *word = g_ascii_strdown(control->value, -1);
        bool is_on = g_strv_contains(VF_WORDS("true", "yes", "on", "1"), word);
        if (vf_switch("value", rect, &is_on))
            vf_app_tune(app, node, control, is_on ? "true" : "false");
    } else if (vf_text_field("value", rect, control->value, &edited)) {
        vf_app_tune(app, node, control, edited);
    }
}

/* A closed node shows the numbers that its line gives. */
static void list_controls(vf_app *app, const vf_listed_node *node, bool is_open)
{
    for (guint i = 0; i < node->controls->len; i++) {
        vf_control *control = &g_array_index(node->controls, vf_control, i);
        const char *unit = NULL;
        bool has_slider = split_number(control, &(double){ 0 }, &unit);
        if (!is_open && !(control->is_written && has_slider))
            continue;
        if (control->param->kind == VF_PARAM_LENGTHS && has_slider && !*unit)
            unit = "mm";
        g_autofree char *label = g_strconcat(control->key, *unit ? ", " : "", unit, NULL);
        g_autofree char *tip = g_strconcat(
            control->param->help, control->via ? "\nThe param " : NULL, control->via, NULL);
        vf_id_begin(control->key);
        run_control(app, node, control, vf_form_row(label, tip, INDENT));
        vf_id_end();
    }
}

/* An output that is a layer is hidden and shown; any other is computed for a look. */
static void run_eye(vf_app *app, vf_rect rect, const char *output)
{
    vf_layer *layer = NULL;
    for (int i = 0; i < app->scene.count; i++) {
        if (g_str_equal(app->scene.layers[i].content->name, output))
            layer = &app->scene.layers[i];
    }
    if (!vf_eye(rect, layer && !layer->hidden))
        return;
    if (layer && (layer->hidden || !layer->is_peeked))
        layer->hidden = !layer->hidden;
    else
        vf_worker_order(app->worker, VF_ORDER_PEEK, VF_WORDS(output));
}

static void list_other_outputs(vf_app *app, const vf_listed_node *node)
{
    for (const vf_port *port = node->filter->outputs + 1; port->name; port++) {
        g_autofree char *output = g_strconcat(node->name, ".", port->name, NULL);
        vf_rect row = vf_next_row(VF_ROW - 4);
        vf_cut_left(&row, INDENT - 6);
        vf_id_begin(output);
        run_eye(app, vf_cut_left(&row, 26), output);
        vf_put_text(row, VF_AT_LEFT, VF_SMALL, VF_DIM, output);
        vf_id_end();
    }
}

static char *time_text(const vf_node_cost *cost)
{
    if (!cost->runs || cost->is_fused)
        return g_strdup(cost->runs ? "fused" : "");
    return cost->ms >= 1000 ? vf_format("%.1f s", cost->ms / 1000)
                            : vf_format("%.*f ms", cost->ms < 10, cost->ms);
}

static void list_node(vf_app *app, const vf_listed_node *node)
{
    bool is_open = g_strcmp0(app->open_node, node->name) == 0;
    vf_rect row = vf_inset(vf_next_row(VF_ROW - 2), 0, 1), whole = vf_inset(row, -4, 0);
    vf_id_begin(node->name);
    vf_rect eye = vf_cut_left(&row, INDENT);
    vf_touch touch = vf_area("row", row, NULL);
    if (is_open || touch.is_over)
        vf_draw_rect(whole, VF_WELL, 6);
    vf_cut_right(&eye, 6);
    run_eye(app, eye, node->name);
    if (touch.was_clicked) {
        g_free(app->open_node);
        app->open_node = is_open ? NULL : g_strdup(node->name);
    }
    g_autofree char *time = time_text(&node->cost);
    vf_put_text(vf_cut_right(&row, 56), VF_AT_RIGHT, VF_SMALL, VF_DIM, time);
    vf_cut_left(&row, vf_put_text(row, VF_AT_LEFT, VF_BODY, VF_INK, node->name) + 8);
    vf_put_text(row, VF_AT_LEFT, VF_SMALL, 0x778195ffU, node->filter->name);
    if (is_open) {
        vf_rect about =
            vf_next_row(vf_text_size(VF_SMALL, WIDTH - 3 * INDENT, node->filter->summary).y + 10);
        vf_draw_text((vf_point){ about.x + INDENT, about.y + 5 }, VF_SMALL, VF_DIM,
                     WIDTH - 3 * INDENT, node->filter->summary);
        list_other_outputs(app, node);
    }
    list_controls(app, node, is_open);
    vf_id_end();
}

static void run_footer(vf_app *app, vf_rect rect)
{
    const vf_answer *answer = &app->answer;
    vf_panel_begin("actions", rect, (vf_point){ 16, 0 }, VF_PANEL);
    vf_draw_rect(vf_cut_top(&rect, 1), VF_WELL, 0);
    rect = vf_inset(rect, 16, 11);
    vf_rect left = vf_cut_left(&rect, rect.width / 2 - 4);
    vf_cut_left(&rect, 8);
    if (answer->can_save &&
        vf_button(left, "Save values", "Write the tuned values into the pipeline file",
                  answer->has_unsaved))
        vf_worker_order(app->worker, VF_ORDER_SAVE, NULL);
    if (answer->can_write &&
        vf_button(rect, "Write outputs", "Run the pipeline's write lines", false))
        vf_worker_order(app->worker, VF_ORDER_WRITE, NULL);
    vf_panel_end();
}

void vf_pipeline_panel(vf_app *app, vf_rect *area)
{
    const GArray *nodes = app->answer.nodes;
    vf_rect rect = vf_cut_right(area, WIDTH);
    vf_cut_right(area, 1);
    run_footer(app, vf_cut_bottom(&rect, FOOTER));
    vf_panel_begin("pipeline", rect, (vf_point){ 16, 10 }, VF_PANEL);
    vf_rect heading = vf_next_row(34);
    vf_cut_left(&heading, vf_put_text(heading, VF_AT_LEFT, VF_BOLD, VF_INK, "Pipeline") + 12);
    const vf_device *device = NULL;
    for (guint i = 0; i < nodes->len; i++) {
        const vf_listed_node *node = &g_array_index(nodes, vf_listed_node, i);
        device = device ? device : node->cost.device;
        if (node->name)
            list_node(app, node);
    }
    if (device) {
        const vf_device_info *info = vf_device_info_of(device);
        g_autofree char *cores = vf_format("CPU, %d threads", info->compute_units);
        vf_put_text(heading, VF_AT_RIGHT, VF_SMALL, VF_DIM,
                    info->type == VF_DEVICE_CPU ? cores : info->name);
    }
    vf_panel_end();
}
