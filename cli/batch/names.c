/* The names of cases. Where inputs have one name, their folders tell them apart. */
#include "cli/batch/files.h"
#include "cli/batch/record.h"

#include <string.h>

enum { MOST_NAME_BYTES = 200, MOST_FOLDERS = 16, LONGEST_EXTENSION = 5 };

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

/* The input's folders from the root on, and its name without extensions. */
static GStrv parts_of(const char *input)
{
    g_autofree char *whole = g_canonicalize_filename(input, vf_is_web_address(input) ? "/" : NULL);
    GStrv parts = g_strsplit(whole, "/", -1);
    drop_extensions(parts[g_strv_length(parts) - 1], g_file_test(input, G_FILE_TEST_IS_DIR));
    return parts;
}

static char *name_after(GStrv parts, int folders)
{
    g_autofree char *joined =
        g_strjoinv("_", parts + MAX((int)g_strv_length(parts) - 1 - folders, 1));
    return safe_name(joined);
}

char *names_bare(const char *input)
{
    g_auto(GStrv) parts = parts_of(input);
    return name_after(parts, 0);
}

/* Some file systems tell neither letter cases nor the spellings of an accent apart. */
static char *key_of(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

char *names_key(const char *name)
{
    g_autofree char *safe = safe_name(name);
    return key_of(safe);
}

typedef enum tenant { NOBODY, SAME_INPUT, OTHER_INPUT } tenant;

static tenant tenant_of(const batch *b, const char *name, const char *input)
{
    g_autofree char *folder = g_build_filename(b->folder, name, NULL);
    json_auto_t *record = record_load(folder);
    return !record                                       ? NOBODY
           : record_is_of_another(record, folder, input) ? OTHER_INPUT
                                                         : SAME_INPUT;
}

/* Only a name after an input can be drawn out, or be held by another input. */
struct wish {
    char *name;
    const char *input; /* NULL, as is the rest, for any other name */
    GStrv parts;
    char *family; /* the key of the input's bare name */
};

static void clear_wish(void *data)
{
    struct wish *wish = data;
    g_free(wish->name);
    g_strfreev(wish->parts);
    g_free(wish->family);
}

static struct wish wish_of(const json_t *row)
{
    const char *given = text_at(row, "case"), *input = text_at(row, "input");
    if (given || !input)
        return (struct wish){ given ? safe_name(given) : NULL };
    GStrv parts = parts_of(input);
    char *name = name_after(parts, 0);
    return (struct wish){ name, input, parts, key_of(name) };
}

static bool are_neighbours(GStrv first, GStrv second)
{
    while (first[1] && second[1] && g_str_equal(*first, *second))
        first++, second++;
    return !first[1] && !second[1];
}

/* A whole family is drawn out alike, so that no name lacks its subject by chance. */
static bool draw_out(GArray *wishes, int folders)
{
    g_autoptr(GHashTable) holders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) contested = g_hash_table_new(g_str_hash, g_str_equal);
    struct wish *first = (struct wish *)wishes->data, *end = first + wishes->len;
    for (struct wish *wish = first; wish < end; wish++) {
        if (!wish->input)
            continue;
        char *key = key_of(wish->name);
        const struct wish *other = g_hash_table_lookup(holders, key);
        if (other && !are_neighbours(other->parts, wish->parts))
            g_hash_table_add(contested, wish->family);
        g_hash_table_replace(holders, key, wish);
    }
    for (struct wish *wish = first; wish < end; wish++) {
        if (wish->input && g_hash_table_contains(contested, wish->family)) {
            g_free(wish->name);
            wish->name = name_after(wish->parts, folders);
        }
    }
    return g_hash_table_size(contested) > 0;
}

/* A name that was once drawn out stays, whichever other inputs are listed today. */
static void recall(const batch *b, struct wish *wish)
{
    for (int folders = MIN((int)g_strv_length(wish->parts) - 2, MOST_FOLDERS); folders > 0;
         folders--) {
        g_autofree char *name = name_after(wish->parts, folders);
        if (tenant_of(b, name, wish->input) == SAME_INPUT) {
            g_free(wish->name);
            wish->name = g_steal_pointer(&name);
            return;
        }
    }
}

/* A row with neither name nor input is numbered by its place, or with the next free number. */
static char *next_number(const batch *b, size_t index, size_t *last)
{
    for (*last = MAX(*last, index) + 1;; ++*last) {
        g_autofree char *name = g_strdup_printf("case-%zu", *last);
        g_autofree char *record = g_build_filename(b->folder, name, RECORD_NAME, NULL);
        if (!is_present(record))
            return g_steal_pointer(&name);
    }
}

static GArray *wishes_of(const batch *b, const json_t *rows, const GPtrArray *earlier_names)
{
    GArray *wishes = g_array_new(FALSE, FALSE, sizeof(struct wish));
    g_array_set_clear_func(wishes, clear_wish);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        struct wish wish = wish_of(json_array_get(rows, i));
        g_array_append_val(wishes, wish);
    }
    for (int folders = 1; folders <= MOST_FOLDERS && draw_out(wishes, folders);)
        folders++;
    size_t last_number = 0;
    for (guint i = 0; i < wishes->len; i++) {
        struct wish *wish = &g_array_index(wishes, struct wish, i);
        if (earlier_names->pdata[i]) {
            g_free(wish->name);
            wish->name = g_strdup(earlier_names->pdata[i]);
        } else if (wish->input) {
            recall(b, wish);
        } else if (!wish->name) {
            wish->name = next_number(b, i, &last_number);
        }
    }
    return wishes;
}

/* `passed` has the key of each wish and of each name given, and how many numbers are used up. */
static char *claim(const batch *b, GHashTable *passed, const struct wish *wish)
{
    g_autofree char *wish_key = key_of(wish->name);
    guint used = GPOINTER_TO_UINT(g_hash_table_lookup(passed, wish_key));
    for (guint number = used + 1;; number++) {
        g_autofree char *name =
            number == 1 ? g_strdup(wish->name) : g_strdup_printf("%s-%u", wish->name, number);
        g_autofree char *key = key_of(name);
        if (number > 1 && g_hash_table_contains(passed, key)) {
            used += number == used + 1;
        } else if (!wish->input || tenant_of(b, name, wish->input) != OTHER_INPUT) {
            /* A folder of another input that was passed over may be that of a later row. */
            used += number == used + 1;
            g_hash_table_insert(passed, g_steal_pointer(&key), GUINT_TO_POINTER(1));
            g_hash_table_insert(passed, g_steal_pointer(&wish_key), GUINT_TO_POINTER(used));
            return g_steal_pointer(&name);
        }
    }
}

static void warn_of_new_name(size_t index, const char *given, const char *name)
{
    g_autofree char *shown = printable(given);
    g_autofree char *warning =
        g_strdup_printf("case %zu is called '%s', since '%s' is taken or no name for a folder",
                        index + 1, name, shown);
    print_warning(NULL, warning);
}

void names_assign(batch *b, json_t *rows, const GPtrArray *earlier_names)
{
    g_autoptr(GArray) wishes = wishes_of(b, rows, earlier_names);
    g_autoptr(GHashTable) passed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < wishes->len; i++)
        g_hash_table_insert(passed, key_of(g_array_index(wishes, struct wish, i).name), NULL);
    for (guint i = 0; i < wishes->len; i++) {
        if (earlier_names->pdata[i])
            g_hash_table_insert(passed, key_of(earlier_names->pdata[i]), GUINT_TO_POINTER(1));
    }
    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row) {
        const struct wish *wish = &g_array_index(wishes, struct wish, i);
        g_autofree char *name =
            earlier_names->pdata[i] ? g_strdup(wish->name) : claim(b, passed, wish);
        const char *given = text_at(row, "case");
        b->names_are_given |= given != NULL;
        if (given && !g_str_equal(given, name) && !b->quiet)
            warn_of_new_name(i, given, name);
        json_object_set_new(row, "case", json_string(name));
    }
}
