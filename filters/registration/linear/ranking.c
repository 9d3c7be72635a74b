#include "filters/registration/linear/ranking.h"

void vf_keep_best_of_families(GArray *all)
{
    enum { UNTURNED_SURVIVORS = 64 };
    vf_candidate *c = vf_candidates_of(all);
    guint kept = 0;
    for (guint first = 0, end = 0; first < all->len; first = end) {
        while (end < all->len && c[end].family == c[first].family)
            end++;
        int wanted = c[first].family <= VF_UNTURNED_FAMILY ? UNTURNED_SURVIVORS : 1;
        for (; wanted && first < end; wanted--, first++) {
            guint best = first;
            for (guint i = first; i < end; i++)
                best = c[i].merit > c[best].merit ? i : best;
            vf_candidate winner = c[best];
            c[best] = c[first];
            c[kept++] = winner;
        }
    }
    g_array_set_size(all, kept);
}

static double rank_of(const vf_candidate *candidate, const vf_affine *given)
{
    static const double favour = 0.1;
    double cosine = fmax(vf_turn_cosine(given, &candidate->pose), 0);
    return candidate->merit * (1 + favour * cosine * cosine);
}

static int better_first(const void *first, const void *second, void *given)
{
    double a = rank_of(first, given), b = rank_of(second, given);
    return (a < b) - (a > b);
}

void vf_keep_best_distinct(GArray *all, const vf_subject *source, const vf_affine *given, int most,
                           double apart)
{
    enum { LEAST_RIVALS = 4 };
    vf_affine favoured = *given;
    g_array_sort_with_data(all, better_first, &favoured);
    vf_candidate *c = vf_candidates_of(all);
    int kept = 0, rivals = 0;
    for (guint i = 0; i < all->len; i++) {
        bool is_given = c[i].family == VF_GIVEN_FAMILY;
        bool is_rival = rivals < LEAST_RIVALS && vf_are_rivals(source, c, &c[i]);
        if (kept >= most && !is_given && !is_rival)
            continue;
        int twin = 0;
        while (twin < kept && vf_poses_apart(source, &c[twin].pose, &c[i].pose) > apart)
            twin++;
        if (twin == kept) {
            c[kept++] = c[i];
            rivals += is_rival;
        } else if (is_given) {
            c[twin].family = VF_GIVEN_FAMILY;
        }
    }
    g_array_set_size(all, (guint)kept);
}
