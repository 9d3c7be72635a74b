/* From the command line to the cases, each with a value for every param. */
#include "cli/batch/files.h"
#include "cli/batch/roster.h"
#include "cli/batch/servers.h"

#include <string.h>

batch_case *cohort_add(batch *b, const char *name, json_t *parameters)
{
    g_ptr_array_add(b->cases, cohort_new_case(b, name, parameters));
    return b->cases->pdata[b->cases->len - 1];
}

/* A param without a value is null. */
static json_t *params_of(const vf_pipeline *pipeline)
{
    VF_AUTO(vf_table) table = vf_pipeline_params(pipeline);
    json_t *params = json_object();
    for (size_t row = 0; row < vf_table_row_count(table); row++) {
        const char *value = vf_table_text(table, row, 1);
        json_object_set_new(params, vf_table_text(table, row, 0),
                            value ? json_text(value) : json_null());
    }
    return params;
}

/* `--inputs scans/` with a wildcard names both halves of such an image. */
static bool is_voxels_of_listed_header(const char *path, GHashTable *listed)
{
    g_autofree char *stem = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(stem, ".gz"))
        *strrchr(stem, '.') = '\0';
    char *dot = strrchr(stem, '.');
    if (!dot || !g_strv_contains(VF_WORDS(".raw", ".zraw", ".img"), dot))
        return false;
    *dot = '\0';
    for (const char *const *end = VF_WORDS(".mhd", ".nhdr", ".hdr", ".hdr.gz"); *end; end++) {
        g_autofree char *header = g_strconcat(stem, *end, NULL);
        if (g_hash_table_contains(listed, header))
            return true;
    }
    return false;
}

/* Wildcards may overlap, and on a second run they may match the results. */
static vf_status add_inputs(const batch *b, char **given, json_t *rows, vf_error **err)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    VF_TRY(servers_expand_searches(b, given, found, err));
    g_ptr_array_add(found, NULL);
    char **inputs = (char **)found->pdata;
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **input = inputs; *input; input++)
        g_hash_table_add(listed, g_ascii_strdown(*input, -1));
    for (char **input = inputs; *input; input++) {
        if (!is_voxels_of_listed_header(*input, listed) && !same_file(*input, b->folder) &&
            g_hash_table_add(added, whole_path(*input, NULL)))
            json_array_append_new(rows, json_pack("{ss}", "input", *input));
    }
    return json_array_size(rows) ? VF_OK : vf_fail(err, VF_EUSAGE, "--out is the only input");
}

static vf_status add_table(batch *b, const char *path, json_t *params, json_t *rows, vf_error **err)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, "case");
    const char *name;
    json_t *value;
    json_object_foreach(params, name, value) {
        if (!g_str_equal(name, "case") && !g_str_equal(name, "out"))
            g_ptr_array_add(names, (char *)name);
    }
    g_ptr_array_add(names, NULL);
    return case_table_read(b, path, (const char *const *)names->pdata, rows, err);
}

/* The params that the words set, as opposed to defaults, which may depend on the case. */
static json_t *given_params(char **words)
{
    json_t *given = json_object();
    for (char **word = words + 2; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        json_object_set_new(given, parts[0], json_string(parts[1]));
    }
    return given;
}

struct claims {
    const batch_case *c;
    GHashTable *writers; /* of the paths outside the cases' own folders */
    char *conflict;
};

static const char *claim_path(void *user, const char *path, bool written)
{
    struct claims *claims = user;
    written = targets_include(path, written);
    g_autofree char *within = written ? path_inside(claims->c->folder, path) : NULL;
    if (!written || within || claims->conflict)
        return NULL;
    char *whole = g_canonicalize_filename(path, NULL);
    const char *other = g_hash_table_lookup(claims->writers, whole);
    if (other && other != claims->c->name)
        claims->conflict = g_strdup_printf(
            "the cases %s and %s would both write %s; put $out or $case into that path", other,
            claims->c->name, path);
    g_hash_table_replace(claims->writers, whole, claims->c->name);
    return NULL;
}

static vf_status add_case(batch *b, json_t *row, GHashTable *writers, vf_error **err)
{
    g_autofree char *folder = g_build_filename(b->folder, text_at(row, "case"), NULL);
    json_object_set_new(row, "out", json_string(folder));
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(case_pipeline_load(b, row, &pipeline, err));
    json_auto_t *parameters = params_of(pipeline);
    const char *name;
    json_t *value;
    json_object_foreach(parameters, name, value) {
        if (json_is_null(value))
            return vf_fail(err, VF_EUSAGE,
                           "param '%s' has no value for the case %s; give it as %s=VALUE, or in a "
                           "column of the table",
                           name, text_at(row, "case"), name);
    }
    VF_TRY(servers_check_no_secret(parameters, err));
    /* A wrong value fails its own case, when that is tried. */
    struct claims claims = { cohort_add(b, text_at(row, "case"), parameters), writers };
    VF_AUTO(vf_error) fault = NULL;
    vf_pipeline_visit_paths(pipeline, claim_path, &claims, &fault);
    g_autofree char *conflict = claims.conflict;
    /* Not so a secret that params have put into a URL, since the record would keep them. */
    if (fault && strstr(vf_error_message(fault), VF_URL_SECRET_REFUSAL))
        return vf_fail(err, VF_EUSAGE, "%s", vf_error_message(fault));
    return conflict ? vf_fail(err, VF_EUSAGE, "%s", conflict) : VF_OK;
}

/* A file that is amiss is for the cases to report. */
static bool is_wrong_without_input(const batch *b, const batch_case *c, vf_error **err)
{
    json_auto_t *parameters = json_copy(c->parameters);
    json_object_del(parameters, "input");
    VF_AUTO(vf_pipeline) pipeline = NULL;
    vf_run_options options = b->options;
    options.warning = NULL;
    return case_pipeline_load(b, parameters, &pipeline, err) == VF_OK &&
           vf_pipeline_check(pipeline, &options, err) == VF_EUSAGE;
}

/* A mistake that all cases have is one in the command. */
static vf_status find_common_mistake(const batch *b, void *unused G_GNUC_UNUSED, vf_error **err)
{
    VF_AUTO(vf_error) first = NULL;
    for (guint i = 0; i < b->cases->len; i++) {
        if (!is_wrong_without_input(b, b->cases->pdata[i], i == 0 ? &first : NULL))
            return VF_OK;
    }
    return vf_fail(err, VF_EUSAGE, "%s", vf_error_message(first));
}

vf_status cohort_plan(batch *b, char **words, char **inputs, const char *table, vf_error **err)
{
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(load_with_params((int)g_strv_length(words), words, &pipeline, err));
    VF_TRY(case_pipeline_remember(b, pipeline, err));
    b->run = g_uuid_string_random();

    json_auto_t *params = params_of(pipeline);
    json_auto_t *given = given_params(words);
    if (text_at(given, "out") || text_at(given, "case") || (!table && text_at(given, "input")))
        return vf_fail(err, VF_EUSAGE,
                       "batch sets input, case and out itself, from --inputs and --out");
    if (!table && !json_object_get(params, "input"))
        return vf_fail(err, VF_EUSAGE, "%s has no `param input` for --inputs to set",
                       b->pipeline_path);
    json_auto_t *rows = json_array();
    VF_TRY(table ? add_table(b, table, params, rows, err) : add_inputs(b, inputs, rows, err));
    json_auto_t *recorded =
        json_pack("[sOOO]", b->pipeline_text, b->inner_pipelines, b->notes, rows);
    VF_TRY(servers_check_no_secret(recorded, err));

    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row)
        json_object_update_missing(row, given);
    g_autoptr(GPtrArray) earlier_names = g_ptr_array_new_with_free_func(g_free);
    VF_TRY(earlier_names_find(b, rows, params, earlier_names, err));
    VF_TRY(neutral_names_assign(b, rows, earlier_names, err));
    if (!b->names_are_neutral)
        names_assign(b, rows, earlier_names);
    g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_array_foreach(rows, i, row)
        VF_TRY(add_case(b, row, writers, err));
    if (b->names_are_given && !b->force)
        VF_TRY(roster_check_keeps_edits(b, err));
    targets_survey(b, json_array_get(rows, 0));
    return call_in_child(find_common_mistake, b, NULL, 0, err);
}
