/* Writing the tuned values into the pipeline's file. */
#include "core/base/text.h"
#include "io/files/output_file.h"
#include "viewer/session/document.h"

#include <errno.h>
#include <sys/stat.h>

/* A file that it replaces keeps its permissions. */
static vf_status write_text(const char *path, const GString *text, vf_error **err)
{
    VF_AUTO(vf_output) output = vf_output_new();
    vf_output_file *file = NULL;
    struct stat old;
    VF_TRY(vf_output_add(output, path, &file, err));
    if (stat(path, &old) == 0)
        fchmod(vf_output_file_descriptor(file), old.st_mode & 0777);
    VF_TRY(vf_output_file_append(file, text->str, text->len, err));
    return vf_output_commit(output, err);
}

/* A link stays a link. */
static vf_status replace_file(const char *path, const GString *text, vf_error **err)
{
    g_autofree char *target = realpath(path, NULL);
    if (!target || access(target, W_OK) != 0)
        return vf_fail(err, VF_EIO, "cannot write %s: %s", path, g_strerror(errno));
    return write_text(target, text, err);
}

/* A ready pipeline belongs to the installation, so the user gets a copy in the current folder. */
static vf_status save_copy(vf_document *document, const GString *text, vf_error **err)
{
    g_autofree char *stem = g_path_get_basename(document->path), *path = g_strdup(stem);
    *strrchr(stem, '.') = '\0';
    for (int copy = 2; g_file_test(path, G_FILE_TEST_EXISTS); copy++) {
        g_free(path);
        path = vf_format("%s-%d.flow", stem, copy);
    }
    VF_TRY(write_text(path, text, err));
    g_free(document->path);
    document->path = g_steal_pointer(&path);
    return VF_OK;
}

vf_status vf_document_save(vf_document *document, vf_error **err)
{
    vf_document_reload(document);
    if (document->file_error || !document->text)
        return vf_fail(err, VF_EUSAGE, "nothing was saved: mend %s first", document->path);
    g_autoptr(GString) text = g_string_new(document->text);
    for (guint i = 0; i < document->tunings->len; i++) {
        struct tuning *tuning = &g_array_index(document->tunings, struct tuning, i);
        if (!tuning->is_saved)
            VF_TRY(vf_private_engine.flow_set(text, tuning->node, tuning->key, tuning->value, err));
    }
    bool is_ready =
        document->request->is_ready && g_str_equal(document->path, document->request->pipeline);
    VF_TRY(is_ready ? save_copy(document, text, err) : replace_file(document->path, text, err));
    g_free(document->text);
    document->text = g_strdup(text->str);

    /* The file now says the value, unless the command line overrides that param. */
    VF_AUTO(vf_pipeline) fresh = NULL;
    if (vf_document_read(document, &fresh, NULL) == VF_OK)
        vf_document_drop_outdated_tunings(document);
    for (guint i = 0; i < document->tunings->len; i++)
        g_array_index(document->tunings, struct tuning, i).is_saved = true;
    g_free(document->notice);
    document->notice = g_strconcat("Saved ", document->path, NULL);
    return VF_OK;
}
