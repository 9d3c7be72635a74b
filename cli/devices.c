#include "cli.h"

static void print_json(vf_device *const *devices)
{
    for (vf_device *const *device = devices; *device; device++) {
        g_autofree char *json = vf_device_to_json(*device);
        printf("%s%s%s", device == devices ? "[" : "", json, device[1] ? ",\n" : "]\n");
    }
}

static void print_list(vf_device *const *devices)
{
    VF_AUTO(vf_table) table =
        vf_table_new(VF_WORDS("index", "type", "name", "units", "MiB", "fp64", "platform"));
    for (; *devices; devices++) {
        const vf_device_info *info = vf_device_info_of(*devices);
        size_t row =
            vf_table_add_row(table, (double[]){ info->index, 0, 0, info->compute_units,
                                                (double)(info->memory_bytes >> 20), 0, 0 });
        vf_table_set_text(table, row, 1, vf_device_type_name(info->type));
        vf_table_set_text(table, row, 2, info->name);
        vf_table_set_text(table, row, 5, info->fp64 ? "yes" : "no");
        vf_table_set_text(table, row, 6, info->platform);
    }
    print_table(stdout, table);
}

static void print_refusals(void)
{
    for (vf_device *const *device = vf_devices(); device[1]; device++) {
        g_autofree char *index = g_strdup_printf("%d", vf_device_info_of(*device)->index);
        vf_device *chosen = NULL;
        VF_AUTO(vf_error) refusal = NULL;
        if (vf_device_choose(index, 0, &chosen, &refusal) != VF_OK)
            printf("\n%s\n", vf_error_message(refusal));
    }
}

vf_status command_devices(int argc, char **argv, vf_error **err)
{
    gboolean as_json = FALSE;
    g_autofree char *choice = NULL;
    const GOptionEntry flags[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON, which --device reads back",
          NULL },
        { "device", 0, 0, G_OPTION_ARG_FILENAME, &choice, "Show only the device that this picks",
          "DEVICE" },
        { 0 },
    };
    VF_TRY(parse_flags(&argc, &argv, flags, NULL, err));
    if (argc > 1)
        return vf_fail(err, VF_EUSAGE, "unexpected word '%s': voxflow devices [--json]", argv[1]);

    vf_device *chosen[2] = { 0 };
    bool only_one = choice && !g_str_equal(choice, "all");
    if (only_one)
        VF_TRY(vf_device_choose(choice, 0, chosen, err));
    (as_json ? print_json : print_list)(only_one ? chosen : vf_devices());
    if (!as_json && !only_one)
        print_refusals();
    /* The host alone can run nothing, and the error says what to install. */
    return only_one ? VF_OK : vf_device_choose("auto", 0, chosen, err);
}
