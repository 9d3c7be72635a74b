/* Finding and reading the pipelines that statements use as filters. */
#include "core/language/inner.h"

#include "core/base/error.h"
#include "core/language/interface.h"
#include "core/language/ready.h"
#include "core/registry/registry.h"

#include <string.h>
#include <voxflow/nesting.h>

enum { DEEPEST_NESTING = 32 };

static void free_inner(vf_inner *inner)
{
    if (!inner)
        return;
    vf_script_free(inner->script);
    g_free(inner->path);
    g_free(inner);
}
VF_DEFINE_AUTO(vf_inner, free_inner)

void vf_flow_files_clear(vf_flow_files *files)
{
    vf_sources_clear(&files->sources);
    g_clear_pointer(&files->inner, g_hash_table_unref);
}

static bool is_same_path(const char *a, const char *b)
{
    g_autofree char *first = g_canonicalize_filename(a, NULL);
    g_autofree char *second = g_canonicalize_filename(b, NULL);
    return g_str_equal(first, second);
}

static vf_status check_nesting(const vf_flow_files *files, const char *path, guint height,
                               vf_error **err)
{
    for (const GSList *outer = files->loading; outer; outer = outer->next) {
        if (is_same_path(outer->data, path))
            return vf_fail(err, VF_EUSAGE, "%s uses itself, so it would never end", path);
    }
    if (g_slist_length(files->loading) + height > DEEPEST_NESTING)
        return vf_fail(err, VF_EUSAGE, "pipelines may use each other at most %d deep",
                       DEEPEST_NESTING);
    return VF_OK;
}

vf_status vf_check_nested_size(guint size, vf_error **err)
{
    if (size <= VF_MAX_STATEMENTS)
        return VF_OK;
    return vf_fail(err, VF_EUSAGE,
                   "a pipeline may have at most %d nodes and params, counting those of another "
                   "each time that it is used",
                   VF_MAX_STATEMENTS);
}

/* Drops the sinks, and gives `filters` that of each statement that stays. */
static vf_status resolve_statements(vf_flow_files *files, vf_inner *inner, GPtrArray *filters,
                                    vf_error **err)
{
    GPtrArray *statements = inner->script->statements;
    inner->size = inner->script->params->len;
    while (filters->len < statements->len) {
        vf_statement *statement = statements->pdata[filters->len];
        const vf_filter *filter = NULL;
        /* Nothing can read a line without a name, but a check must not be dropped unnoticed. */
        if (statement->name.text || g_str_equal(statement->filter.text, "require"))
            VF_TRY(vf_statement_resolve(files, statement, &filter, err));
        if (!filter || !filter->outputs) {
            g_ptr_array_remove_index(statements, filters->len);
            continue;
        }
        g_ptr_array_add(filters, (void *)filter);
        inner->size += 1 + (statement->inner ? statement->inner->size : 0);
        inner->height = MAX(inner->height, statement->inner ? statement->inner->height + 1 : 1);
        VF_TRY(
            vf_place_error(&statement->filter.place, vf_check_nested_size(inner->size, err), err));
    }
    return VF_OK;
}

static bool seems_to_declare_output(const char *text)
{
    return g_regex_match_simple("^[^#\\w\\r\\n]*output[^#\\w\\r\\n=]+\\w", text,
                                G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/*
 * Leaves *out NULL if the file declares no output. A slip in a file that does is an error, or the
 * filter that it hides would run in its place.
 */
static vf_status read_inner(vf_flow_files *files, const char *path, vf_inner **out, vf_error **err)
{
    const char *text = NULL;
    VF_TRY(vf_sources_read(&files->sources, path, &text, err));
    VF_AUTO(vf_inner) inner = g_new(vf_inner, 1);
    *inner = (vf_inner){ g_strdup(path), vf_script_new() };
    bool is_filter = seems_to_declare_output(text);
    if (vf_flow_parse(inner->script, text, path, is_filter ? err : NULL) != VF_OK) {
        files->failed_inside = is_filter;
        return is_filter ? VF_EUSAGE : VF_OK;
    }
    if (inner->script->outputs->len == 0)
        return VF_OK;

    VF_TRY(check_nesting(files, path, 1, err));
    g_autoptr(GPtrArray) filters = g_ptr_array_new();
    files->loading = g_slist_prepend(files->loading, inner->path);
    vf_status status = resolve_statements(files, inner, filters, err);
    files->loading = g_slist_delete_link(files->loading, files->loading);
    g_autofree char *stem = vf_flow_stem(path), *name = vf_name_like(stem);
    if (status == VF_OK)
        status = vf_script_describe(inner->script, name, (const vf_filter *const *)filters->pdata,
                                    &inner->filter, err);
    files->failed_inside = status != VF_OK;
    VF_TRY(status);
    vf_sources_use(&files->sources, path);
    *out = VF_MOVE(inner);
    return VF_OK;
}

static vf_status use_file(vf_flow_files *files, const char *path, vf_statement *statement,
                          vf_error **err)
{
    if (!files->inner)
        files->inner =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)free_inner);
    vf_inner *inner = NULL;
    if (!g_hash_table_lookup_extended(files->inner, path, NULL, (void **)&inner)) {
        VF_TRY(read_inner(files, path, &inner, err));
        g_hash_table_insert(files->inner, g_strdup(path), inner);
    }
    if (inner)
        VF_TRY(check_nesting(files, path, inner->height, err));
    statement->inner = inner;
    return VF_OK;
}

static char *path_from(const char *folder, const char *name)
{
    while (g_str_has_prefix(name, "./"))
        name += 1 + strspn(name + 1, "/");
    if (g_str_has_prefix(name, "~/"))
        return g_strconcat(g_get_home_dir(), name + 1, NULL);
    bool stays = !folder || g_str_equal(folder, ".") || g_path_is_absolute(name);
    return stays ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

static vf_status refuse_without_output(const char *path, vf_error **err)
{
    return vf_fail(err, VF_EUSAGE,
                   "%s declares no output, so it is no filter; give it a line `output NODE`", path);
}

static vf_status resolve_path(vf_flow_files *files, vf_statement *statement, vf_error **err)
{
    g_autofree char *path = path_from(statement->folder, statement->filter.text);
    if (!vf_sources_have(&files->sources, path))
        return vf_fail(err, VF_EUSAGE, "there is no file %s", path);
    VF_TRY(use_file(files, path, statement, err));
    return statement->inner ? VF_OK : refuse_without_output(path, err);
}

/* The filter or the ready pipeline of that name. A ready pipeline's own lines ignore plugins. */
static vf_status resolve_installed(vf_flow_files *files, vf_statement *statement,
                                   const vf_filter **out, vf_error **err)
{
    const char *name = statement->filter.text;
    *out = vf_is_ready_pipeline(statement->filter.place.origin) ? vf_builtin_filter(name) : NULL;
    if (*out || vf_filter_find(name, out, NULL) == VF_OK)
        return VF_OK;
    if (vf_ready_pipeline(name))
        return use_file(files, vf_ready_pipeline(name), statement, err);
    for (const char *const *path = vf_ready_pipelines(); *path; path++) {
        g_autofree char *stem = vf_flow_stem(*path);
        if (vf_names_match(stem, name))
            return vf_fail(err, VF_EUSAGE, "unknown filter '%s'; did you mean '%s'?", name, stem);
    }
    return vf_filter_find(name, out, err);
}

static bool is_installed(const char *name)
{
    return vf_filter_find(name, &(const vf_filter *){ NULL }, NULL) == VF_OK ||
           vf_ready_pipeline(name);
}

static vf_status resolve_name(vf_flow_files *files, vf_statement *statement, const vf_filter **out,
                              vf_error **err)
{
    const char *name = statement->filter.text, *origin = statement->filter.place.origin;
    if (!statement->folder)
        return resolve_installed(files, statement, out, err);
    g_autofree char *file = g_strconcat(name, VF_FLOW_ENDING, NULL);
    g_autofree char *path = path_from(statement->folder, file);
    if (!vf_sources_have(&files->sources, path))
        return resolve_installed(files, statement, out, err);
    /* Within gaussian.flow, `gaussian` is the filter that the file hides. */
    if (!(origin && is_same_path(origin, path) && is_installed(name)))
        VF_TRY(use_file(files, path, statement, err));
    if (statement->inner)
        return VF_OK;
    return is_installed(name) ? resolve_installed(files, statement, out, err)
                              : refuse_without_output(path, err);
}

vf_status vf_statement_resolve(vf_flow_files *files, vf_statement *statement, const vf_filter **out,
                               vf_error **err)
{
    vf_status status = VF_OK;
    if (!statement->inner)
        status = vf_is_flow_path(statement->filter.text) ? resolve_path(files, statement, err)
                                                         : resolve_name(files, statement, out, err);
    if (statement->inner)
        *out = statement->inner->filter;
    if (status == VF_OK)
        return VF_OK;
    if (files->failed_inside)
        vf_place_error_user(&statement->filter.place, err);
    else
        vf_place_error(&statement->filter.place, status, err);
    files->failed_inside = files->loading != NULL;
    return status;
}

bool vf_statement_hides_filter(const vf_statement *statement)
{
    return statement->inner && !vf_is_ready_pipeline(statement->inner->path) &&
           is_installed(statement->filter.text);
}

vf_status vf_pipeline_filter(const char *name, const vf_filter **out, vf_error **err)
{
    g_auto(vf_flow_files) files = { 0 };
    vf_statement statement = { .filter.text = name, .folder = "." };
    return vf_statement_resolve(&files, &statement, out, err);
}
