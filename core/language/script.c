#include "core/language/script.h"

static void free_statement(void *data)
{
    vf_statement *statement = data;
    g_array_unref(statement->words);
    g_free(statement);
}

vf_script *vf_script_new(void)
{
    vf_script *script = g_new0(vf_script, 1);
    script->statements = g_ptr_array_new_with_free_func(free_statement);
    script->params = g_array_new(FALSE, FALSE, sizeof(vf_script_param));
    script->outputs = g_array_new(FALSE, FALSE, sizeof(vf_script_output));
    script->param_indices = g_hash_table_new(g_str_hash, g_str_equal);
    script->texts = g_string_chunk_new(1024);
    return script;
}

void vf_script_free(vf_script *script)
{
    g_ptr_array_unref(script->statements);
    g_array_unref(script->params);
    g_array_unref(script->outputs);
    g_hash_table_unref(script->param_indices);
    g_string_chunk_free(script->texts);
    g_free(script);
}

const char *vf_script_keep(vf_script *script, const char *text)
{
    return text ? g_string_chunk_insert_const(script->texts, text) : NULL;
}

vf_word vf_script_literal(vf_script *script, const char *key, const char *text)
{
    return (vf_word){ .key = vf_script_keep(script, key), .text = vf_script_keep(script, text) };
}

vf_statement *vf_script_add(vf_script *script, vf_word name, vf_word filter)
{
    vf_statement *statement = g_new(vf_statement, 1);
    *statement = (vf_statement){ name, filter, g_array_new(FALSE, FALSE, sizeof(vf_word)) };
    g_ptr_array_add(script->statements, statement);
    return statement;
}

const vf_word *vf_statement_find_key(const vf_statement *statement, const char *key)
{
    VF_FOR_EACH_WORD(word, statement) {
        if (g_strcmp0(word->key, key) == 0)
            return word;
    }
    return NULL;
}
