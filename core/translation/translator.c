/* When a translator is asked, and how its lines take the place of its earlier ones. */
#include "core/base/sized.h"
#include "core/language/interface.h"
#include "core/translation/translation.h"

struct author {
    vf_translator translator;
    bool has_translated, has_read_headers;
    uint64_t values_given; /* the pipeline's count at that time */
};

/* Keys that the caller has set on the node stay. */
static void replace_words(vf_node *node, const vf_statement *fresh)
{
    vf_statement *old = node->statement;
    const vf_script_param *read = vf_statement_read_param(node->pipeline->script, old);
    for (guint i = old->words->len; i-- > 0;) {
        if (g_array_index(old->words, vf_word, i).is_translated)
            g_array_remove_index(old->words, i);
    }
    VF_FOR_EACH_WORD(word, fresh) {
        if (!word->key || !vf_statement_find_key(old, word->key))
            g_array_append_val(old->words, *word);
    }
    if (read != vf_statement_read_param(node->pipeline->script, old))
        vf_given_clear(&node->given);
}

static void merge(vf_pipeline *p, const GPtrArray *statements)
{
    g_autoptr(GHashTable) current = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < statements->len; i++) {
        const vf_statement *fresh = statements->pdata[i];
        vf_node *node = vf_graph_find(p, fresh->name.text);
        if (!node || !node->statement->name.is_translated || g_hash_table_contains(current, node) ||
            !g_str_equal(node->statement->filter.text, fresh->filter.text)) {
            vf_script_add(p->script, fresh->name, fresh->filter);
            vf_graph_note_change(p);
            node = p->nodes->pdata[p->nodes->len - 1];
        }
        replace_words(node, fresh);
        g_hash_table_add(current, node);
    }
    for (guint i = p->nodes->len; i-- > 0;) {
        const vf_node *node = p->nodes->pdata[i];
        while (node->user)
            node = node->user;
        if (node->statement->name.is_translated && !g_hash_table_contains(current, node))
            vf_graph_remove_node(p, i);
    }
    vf_graph_note_change(p);
}

static vf_status update(vf_pipeline *p, bool reads_headers, vf_error **err)
{
    struct author *author = p->author.state;
    if (reads_headers && !author->has_read_headers)
        author->has_translated = false;
    if (author->has_translated && author->values_given == p->values_given)
        return VF_OK;
    /* To translate without headers again could replace nodes, and lose their results. */
    author->has_read_headers |= reads_headers;
    g_auto(vf_translation) translation = vf_translation_begin(p, author->has_read_headers);
    VF_TRY(author->translator.translate(author->translator.user, &translation, err));
    merge(p, translation.lines->statements);
    p->author.comment = translation.comment;
    author->has_translated = true;
    author->values_given = p->values_given;
    return VF_OK;
}

static void release(void *state)
{
    struct author *author = state;
    if (author->translator.release)
        author->translator.release(author->translator.user);
    g_free(author);
}

vf_status vf_pipeline_set_translator(vf_pipeline *p, const vf_translator *translator,
                                     vf_error **err)
{
    struct author author = { 0 };
    VF_TRY(vf_sized_copy(&author.translator, sizeof author.translator, translator,
                         "sizeof(vf_translator)", err));
    translator = &author.translator;
    if (p->author.update || p->nodes->len || p->script->params->len || !translator->translate)
        return vf_fail(err, VF_EUSAGE, "a translator needs `translate`, and an empty pipeline");
    for (size_t i = 0; i < translator->param_count; i++) {
        vf_word value = vf_word_of_token(p->script, &translator->params[i]);
        vf_script_add_param(p->script, (vf_script_param){ value.key, value, value.place });
    }
    if (translator->main_input && vf_script_find_param(p->script, translator->main_input))
        p->script->main_input = vf_script_keep(p->script, translator->main_input);
    p->author =
        (vf_author){ update, release, g_memdup2(&author, sizeof author),
                     .without_sinks = vf_script_keep(p->script, translator->without_sinks) };
    return VF_OK;
}
