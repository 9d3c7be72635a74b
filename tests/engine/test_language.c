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

/* ---- Pipelines as filters ---- */

static vf_pipeline *load_nested(const char *outer, const char *inner)
{
    VF_AUTO(vf_table) sources = vf_table_new(VF_WORDS("path", "text"));
    const char *const *cells = VF_WORDS("outer.flow", outer, "inner.flow", inner);
    for (size_t row = 0; row < 2; row++) {
        vf_table_add_row(sources, NULL);
        vf_table_set_text(sources, row, 0, cells[2 * row]);
        vf_table_set_text(sources, row, 1, cells[2 * row + 1]);
    }
    vf_pipeline *pipeline = NULL;
    ASSERT_OK(vf_pipeline_load_sources(sources, &pipeline, &error));
    return pipeline;
}

static void expect_run(vf_pipeline *pipeline, const char *node, const char *expected)
{
    vf_image_unref(pull_image(pipeline, node, VF_RUN_OPTIONS(.keep_results = true)));
    g_autofree char *ran = nodes_that_ran(pipeline);
    cr_expect_str_eq(ran, expected);
}

Test(language, a_change_reruns_only_the_inner_nodes_that_follow_it)
{
    VF_AUTO(vf_image) a = noise_image(2, 2, 2);
    VF_AUTO(vf_image) b = noise_image(3, 2, 2);
    VF_AUTO(vf_pipeline) pipeline = load_nested(
        "x = inner input=a",
        "param input\nparam least = 0\nin = read path=$input\none = require in value=1 min=0\n"
        "two = require one value=1 min=$least\noutput two");
    ASSERT_OK(vf_pipeline_set_image(pipeline, "a", a, &error));
    ASSERT_OK(vf_pipeline_set_image(pipeline, "b", b, &error));
    expect_run(pipeline, "x", "a x/one x/two");
    ASSERT_OK(vf_pipeline_set(pipeline, "x", "least", "0.5", &error));
    expect_run(pipeline, "x", "x/two");
    ASSERT_OK(vf_pipeline_set(pipeline, "x", "input", "b", &error));
    expect_run(pipeline, "x", "b x/one x/two");
    ASSERT_FAILS(vf_pipeline_set(pipeline, "x/two", "min", "1", &error), VF_EUSAGE, "a key of 'x'");
}

/* ---- A translator of the caller's ---- */

/* Its second node fails only if the data are wider than the param says. */
static vf_status translate(void *count, vf_translation *translation, vf_error **err)
{
    ++*(int *)count;
    vf_token tokens[] = { { NULL, "in" }, { "value", "1" }, { "max", "3" }, { "min", "2" } };
    vf_token_line line = { "first", "require", { "t.x", "some line", 7, 1 }, tokens, 3 };
    VF_TRY(vf_translation_add(translation, &line, err));
    const vf_shape *shape = NULL;
    if (vf_translation_try(translation, &line))
        vf_translation_planned(translation, "first", &shape, &(vf_frames){ 0 });
    g_autofree char *width = NULL;
    VF_TRY(vf_translation_fill(translation, &(vf_token){ NULL, "${width}", VF_WORD_TEMPLATE },
                               &width, err));
    line.name = "second";
    tokens[0].text = "first";
    line.token_count += shape && shape->grid.size[0] > g_ascii_strtoll(width, NULL, 10);
    return vf_translation_add(translation, &line, err);
}

Test(language, a_translator_is_asked_again_after_a_change)
{
    int count = 0;
    VF_AUTO(vf_image) in = noise_image(3, 2, 2);
    VF_AUTO(vf_pipeline) pipeline = vf_pipeline_new();
    vf_translator translator = { sizeof translator,           translate, NULL, &count,
                                 &(vf_token){ "width", "5" }, 1 };
    ASSERT_OK(vf_pipeline_set_translator(pipeline, &translator, &error));
    ASSERT_OK(vf_pipeline_set_image(pipeline, "in", in, &error));
    expect_run(pipeline, "second", "in first second");
    int before = count;
    expect_run(pipeline, "second", "");
    cr_expect_eq(count, before);

    ASSERT_OK(vf_pipeline_set_param(pipeline, "width", "2", &error));
    VF_AUTO(vf_image) out = NULL;
    ASSERT_FAILS(vf_pipeline_image(pipeline, "second", 0, NULL, &out, &error), VF_EDATA,
                 "t.x:7:1: second");
}
