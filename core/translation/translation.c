#include "core/translation/translation.h"

vf_word vf_word_of_token(vf_script *script, const vf_token *token)
{
    return (vf_word){ vf_script_keep(script, token->key), vf_script_keep(script, token->text),
                      token->kind, token->place, .is_translated = true };
}

static void add_statement(vf_script *script, vf_script *texts, const vf_token_line *line)
{
    vf_token name = { .text = line->name, .place = line->place };
    vf_token filter = { .text = line->filter, .place = line->place };
    vf_statement *statement =
        vf_script_add(script, vf_word_of_token(texts, &name), vf_word_of_token(texts, &filter));
    for (size_t i = 0; i < line->token_count; i++) {
        vf_word word = vf_word_of_token(texts, &line->tokens[i]);
        g_array_append_val(statement->words, word);
    }
}

vf_status vf_translation_add(vf_translation *t, const vf_token_line *line, vf_error **err)
{
    VF_TRY(vf_place_error(&line->place, vf_check_name(line->name ? line->name : "", err), err));
    if (t->lines->statements->len >= VF_MAX_STATEMENTS)
        return vf_fail(err, VF_EUSAGE, "a pipeline may have at most %d nodes", VF_MAX_STATEMENTS);
    add_statement(t->lines, t->pipeline->script, line);
    return VF_OK;
}

void vf_translation_comment(vf_translation *t, const char *comment)
{
    t->comment = vf_script_keep(t->pipeline->script, comment);
}

/* A translation without headers is followed by one with them, which would say it all again. */
void vf_translation_warn(vf_translation *t, const char *message)
{
    if (t->trial)
        vf_warn(&t->pipeline->warnings, "%s", message);
}

vf_status vf_translation_fill(vf_translation *t, const vf_token *token, char **text, vf_error **err)
{
    vf_word word = { .text = token->text, .kind = token->kind };
    vf_pipeline *p = t->pipeline;
    return vf_place_error(&token->place,
                          vf_script_expand(p->script, &word, &p->filled_bytes, text, err), err);
}

static bool is_callers_data(const vf_node *node)
{
    return node && node->given.kind && !node->statement->name.is_translated;
}

vf_kind vf_translation_given(const vf_translation *t, const char *name)
{
    const vf_node *node = vf_graph_find(t->pipeline, name);
    return is_callers_data(node) ? node->given.kind : 0;
}

/* ---- The trial graph ---- */

/* What is wrong with a node is for the check of the real graph to say. */
static bool keep_latest_if_right(vf_pipeline *trial)
{
    vf_node *node = trial->nodes->pdata[trial->nodes->len - 1];
    bool is_right = vf_node_link(node, NULL) == VF_OK && vf_node_check(node, NULL) == VF_OK;
    if (!is_right)
        vf_graph_remove_node(trial, trial->nodes->len - 1);
    return is_right;
}

static vf_pipeline *new_trial(const vf_pipeline *p)
{
    vf_pipeline *trial = vf_pipeline_new();
    VF_FOR_EACH_SCRIPT_PARAM(param, p->script)
        vf_script_add_param(trial->script, *param);
    trial->param_data = p->param_data ? g_hash_table_ref(p->param_data) : NULL;
    FOR_EACH_NODE(node, p->nodes) {
        if (!is_callers_data(node) || !node->statement->name.text)
            continue;
        vf_script_add(trial->script, node->statement->name,
                      vf_script_literal(trial->script, NULL, vf_kind_name(node->given.kind)));
        vf_graph_note_change(trial);
        vf_node *copy = trial->nodes->pdata[trial->nodes->len - 1];
        copy->given = node->given;
        g_array_ref(copy->given.values);
        keep_latest_if_right(trial);
    }
    return trial;
}

bool vf_translation_try(vf_translation *t, const vf_token_line *line)
{
    if (!t->trial)
        return false;
    add_statement(t->trial->script, t->trial->script, line);
    vf_graph_note_change(t->trial);
    return keep_latest_if_right(t->trial);
}

bool vf_translation_planned(const vf_translation *t, const char *name, const vf_shape **shape,
                            vf_frames *frames)
{
    const vf_node *node = t->trial ? vf_graph_find(t->trial, name) : NULL;
    bool is_planned = node && node->planned;
    *shape = is_planned && node->plan.has_shape[0] ? &node->plan.outputs[0] : NULL;
    *frames = is_planned && vf_node_streams(node) ? node->plan.frames : (vf_frames){ 0 };
    return is_planned;
}

vf_translation vf_translation_begin(vf_pipeline *pipeline, bool reads_headers)
{
    pipeline->filled_bytes = 0;
    return (vf_translation){ pipeline, vf_script_new(),
                             reads_headers ? new_trial(pipeline) : NULL };
}

void vf_translation_clear(vf_translation *translation)
{
    vf_pipeline_free(translation->trial);
    vf_script_free(translation->lines);
}
