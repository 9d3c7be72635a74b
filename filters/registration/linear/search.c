/*
 * Coarse scales have wide basins but match any outline to any other, so they only nominate poses.
 * Finer detail then judges those. The search widens until one pose stands out.
 */
#include "filters/registration/linear/search.h"

#include "filters/registration/linear/ranking.h"
#include "filters/registration/linear/starts.h"

struct round {
    double across; /* voxels across the source's size */
    int patches;
    bool at_detail;
    vf_climb climb;
    int survivors; /* 0 for the best of each family */
};

struct stage {
    vf_similarity metric;
    /*
     * The source is enlarged so much for the coarse scales. A bare brain then finds the scalp all
     * round, not on one side. With 0 it takes the target's size, and keeps it.
     */
    double swelling;
    int turns, places;
    int hops;    /* round each nominee */
    double lead; /* the ratio to the best other pose that ends the search */
};

struct contest {
    vf_job *job;
    const vf_search *search;
    vf_similarity metric;
    GArray *finalists;
    vf_candidate best_outline; /* of the coarse scales, without swelling */
};

static const struct stage stages[] = {
    { VF_SIMILARITY_CORRELATION, 1, 300, 8, 0, 2.5 },
    { VF_SIMILARITY_CORRELATION, 1.2, 300, 8, 0, 1.5 },
    { VF_SIMILARITY_CORRELATION, 0, 300, 2, 0, 1.7 },
    { VF_SIMILARITY_INFORMATION, 1, 300, 4, 0, 1.7 },
    { VF_SIMILARITY_CORRELATION, 1.25, 300, 8, 64, 1.5 },
    { VF_SIMILARITY_CORRELATION, 1, 600, 24, 64, 1.5 },
    { VF_SIMILARITY_CORRELATION, 1.12, 300, 8, 64, 1.35 },
};

/* Without a search; its rivals are decoys. */
static const struct stage nearby_stages[] = {
    { VF_SIMILARITY_CORRELATION, 1, .lead = 1.25 },
    { VF_SIMILARITY_INFORMATION, 1, .lead = 1.7 },
};

static const struct round screening = { 8, 32, false, { VF_FREE_TO_TURN, 4, 0.05 } };
static const struct round sifting = { 11, 64, false, { VF_FREE_TO_TURN, 6, 0.05 }, 32 };
static const struct round nominating = { 13, 256, false, { VF_FREE_TO_TURN, 6, 0.05 }, 10 };
static const struct round fitting = { 19, 256, false, { VF_FREE_TO_STRETCH, 10, 0.05 }, 4 };
static const struct round hopping = { 24, 64, true, { VF_FREE_TO_TURN, 8, 0.05 }, 32 };
static const struct round semifinal = { 24, 256, true, { VF_FREE_TO_STRETCH, 12, 0.03 }, 8 };
static const struct round settling = { 40, 256, false, { VF_FREE_TO_STRETCH, 12, 0.03 }, 8 };

/* A merit at the coarse scales that unrelated images do not reach. */
static const double strong_outline = 0.65;

/* The merit in detail below which a pose tells nothing. */
static const double faint_detail = 0.03;

/* A rigid pair is mostly of one person, whose finest detail matches. That of two people does not.
 */
static struct round final_of(const vf_search *search)
{
    double across = search->freedom == VF_FREE_TO_TURN ? 42 : 33;
    return (struct round){ across, 1024, true, { VF_FREE_TO_STRETCH, 8, 0.03 }, 8 };
}

static double spacing_of(const vf_search *search, struct round round)
{
    /* A slice has fewer voxels to tell poses apart by. */
    double across = round.across * (vf_subject_axes(search->source) == 2 ? 2 : 1);
    return fmax(search->source->size / across, search->finest);
}

/* Above 1, the source is so small a part of the target that it may hide between the starts. */
static double room_of(const vf_search *search)
{
    return pow(search->target->size / search->source->size / 2, vf_subject_axes(search->source));
}

static vf_status play(const struct contest *contest, struct round round, GArray *all)
{
    const vf_search *s = contest->search;
    vf_look look = { spacing_of(s, round), round.patches, round.at_detail };
    if (contest->metric == VF_SIMILARITY_INFORMATION)
        look = (vf_look){ look.spacing, 2 * round.patches, false, contest->metric };
    round.climb.freedom = MIN(round.climb.freedom, s->freedom);
    vf_patches patches;
    VF_TRY(vf_cut_patches(contest->job, s->source, s->target, look, &patches));
    VF_TRY(vf_climb_all(&patches, round.climb, vf_candidates_of(all), (int)all->len));
    if (round.survivors)
        vf_keep_best_distinct(all, s->source, &s->given, round.survivors, look.spacing);
    else
        vf_keep_best_of_families(all);
    return VF_OK;
}

/* Detail that starts too far off locks onto the wrong ridge, which a plain round may mend. */
static vf_status add_fitted_copies(const struct contest *contest, struct round round, GArray *all)
{
    g_autoptr(GArray) fitted = g_array_copy(all);
    VF_TRY(play(contest, round, fitted));
    g_array_append_vals(all, fitted->data, fitted->len);
    return VF_OK;
}

static GArray *given_starts(const vf_search *search)
{
    vf_candidate given[] = {
        { search->given, .family = VF_GIVEN_FAMILY },
        { vf_centred_pose(search->target, &search->given), .family = VF_GIVEN_FAMILY },
    };
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *given), given,
                               search->trusts_given ? 1 : 2);
}

static void enlarge(const vf_search *search, GArray *all, double factor)
{
    for (guint i = 0; i < all->len; i++)
        vf_enlarge_pose(search->source, &vf_candidates_of(all)[i].pose, factor);
}

static vf_status nominate(struct contest *contest, struct stage stage, GArray *all)
{
    const vf_search *s = contest->search;
    bool is_slice = vf_subject_axes(s->source) == 2;
    if (!s->trusts_given)
        vf_add_starts(all, s->source, s->target, &s->given, stage.turns / (is_slice ? 12 : 1),
                      (int)(stage.places * (is_slice ? 2 : 1) * CLAMP(room_of(s), 1, 4)));
    enlarge(s, all, stage.swelling ? stage.swelling : s->target->size / s->source->size);
    VF_TRY(play(contest, screening, all));
    VF_TRY(play(contest, sifting, all));
    VF_TRY(play(contest, nominating, all));
    if (stage.swelling > 1) {
        enlarge(s, all, 1 / stage.swelling);
        return VF_OK;
    }
    if (stage.swelling == 1 && vf_candidates_of(all)->merit > contest->best_outline.merit)
        contest->best_outline = *vf_candidates_of(all);
    return add_fitted_copies(contest, fitting, all);
}

/* Judges the nominees by their detail, with so many hops round each, and keeps the best. */
static vf_status add_finalists(const struct contest *contest, GArray *all, int hops)
{
    const vf_search *s = contest->search;
    if (hops) {
        for (guint i = 0, nominees = all->len; i < nominees; i++) {
            vf_affine pose = vf_candidates_of(all)[i].pose;
            vf_add_hops(all, s->source, &pose, hops, 0.13);
        }
        VF_TRY(play(contest, hopping, all));
    }
    VF_TRY(play(contest, semifinal, all));
    if (contest->metric == VF_SIMILARITY_CORRELATION)
        VF_TRY(add_fitted_copies(contest, settling, all));
    VF_TRY(play(contest, final_of(s), all));
    g_array_append_vals(contest->finalists, all->data, all->len);
    vf_keep_best_distinct(contest->finalists, s->source, &s->given, G_MAXINT, 0);
    return VF_OK;
}

static vf_status play_stage(struct contest *contest, struct stage stage)
{
    g_autoptr(GArray) all = given_starts(contest->search);
    VF_TRY(nominate(contest, stage, all));
    if (!contest->finalists->len) {
        /* Headers that are nearly right may have been led astray by the coarse scales. */
        g_autoptr(GArray) given = given_starts(contest->search);
        g_array_append_vals(all, given->data, given->len);
    }
    return add_finalists(contest, all, stage.hops);
}

/* Where contrasts differ, a near miss can stand out too. */
static vf_status look_round_the_best(const struct contest *contest)
{
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(vf_candidate));
    g_array_append_vals(near, contest->finalists->data, 1);
    return add_finalists(contest, near, 192);
}

/* Without a search there are no rivals, so some are made of wrong poses. */
static vf_status add_decoys(const struct contest *contest)
{
    enum { DECOYS = 8 };
    g_autoptr(GArray) decoys = g_array_new(FALSE, FALSE, sizeof(vf_candidate));
    vf_add_hops(decoys, contest->search->source, &vf_candidates_of(contest->finalists)->pose,
                DECOYS, 0.35);
    VF_TRY(play(contest, nominating, decoys));
    VF_TRY(play(contest, semifinal, decoys));
    VF_TRY(play(contest, final_of(contest->search), decoys));
    g_array_append_vals(contest->finalists, decoys->data, decoys->len);
    return VF_OK;
}

/*
 * Whether the best pose leads those that are others altogether by `ratio`, and by more than chance
 * would. The limits lie between what real pairs and unrelated scans gave. While the search can
 * still widen they are stricter, since the rivals may be poor yet.
 */
static bool stands_out(const struct contest *contest, double ratio, bool is_last)
{
    const vf_search *s = contest->search;
    const vf_candidate *c = vf_candidates_of(contest->finalists);
    double rival = 0, margin = is_last ? 0.01 : 0.022;
    for (guint i = 1; i < contest->finalists->len; i++)
        if (vf_are_rivals(s->source, c, &c[i]))
            rival = fmax(rival, c[i].merit);
    if (contest->metric == VF_SIMILARITY_INFORMATION)
        margin *= 3;
    if (!s->trusts_given) {
        /* By chance, a pose is seldom turned so little from the headers. */
        if (is_last && vf_turn_cosine(&s->given, &c->pose) > 0.9)
            ratio = 1.15;
        if (!is_last && room_of(s) > 1)
            ratio *= 2;
        if (vf_subject_axes(s->source) == 2) {
            ratio *= 1.2;
            margin *= 2;
        }
    }
    return c->merit > fmax(ratio * rival, rival + margin);
}

static bool is_worth_playing(const vf_search *search, struct stage stage)
{
    double ratio = search->target->size / search->source->size;
    return stage.swelling || (search->freedom == VF_FREE_TO_STRETCH && ratio > 1.15 && ratio < 2.5);
}

static vf_status judge(const struct contest *contest, double lead, bool is_last, vf_finding *out)
{
    const vf_search *s = contest->search;
    bool correlates = contest->metric == VF_SIMILARITY_CORRELATION;
    *out = (vf_finding){ *vf_candidates_of(contest->finalists), contest->metric,
                         spacing_of(s, final_of(s)), true };
    if (correlates && out->best.merit > VF_STRONG_DETAIL)
        return VF_OK;
    if (s->trusts_given)
        VF_TRY(add_decoys(contest));
    if (stands_out(contest, lead, is_last)) {
        if (correlates && !s->trusts_given && !vf_contrasts_agree(&out->best)) {
            VF_TRY(look_round_the_best(contest));
            out->best = *vf_candidates_of(contest->finalists);
        }
        return VF_OK;
    }
    /* Smooth or noisy images have no detail to go by. Other detail must first be heard out. */
    const vf_candidate *outline = &contest->best_outline;
    bool is_disputed =
        !is_last && out->best.merit > faint_detail &&
        vf_poses_apart(s->source, &out->best.pose, &outline->pose) > 3 * out->spacing;
    out->best = *outline;
    out->is_a_match = correlates && outline->merit > strong_outline && !is_disputed;
    return VF_OK;
}

vf_status vf_search_poses(vf_job *job, const vf_search *search, vf_finding *out)
{
    g_autoptr(GArray) correlated = g_array_new(FALSE, FALSE, sizeof(vf_candidate));
    g_autoptr(GArray) informed = g_array_new(FALSE, FALSE, sizeof(vf_candidate));
    struct contest contests[] = { { job, search, VF_SIMILARITY_CORRELATION, correlated },
                                  { job, search, VF_SIMILARITY_INFORMATION, informed } };
    size_t count = search->trusts_given ? G_N_ELEMENTS(nearby_stages) : G_N_ELEMENTS(stages);
    out->is_a_match = false;
    for (size_t i = 0; i < count && !out->is_a_match; i++) {
        struct stage stage = search->trusts_given ? nearby_stages[i] : stages[i];
        struct contest *contest = &contests[stage.metric == VF_SIMILARITY_INFORMATION];
        if (!is_worth_playing(search, stage))
            continue;
        VF_TRY(play_stage(contest, stage));
        VF_TRY(judge(contest, stage.lead, search->trusts_given || i + 1 == count, out));
    }
    /* Mutual information may have only confirmed the best pose of correlation. */
    const vf_candidate *best = vf_candidates_of(correlated);
    if (out->metric == VF_SIMILARITY_INFORMATION &&
        vf_poses_apart(search->source, &best->pose, &out->best.pose) < 2 * out->spacing) {
        out->best = *best;
        out->metric = VF_SIMILARITY_CORRELATION;
    }
    return VF_OK;
}
