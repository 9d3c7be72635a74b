#include "filters/dose/figures.h"

#include "core/base/text.h"

#include <string.h>

enum { MOST_FIGURES = 256 };

static void add(GArray *figures, vf_dose_figure figure, double number, const char *ending)
{
    g_autofree char *digits = vf_format("%.10g", number);
    g_snprintf(figure.column, sizeof figure.column, "%c%s%s", figure.is_volume ? 'v' : 'd',
               g_strdelimit(digits, ".-+", '_'), ending);
    for (guint i = 0; i < figures->len; i++) {
        if (g_str_equal(g_array_index(figures, vf_dose_figure, i).column, figure.column))
            return;
    }
    g_array_append_val(figures, figure);
}

static vf_status add_dose(GArray *figures, const char *word, double number, const char *unit,
                          vf_error **err)
{
    const bool in_percent = !*unit || *unit == '%';
    if (in_percent && number > 100)
        return vf_fail(err, VF_EUSAGE, "figures: %s asks for more than the whole volume", word);
    add(figures, (vf_dose_figure){ .in_percent = in_percent, .at = number }, number,
        in_percent ? "" : unit);
    return VF_OK;
}

static vf_status add_volume(GArray *figures, const char *word, double number, const char *unit,
                            double prescription, vf_error **err)
{
    if (*unit == '%' && isnan(prescription))
        return vf_fail(err, VF_EUSAGE,
                       "figures: %s is a share of a dose; give it as prescription=", word);
    vf_dose_figure figure = {
        .is_volume = true,
        .needs_grays = g_str_has_suffix(unit, "gy"),
        .at = *unit == '%'   ? number * prescription / 100
              : *unit == 'c' ? number / 100
                             : number,
    };
    for (int in_percent = 0; in_percent < 2; in_percent++) {
        g_autofree char *ending =
            g_strconcat(*unit == '%' ? "pct" : unit, in_percent ? "_percent" : "_ml", NULL);
        figure.in_percent = in_percent;
        add(figures, figure, number, ending);
    }
    return VF_OK;
}

static vf_status add_named(GArray *figures, const char *word, double prescription, vf_error **err)
{
    g_autofree char *lower = g_ascii_strdown(word, -1);
    const size_t digits = strspn(lower + 1, "0123456789.");
    g_autofree char *text = g_strndup(lower + 1, digits);
    const char *unit = g_strstrip(lower + 1 + digits);
    double number = 0;
    if (vf_parse_number(text, &number) && isfinite(number)) {
        if (*lower == 'd' && g_strv_contains(VF_WORDS("", "%", "cc", "ml"), unit))
            return add_dose(figures, word, number, unit, err);
        if (*lower == 'v' && g_strv_contains(VF_WORDS("", "%", "gy", "cgy"), unit))
            return add_volume(figures, word, number, unit, prescription, err);
    }
    return vf_fail(err, VF_EUSAGE,
                   "figures: '%s' is not like D95%%, D0.03cc, V20Gy or V95%%; min, max and mean "
                   "are always given",
                   word);
}

vf_status vf_parse_dose_figures(const char *list, double prescription, GArray **out, vf_error **err)
{
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(vf_dose_figure));
    g_autofree char *all = g_strconcat("D99,D98,D95,D50,D5,D2,D1,", list, NULL);
    g_auto(GStrv) words = g_strsplit(all, ",", -1);
    if (g_strv_length(words) > MOST_FIGURES)
        return vf_fail(err, VF_EUSAGE, "a table has at most %d figures", MOST_FIGURES);
    for (char **word = words; *word; word++) {
        if (*g_strstrip(*word))
            VF_TRY(add_named(figures, *word, prescription, err));
    }
    *out = g_steal_pointer(&figures);
    return VF_OK;
}

double vf_dose_figure_value(const vf_dose_figure *figure, const vf_dose_bins *bins)
{
    const double ml_per_unit = figure->in_percent ? vf_dose_bins_volume(bins) / 100 : 1;
    if (!figure->is_volume)
        return vf_dose_at_volume(bins, figure->at * ml_per_unit);
    const double ml = vf_volume_at_dose(bins, figure->at);
    return figure->in_percent ? ml / vf_dose_bins_volume(bins) * 100 : ml;
}
