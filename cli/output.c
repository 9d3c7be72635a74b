/* Messages and tables on the terminal. */
#include "cli.h"

#include <math.h>

char *printable(const char *text)
{
    char *copy = g_utf8_make_valid(text, -1);
    for (char *at = copy; *at; at++) {
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = '?';
    }
    return copy;
}

void print_warning(void *unused G_GNUC_UNUSED, const char *message)
{
    flockfile(stderr);
    progress_erase();
    fprintf(stderr, "voxflow: warning: %s\n", message);
    funlockfile(stderr);
}

/* Row 0 is the header. */
static char *cell_text(const vf_table *table, size_t row, size_t column)
{
    const char *text =
        row ? vf_table_text(table, row - 1, column) : vf_table_column_name(table, column);
    if (text)
        return g_strdelimit(printable(text), "\n", ' ');
    double number = vf_table_number(table, row - 1, column);
    const char *name = vf_table_column_name(table, column);
    if (g_str_equal(name, "ms") || g_str_has_suffix(name, "_ms"))
        return g_strdup_printf("%.2f", number);
    if (isnan(number))
        return g_strdup("NaN");
    return g_strdup_printf(fabs(number) >= 1e5 && fabs(number) < 1e15 ? "%.0f" : "%.6g", number);
}

/* A Mac keeps an accent apart from its letter, and some scripts take two columns a letter. */
static long width_of(const char *text)
{
    long width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(letter) ? 0 : 1 + g_unichar_iswide(letter);
    }
    return width;
}

void print_table(FILE *stream, const vf_table *table)
{
    size_t rows = vf_table_row_count(table), columns = vf_table_column_count(table);
    g_autofree long *widths = g_new0(long, columns);
    for (size_t row = 0; row <= rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            g_autofree char *text = cell_text(table, row, column);
            widths[column] = MAX(widths[column], width_of(text));
        }
    }
    for (size_t row = 0; row <= rows; row++) {
        g_autoptr(GString) line = g_string_new("");
        for (size_t column = 0; column < columns; column++) {
            g_autofree char *text = cell_text(table, row, column);
            int spare = (int)(widths[column] - width_of(text));
            bool holds_numbers = rows > 0 && !vf_table_text(table, 0, column);
            g_string_append_printf(line, "%*s%s%*s  ", holds_numbers ? spare : 0, "", text,
                                   holds_numbers ? 0 : spare, "");
        }
        fprintf(stream, "%s\n", g_strchomp(line->str));
    }
}
