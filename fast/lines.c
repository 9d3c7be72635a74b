/* From a finished draft to the lines that the engine gets. */
#include "fast/draft.h"

/* As in FAST, an object that feeds no exporter, output or view is left out. */
static void drop_unwanted(fpl_draft *draft)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < draft->results->len; i++)
        g_hash_table_add(wanted, g_strdup(draft->results->pdata[i]));
    for (guint i = draft->results->len ? draft->statements->len : 0; i-- > 0;) {
        const fpl_statement *statement = draft->statements->pdata[i];
        if (!g_hash_table_contains(wanted, statement->name)) {
            g_ptr_array_remove_index(draft->statements, i);
            continue;
        }
        FPL_FOR_EACH(vf_token, word, statement->words) {
            char *source = fpl_node_read_by(word);
            if (source)
                g_hash_table_add(wanted, source);
        }
    }
}

static const char *final_name(const fpl_draft *draft, const char *name)
{
    const char *final = g_hash_table_lookup(draft->renamed, name);
    return final ? final : name;
}

vf_status fpl_add_lines(fpl_draft *draft)
{
    drop_unwanted(draft);
    for (guint i = 0; i < draft->statements->len; i++) {
        fpl_statement *statement = draft->statements->pdata[i];
        statement->name = final_name(draft, statement->name);
        FPL_FOR_EACH(vf_token, word, statement->words)
            word->text = word->key ? word->text : final_name(draft, word->text);
        vf_token_line line = fpl_line_of(statement);
        VF_TRY(vf_translation_add(draft->translation, &line, draft->err));
    }
    if (draft->depends_on_headers)
        vf_translation_comment(draft->translation,
                               "Made for the type, axes and spacing of the inputs that were given, "
                               "or else for 2D images.");
    return VF_OK;
}
