#include "io/common/notes.h"

const char *const vf_space_names[] = { "unknown", "scanner",  "aligned", "talairach",
                                       "mni",     "template", NULL };

bool vf_space_is_a_guess(const char *name)
{
    return name && (g_str_equal(name, vf_space_names[0]) || g_str_equal(name, VF_ASSUMED_SPACE));
}

static bool is_space(const char *name)
{
    return vf_space_is_a_guess(name) || (name && g_strv_contains(vf_space_names, name));
}

void vf_source_suggest(vf_source *source, const char *key, const char *value)
{
    if (!value || json_object_get(source->metadata, key))
        return;
    if (!source->metadata)
        source->metadata = json_object();
    json_object_set_new(source->metadata, key, json_string(value));
}

/* Only known words go from file to file, since other text could name a patient. */
static const char *known_convention(const char *word)
{
    const char *const *names = VF_WORDS("FSL", "SPM", "NiftyReg", "positions", "turned", "scaled");
    return vf_vector_signs(word, (double[3]){ 0 }) || g_strv_contains(names, word) ? word : "other";
}

void vf_source_take_note(vf_source *source, const char *key, const char *value)
{
    if (g_str_equal(key, VF_SPACE_NOTE) && is_space(value))
        vf_source_suggest(source, VF_SPACE_KEY, value);
    else if (value && g_str_equal(key, VF_VECTORS_NOTE))
        vf_source_suggest(source, VF_VECTORS_KEY, known_convention(value));
}

char *vf_find_note(const char *text, const char *key)
{
    const char *found = strstr(text, key), *rest = found ? found + strlen(key) : "";
    return *rest == '=' ? g_strndup(rest + 1, strcspn(rest + 1, " \r\n")) : NULL;
}

json_t *vf_notes_of(const vf_write_request *request)
{
    json_t *notes = json_object();
    const char *space = vf_image_meta(request->first_frame, VF_SPACE_KEY);
    if (is_space(space) && !g_str_equal(space, "scanner"))
        json_object_set_new(notes, VF_SPACE_NOTE, json_string(space));
    const char *vectors = vf_image_meta(request->first_frame, VF_VECTORS_KEY);
    if (vectors)
        json_object_set_new(notes, VF_VECTORS_NOTE, json_string(known_convention(vectors)));
    return notes;
}

void vf_append_notes(GString *text, const vf_write_request *request, const char *between,
                     const char *after)
{
    json_auto_t *notes = vf_notes_of(request);
    const char *key;
    json_t *value;
    json_object_foreach(notes, key, value)
        g_string_append_printf(text, "%s%s%s%s", key, between, json_string_value(value), after);
}
