#include "core/language/script.h"
#include "support.h"

/* The words of the last statement, with params filled in, as key:value joined by bars. */
static void expect_words(const char *text, const char *expected)
{
    vf_script *script = vf_script_new();
    ASSERT_OK(vf_flow_parse(script, text, "t", &error));
    const vf_statement *last = script->statements->pdata[script->statements->len - 1];
    g_autoptr(GString) words = g_string_new(last->filter.text);
    for (guint i = 0; i < last->words->len; i++) {
        const vf_word *word = &g_array_index(last->words, vf_word, i);
        g_autofree char *value = NULL;
        ASSERT_OK(vf_script_expand(script, word, NULL, &value, &error));
        g_string_append_printf(words, "|%s:%s", word->key ? word->key : "", value);
    }
    cr_expect_str_eq(words->str, expected);
    vf_script_free(script);
}

Test(language, words_split_as_people_type_them)
{
    expect_words("b=f a k=1", "f|:a|k:1");
    expect_words("\xEF\xBB\xBF  b =\tf a  k = 1, 2,3 # why\r\n", "f|:a|k:1,2,3");
    expect_words("f k=\"a # b\"'\"' e=a>=3", "f|k:a # b\"|e:a>=3");
    expect_words("f\xC2\xA0k=C:\\scans", "f|k:C:\\scans");
}

Test(language, params_are_filled_in_after_the_split)
{
    expect_words("param a = \"x y=z\"\nparam b = ${a}s\nf k=$b/$$a", "f|k:x y=zs/$a");
}

static void expect_error(const char *text, const char *message)
{
    VF_AUTO(vf_image) in = noise_image(2, 2, 2);
    VF_AUTO(vf_pipeline) pipeline = pipeline_on(in, "");
    ASSERT_FAILS(vf_pipeline_parse(pipeline, text, "t", &error)
                     ?: vf_pipeline_check(pipeline, NULL, &error),
                 VF_EUSAGE, message);
}

Test(language, errors_give_the_place_and_the_cause)
{
    expect_error(
        "\nb = gausian in",
        "t:2:5: unknown filter 'gausian'; did you mean 'gaussian'?\n  b = gausian in\n      ^");
    expect_error("b = gaussian in sigma=\"1", "t:1:23: this quote is never closed");
    expect_error("b = threshold in lower= upper=2", "lower= has no value");
    expect_error("b = gaussian in sigma=1 sigma=2", "sigma= is given twice");
    expect_error("b = gaussian in\nb = median in", "the name 'b' is taken, on line 1");
    expect_error("a = gaussian c\nb = gaussian a\nc = gaussian b", "cycle: a -> b -> c -> a");
    expect_error("param a = $b\nparam b = $a", "must come before it");
}

Test(language, random_text_is_accepted_or_refused_with_a_message)
{
    static const char *const pieces[] = {
        "in", "a", "=", " ",      " ",     "\n",        "\"",    "$",      "{", "}", "@",
        ".",  ",", "#", "param ", "math ", "gaussian ", "expr=", "sigma=", "1", "(", "\xFF"
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    VF_AUTO(vf_image) in = noise_image(2, 2, 2);
    for (int trial = 0; trial < 5000; trial++) {
        g_autoptr(GString) text = g_string_new("");
        for (int count = g_rand_int_range(random, 1, 14); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        VF_AUTO(vf_pipeline) pipeline = pipeline_on(in, "");
        VF_AUTO(vf_error) error = NULL;
        vf_status status = vf_pipeline_parse(pipeline, text->str, "t", &error)
                               ?: vf_pipeline_check(pipeline, NULL, &error);
        cr_assert(status == VF_OK
                      ? !error
                      : status == VF_EUSAGE && g_str_has_prefix(vf_error_message(error), "t:"),
                  "%s", text->str);
    }
}
