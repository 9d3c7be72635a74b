/* The expressions of `math`, turned into kernel text. */
#include "filters/intensity/expression.h"

#include "tests/fuzz/support/fuzz.h"

#include <string.h>

/* Whatever the user typed, the kernel gets only whole statements of our own making. */
static void check_code(const char *code)
{
    for (const char *end; *code; code = end + 2) {
        end = strpbrk(code, ";\n\"'#\\{}[]");
        if (strncmp(code, "VEC(REAL) ", strlen("VEC(REAL) ")) != 0 || !end ||
            strncmp(end, ";\n", 2) != 0)
            g_error("the kernel has the text %s", code);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const vf_constants constants = { 4,
                                            { "k", "max", "gain_2", "e" },
                                            { 1, -2, 0.5, 1e300 } };
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(vf_expression) expression = { 0 };
    vf_error *err = NULL;
    int inputs = 1 + (int)(size % 4);
    if (fuzz_succeeded(vf_expression_compile(text, inputs, NULL, &constants, &expression, &err),
                       &err))
        check_code(expression.code->str);
    return 0;
}
