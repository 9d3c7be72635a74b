/* The names of cases. Where inputs have one name, their folders tell them apart. */
#include "cli/batch/files.h"
#include "cli/batch/meter.h"
#include "cli/batch/record.h"

#include <string.h>

enum { MOST_NAME_BYTES = 200, MOST_FOLDERS = 4, LONGEST_EXTENSION = 5 };

static void drop_suffix(char *name, const char *suffix)
{
    size_t length = strlen(name), cut = strlen(suffix);
    if (length > cut && g_ascii_strcasecmp(name + length - cut, suffix) == 0)
        name[length - cut] = '\0';
}

/* The dots in sub.01.nii.gz and in a DICOM UID are part of the name. */
static void drop_extensions(char *name, bool is_folder)
{
    drop_suffix(name, is_folder ? ".zarr" : ".gz");
    char *dot = strrchr(name, '.');
    if (!is_folder && dot && g_ascii_isalpha(dot[1]) && strlen(dot + 1) <= LONGEST_EXTENSION)
        drop_suffix(name, dot);
    drop_suffix(name, ".ome");
}

/* One visible folder, which cannot take the place of the summary, a table or the report. */
static char *safe_name(const char *wish)
{
    GString *name = g_string_new("");
    for (const char *at = wish; *at && name->len < MOST_NAME_BYTES; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_unsafe = letter == '/' || letter == '\\' || g_unichar_iscntrl(letter) ||
                         (letter == '.' && at == wish);
        g_string_append_unichar(name, is_unsafe ? '_' : letter);
    }
    g_autofree char *lower = g_ascii_strdown(name->str, -1);
    if (!*lower || g_str_has_suffix(lower, ".csv") || g_str_equal(lower, REPORT_NAME))
        g_string_append_c(name, '_');
    return g_string_free(name, FALSE);
}

static char *name_after(const char *input, int folders)
{
    g_autofree char *whole = g_canonicalize_filename(input, NULL);
    g_autofree char *valid = g_utf8_make_valid(whole, -1);
    g_auto(GStrv) parts = g_strsplit(valid, "/", -1);
    int last = (int)g_strv_length(parts) - 1;
    drop_extensions(parts[last], g_file_test(input, G_FILE_TEST_IS_DIR));
    g_autofree char *joined = g_strjoinv("_", parts + MAX(last - folders, 1));
    return safe_name(joined);
}

/* Some file systems tell neither letter cases nor the spellings of an accent apart. */
static char *key_of(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

/* An input that has only moved keeps its name. */
static bool holds_another_input(const batch *b, const char *name, const char *input)
{
    g_autofree char *folder = g_build_filename(b->folder, name, NULL);
    json_auto_t *record = record_load(folder);
    const char *other = text_at(json_object_get(record, "parameters"), "input");
    return other && !same_file(other, input) && g_file_test(other, G_FILE_TEST_EXISTS);
}

/* Only a name after an input can be drawn out, or be held by another input. */
static const char *naming_input(const json_t *row)
{
    return text_at(row, "case") ? NULL : text_at(row, "input");
}

/* The wishes that inputs in different folders have in common. */
static GHashTable *contested_keys(const json_t *rows, const GPtrArray *wishes)
{
    GHashTable *contested = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) homes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < wishes->len; i++) {
        const char *input = naming_input(json_array_get(rows, i));
        if (!input)
            continue;
        g_autofree char *whole = g_canonicalize_filename(input, NULL);
        char *key = key_of(wishes->pdata[i]), *home = g_path_get_dirname(whole);
        const char *other = g_hash_table_lookup(homes, key);
        if (other && !g_str_equal(other, home))
            g_hash_table_add(contested, g_strdup(key));
        g_hash_table_replace(homes, key, home);
    }
    return contested;
}

static GPtrArray *wishes_of(const json_t *rows)
{
    GPtrArray *wishes = g_ptr_array_new_with_free_func(g_free);
    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row) {
        g_ptr_array_add(wishes, text_at(row, "case")    ? safe_name(text_at(row, "case"))
                                : text_at(row, "input") ? name_after(text_at(row, "input"), 0)
                                                        : g_strdup_printf("case-%zu", i + 1));
    }
    for (int folders = 1; folders <= MOST_FOLDERS; folders++) {
        g_autoptr(GHashTable) contested = contested_keys(rows, wishes);
        if (g_hash_table_size(contested) == 0)
            break;
        json_array_foreach(rows, i, row) {
            g_autofree char *key = key_of(wishes->pdata[i]);
            if (naming_input(row) && g_hash_table_contains(contested, key)) {
                g_free(wishes->pdata[i]);
                wishes->pdata[i] = name_after(naming_input(row), folders);
            }
        }
    }
    return wishes;
}

/* `taken` holds the last number that was tried after each name. */
static char *claim(const batch *b, GHashTable *taken, const char *wish, const char *input)
{
    g_autofree char *wish_key = key_of(wish);
    for (guint number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, wish_key)) + 1;; number++) {
        g_autofree char *name =
            number == 1 ? g_strdup(wish) : g_strdup_printf("%s-%u", wish, number);
        g_autofree char *key = key_of(name);
        if (g_hash_table_contains(taken, key) || (input && holds_another_input(b, name, input)))
            continue;
        g_hash_table_insert(taken, g_steal_pointer(&key), GUINT_TO_POINTER(1));
        if (g_hash_table_contains(taken, wish_key))
            g_hash_table_insert(taken, g_steal_pointer(&wish_key), GUINT_TO_POINTER(number));
        return g_steal_pointer(&name);
    }
}

void names_assign(const batch *b, json_t *rows)
{
    g_autoptr(GPtrArray) wishes = wishes_of(rows);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row) {
        g_autofree char *name = claim(b, taken, wishes->pdata[i], naming_input(row));
        const char *given = text_at(row, "case");
        if (given && !g_str_equal(given, name) && !b->quiet) {
            g_autofree char *shown = printable(given);
            g_autofree char *warning = g_strdup_printf(
                "case %zu is called '%s', since '%s' is taken or no name for a folder", i + 1, name,
                shown);
            print_warning(NULL, warning);
        }
        json_object_set_new(row, "case", json_string(name));
    }
}
