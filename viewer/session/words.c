#include "viewer/session/words.h"

#include "core/base/text.h"

bool vf_word_is_key(const char *word)
{
    const char *end = word + strspn(word, G_CSET_a_2_z "-");
    return end > word && *end == '=' && !g_file_test(word, G_FILE_TEST_EXISTS);
}

/* The file's name without its extensions, in the letters that a node's name may have. */
static char *node_name(const vf_pipeline *pipeline, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *base = g_filename_display_basename(absolute);
    if (g_str_has_suffix(base, ".gz"))
        *strrchr(base, '.') = '\0';
    if (strrchr(base, '.') > base && !g_file_test(path, G_FILE_TEST_IS_DIR))
        *strrchr(base, '.') = '\0';
    g_autofree char *plain = g_str_to_ascii(base, "C");
    for (char *c = plain; *c; c++)
        *c = g_ascii_isalnum(*c) || (*c == '-' && c > plain) ? *c : '_';
    char *name = g_strdup(*plain ? plain : "image");
    for (int copy = 2; vf_private_engine.node_named(pipeline, name) || g_str_equal(name, "view");
         copy++) {
        g_free(name);
        name = vf_format("%s-%d", plain, copy);
    }
    return name;
}

/* Appends the name of its node. */
static vf_status add_file(vf_pipeline *pipeline, const char *path, GPtrArray *names, vf_error **err)
{
    if (vf_is_pipeline_name(path))
        return vf_fail(err, VF_EUSAGE,
                       "%s is a pipeline, which must come first: voxflow view %s input=IMAGE", path,
                       path);
    if (names->len == VF_MAX_INPUTS)
        return vf_fail(err, VF_EUSAGE,
                       "at most %d files can be shown at once; for a series, name its folder",
                       VF_MAX_INPUTS);
    char *name = node_name(pipeline, path);
    g_ptr_array_add(names, name);
    return vf_pipeline_add(pipeline, name, "read", NULL, VF_SETTINGS({ "path", path }), err);
}

static bool is_key_of_view(const char *key)
{
    const vf_param params[] = { VF_VIEW_PARAMS };
    for (size_t i = 0; i < G_N_ELEMENTS(params); i++) {
        if (g_str_equal(params[i].name, key))
            return true;
    }
    return false;
}

static vf_status set_key(vf_pipeline *pipeline, const char *node, const char *word, bool of_view,
                         vf_error **err)
{
    g_auto(GStrv) parts = g_strsplit(word, "=", 2);
    if (is_key_of_view(parts[0]) != of_view)
        return VF_OK;
    if (!node)
        return vf_fail(err, VF_EUSAGE, "%s must follow the image that it is for", word);
    return vf_pipeline_set(pipeline, node, parts[0], parts[1], err);
}

vf_status vf_pipeline_of_files(const GPtrArray *words, vf_pipeline **out, vf_error **err)
{
    VF_AUTO(vf_pipeline) pipeline = vf_pipeline_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i],
                   *last = names->len ? names->pdata[names->len - 1] : NULL;
        VF_TRY(vf_word_is_key(word) ? set_key(pipeline, last, word, false, err)
                                    : add_file(pipeline, word, names, err));
    }
    g_ptr_array_add(names, NULL);
    VF_TRY(vf_pipeline_add(pipeline, "view", "view", (const char *const *)names->pdata, NULL, err));
    for (guint i = 0; i < words->len; i++) {
        if (vf_word_is_key(words->pdata[i]))
            VF_TRY(set_key(pipeline, "view", words->pdata[i], true, err));
    }
    *out = VF_MOVE(pipeline);
    return VF_OK;
}
