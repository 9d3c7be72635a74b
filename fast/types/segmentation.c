/* Masks, labels and meshes. */
#include "fast/object.h"

/* FAST compares in float32. */
static void threshold(fpl_object *o)
{
    if (!fpl_is_set(o, "lower-threshold") && !fpl_is_set(o, "upper-threshold"))
        fpl_fail(o, NULL, "BinaryThresholding needs lower-threshold or upper-threshold");
    fpl_node(o, "threshold %s", fpl_first_channel(o));
    if (fpl_is_set(o, "lower-threshold"))
        fpl_words(o, "lower=%g", (double)(float)fpl_real(o, "lower-threshold", -FLT_MAX, FLT_MAX));
    if (fpl_is_set(o, "upper-threshold"))
        fpl_words(o, "upper=%g", (double)(float)fpl_real(o, "upper-threshold", -FLT_MAX, FLT_MAX));
}

static const char *label_one(fpl_object *o)
{
    return fpl_node(o, "threshold %s lower=1 upper=1", o->out.node);
}

static void dilate(fpl_object *o)
{
    fpl_node(o, "dilate %s radius=%dvox", label_one(o), fpl_radius(o, "kernel-size"));
}

static void erode(fpl_object *o)
{
    fpl_node(o, "erode %s radius=%dvox", label_one(o), fpl_radius(o, "kernel-size"));
}

/* The last pair for a label wins. */
static void change_labels(fpl_object *o)
{
    vf_numbers pairs = fpl_integers(o, "label-changes"), from = { 0 }, to = { 0 };
    if (pairs.count % 2)
        fpl_fail(o, "label-changes", "label-changes takes pairs of an old and a new label");
    for (int i = 0; i + 1 < pairs.count; i += 2) {
        int at = 0;
        while (at < from.count && from.value[at] != pairs.value[i])
            at++;
        from.value[at] = pairs.value[i];
        to.value[at] = pairs.value[i + 1];
        from.count = to.count = MAX(from.count, at + 1);
    }
    fpl_node(o, "relabel %s", o->out.node);
    fpl_list_key(o, "from", &from);
    fpl_list_key(o, "to", &to);
}

static void fill_holes(fpl_object *o)
{
    fpl_node(o, "fill-holes %s labels=joined", o->out.node);
}

static void thin(fpl_object *o)
{
    fpl_node(o, "skeleton %s", o->out.node);
}

static void measure_regions(fpl_object *o)
{
    fpl_node(o, "stats %s %s centroid=true box=true", o->in[0].node,
             fpl_node(o, "components %s connectivity=8 labels=joined", o->out.node));
    o->out.kind = VF_TABLE;
}

static void extract_surface(fpl_object *o)
{
    fpl_node(o, "surface %s level=1e-30", o->out.node);
    o->out.kind = VF_MESH;
}

static void fill_mesh(fpl_object *o)
{
    fpl_node(o, "mesh-to-mask %s %s", o->in[0].node, o->in[1].node);
    o->out.kind = VF_IMAGE;
}

/* FAST's first input is the fixed mesh. */
static void fit_mesh(fpl_object *o, const char *model)
{
    fpl_node(o, "icp %s %s model=%s", o->in[1].node, o->in[0].node, model);
    o->out.kind = VF_MESH;
}

static void fit_rigidly(fpl_object *o)
{
    fit_mesh(o, "rigid");
}

static void fit_with_scale(fpl_object *o)
{
    fit_mesh(o, "similarity");
}

static void fit_affinely(fpl_object *o)
{
    fit_mesh(o, "affine");
}

const fpl_type fpl_segmentation_types[] = {
    { "BinaryThresholding", threshold, 1, 1, "lower-threshold upper-threshold",
      .nodes = "threshold" },
    { "Dilation", dilate, 1, 1, "kernel-size=3", .nodes = "dilate" },
    { "Erosion", erode, 1, 1, "kernel-size=3", .nodes = "erode" },
    { "LabelModifier", change_labels, 1, 1, "label-changes!", .nodes = "relabel",
      .note = "up to 32 pairs" },
    { "FillHoles", fill_holes, 1, 1, .nodes = "fill-holes" },
    { "Skeletonization", thin, 1, 1, .nodes = "skeleton",
      .differs = "the thinning is Lee's, so lines may lie a pixel aside" },
    { "RegionProperties", measure_regions, 1, 1, .nodes = "components stats",
      .differs = "regions that touch are one, the largest comes first, and none has a contour" },
    { "SurfaceExtraction", extract_surface, 1, 1, .nodes = "surface",
      .note = "closed at the image's border" },
    { "MeshToSegmentation", fill_mesh, 2, 2, .nodes = "mesh-to-mask", .note = "triangles only" },
    { "IterativeClosestPoint", fit_rigidly, 2, 2, .nodes = "icp",
      .note = "port 0 gives the moved mesh, where FAST has no port" },
    { "CoherentPointDriftRigid", fit_with_scale, 2, 2, .nodes = "icp",
      .differs = "the mesh is turned, shifted and scaled by ICP" },
    { "CoherentPointDriftAffine", fit_affinely, 2, 2, .nodes = "icp",
      .differs = "the matrix is found by ICP" },
    { 0 },
};
