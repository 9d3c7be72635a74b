#include "cli.h"
#include "core/private/engine.h"
#include "core/private/viewer.h"

static char *screenshot, *size;

static const GOptionEntry flags[] = {
    { "screenshot", 0, 0, G_OPTION_ARG_FILENAME, &screenshot,
      "Draw the views into a picture and open no window; needs no display", "OUT.png" },
    { "size", 0, 0, G_OPTION_ARG_FILENAME, &size,
      "Of the window or the screenshot, such as 1920x1080", "WIDTHxHEIGHT" },
    { 0 },
};

static vf_status parse_size(vf_view_request *request, vf_error **err)
{
    g_auto(GStrv) sides = g_strsplit_set(size, "xX,", -1);
    guint64 pixels[2];
    for (int i = 0; i < 2; i++) {
        if (g_strv_length(sides) != 2 ||
            !g_ascii_string_to_unsigned(sides[i], 10, VF_LEAST_VIEW_SIDE, VF_GREATEST_VIEW_SIDE,
                                        &pixels[i], NULL))
            return vf_fail(err, VF_EUSAGE,
                           "--size takes two sides from %d to %d, such as 1920x1080, not '%s'",
                           VF_LEAST_VIEW_SIDE, VF_GREATEST_VIEW_SIDE, size);
    }
    request->width = (int)pixels[0];
    request->height = (int)pixels[1];
    return VF_OK;
}

static vf_status load(void *argv, const char *path, vf_pipeline **out, vf_error **err)
{
    guint count = g_strv_length(argv);
    g_autofree char **words = g_memdup2(argv, (count + 1) * sizeof *words);
    words[1] = (char *)path;
    return load_with_params((int)count, words, out, err);
}

vf_status command_view(int argc, char **argv, vf_error **err)
{
    VF_TRY(parse_flags(&argc, &argv, flags, run_flags, err));
    if (argc < 2)
        return vf_fail(err, VF_EUSAGE, "name what to show: voxflow view IMAGE... or PIPELINE");
    vf_view_request request = { .load = load, .user = argv, .screenshot = screenshot };
    if (vf_is_pipeline_name(argv[1]))
        request.pipeline = argv[1];
    else
        request.words = (const char *const *)argv + 1;
    request.is_ready = g_strv_contains(vf_ready_pipelines(), argv[1]);
    VF_TRY(chosen_options(&request.options, err));
    if (size)
        VF_TRY(parse_size(&request, err));

    const vf_viewer *viewer = NULL;
    VF_AUTO(vf_table) profile = NULL;
    VF_TRY(vf_private_engine.load_viewer(&viewer, err));
    VF_TRY(viewer->view(&request, &profile, err));
    if (profile)
        print_table(stderr, profile);
    return VF_OK;
}
