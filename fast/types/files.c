/* Importers and exporters. */
#include "fast/object.h"

#include <string.h>

#define PICTURES VF_WORDS(".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".jxl")
#define SLIDES                                                                                     \
    VF_WORDS(".svs", ".ndpi", ".vms", ".vmu", ".scn", ".mrxs", ".svslide", ".bif", ".tif", ".tiff")

static void read_path(fpl_object *o, vf_token path)
{
    fpl_node(o, "read");
    fpl_path_key(o, "path", path);
}

void fpl_read_supplied(fpl_object *o, vf_token path)
{
    read_path(o, path);
    o->out.is_pyramid = o->out.from_slide = fpl_path_ends(o, &path, SLIDES);
    o->out.kind = fpl_path_ends(o, &path, VF_WORDS(".vtk", ".stl")) ? VF_MESH : VF_IMAGE;
}

static void import_scan(fpl_object *o)
{
    read_path(o, fpl_path(o, "filename"));
}

static void import_first_volume(fpl_object *o)
{
    import_scan(o);
    if (fpl_has_fourth_axis(o, o->out.node))
        fpl_node(o, "frame %s index=0", o->out.node);
}

/* Ends the words of a `read` whose path has been given. */
static void treat_by_ending(fpl_object *o, const vf_token *path)
{
    bool is_picture = fpl_path_ends(o, path, PICTURES);
    if (is_picture)
        fpl_words(o, "spacing=1");
    if (fpl_bool(o, "grayscale"))
        fpl_make_grey(o);
    else if (is_picture)
        fpl_node(o, "colour %s", o->out.node);
}

static void import_by_ending(fpl_object *o)
{
    vf_token path = fpl_path(o, "filename");
    if (fpl_path_ends(o, &path, VF_WORDS(".nii", ".nii.gz")))
        import_first_volume(o);
    else
        read_path(o, path);
    treat_by_ending(o, &path);
}

static void import_picture(fpl_object *o)
{
    vf_token path = fpl_path(o, "filename");
    read_path(o, path);
    if (fpl_path_ends(o, &path, PICTURES))
        fpl_words(o, "spacing=1");
    fpl_node(o, "colour %s", o->out.node);
    if (fpl_bool(o, "grayscale"))
        fpl_mix_channels(o, "(11*a+16*b+5*c)/32", "truncate");
}

static void import_slide(fpl_object *o)
{
    import_scan(o);
    o->out.is_pyramid = o->out.from_slide = true;
}

static void import_mesh(fpl_object *o)
{
    import_scan(o);
    o->out.kind = VF_MESH;
}

/* Looping and pacing serve a display. A file with results must reach its last frame. */
static void add_playback_keys(fpl_object *o, int rate)
{
    if (fpl_bool(o, "loop") && !fpl_has_results(o))
        fpl_words(o, "loop=true");
    if (rate > 0 && !fpl_has_results(o))
        fpl_words(o, "rate=%d", rate);
    o->out.has_frames = o->out.follows_stream = true;
}

static void stream_files(fpl_object *o)
{
    vf_token path = fpl_path(o, "fileformat");
    if (fpl_path_is_known(o, &path)) {
        g_auto(GStrv) patterns = fpl_texts(o, "fileformat");
        if (g_strv_length(patterns) > 1)
            fpl_fail(o, "fileformat", "several patterns in one stream are not supported");
        if (!strchr(fpl_text(o, "fileformat"), '#'))
            fpl_fail(o, "fileformat", "fileformat needs a # where the file's number stands");
    }
    read_path(o, path);
    if (fpl_path_is_known(o, &path))
        fpl_words(o, "start=0");
    add_playback_keys(o, fpl_integer(o, "framerate", G_MININT, 1000000));
    treat_by_ending(o, &path);
}

static void stream_movie(fpl_object *o)
{
    import_scan(o);
    add_playback_keys(o, 0);
    if (fpl_bool(o, "grayscale"))
        fpl_make_grey(o);
    else
        fpl_node(o, "colour %s", o->out.node);
}

static void stream_uff(fpl_object *o)
{
    enum { FRAMES_A_SECOND = 30 };
    const char *group = fpl_is_set(o, "name") ? fpl_text(o, "name") : "";
    import_scan(o);
    fpl_words(o, "origin=0,0"); /* the probe's face, from which `scan-convert` measures */
    if (*group)
        fpl_words(o, "series=%s", group);
    add_playback_keys(o, FRAMES_A_SECOND);
    fpl_make_b_mode(o, group);
}

static void stream_link(fpl_object *o)
{
    fpl_node(o, "read path=igtl://%s:%d keep=newest", fpl_text(o, "address"),
             fpl_integer(o, "port", 1, G_MAXUINT16));
    o->out.has_frames = o->out.follows_stream = true;
}

static void write_path(fpl_object *o, vf_token path)
{
    fpl_node(o, "write %s", o->out.node);
    fpl_path_key(o, "path", path);
}

static void export_metaimage(fpl_object *o)
{
    vf_token path = fpl_path(o, "filename");
    if (!fpl_path_ends(o, &path, VF_WORDS(".mhd")) && fpl_path_is_known(o, &path))
        path.text = fpl_format(o, "%s.mhd", path.text);
    write_path(o, path);
    fpl_words(o, "encoding=raw");
}

static void export_picture(fpl_object *o)
{
    fpl_make_isotropic(o);
    const vf_shape *shape = fpl_shape(o, o->out.node);
    if (shape && shape->type != VF_U8)
        fpl_node(o, "math %s expr=%s type=uint8", o->out.node,
                 vf_type_is_float(shape->type) ? "a*255"
                 : shape->type == VF_I8        ? "a+128"
                                               : "a");
    write_path(o, fpl_path(o, "filename"));
}

static void export_by_ending(fpl_object *o)
{
    vf_token path = fpl_path(o, "filename");
    if (fpl_path_ends(o, &path, VF_WORDS(".mhd")))
        export_metaimage(o);
    else if (fpl_path_ends(o, &path, VF_WORDS(".png", ".jpg", ".jpeg")))
        export_picture(o);
    else
        write_path(o, path);
}

static void export_mesh(fpl_object *o)
{
    write_path(o, fpl_path(o, "filename"));
    fpl_words(o, "encoding=text");
}

static void export_pyramid(fpl_object *o)
{
    write_path(o, fpl_path(o, "filename"));
    fpl_words(o, "pyramid=true");
}

const fpl_type fpl_file_types[] = {
    { "ImageFileImporter", import_by_ending, 0, 0, "filename! grayscale=false", .nodes = "read",
      .note = "any format that `read` takes, and so no BMP or JPEG XL" },
    { "ImageImporter", import_picture, 0, 0, "filename! grayscale=false", .nodes = "read colour",
      .note = "a 16-bit picture stays so" },
    { "MetaImageImporter", import_scan, 0, 0, "filename!", .nodes = "read" },
    { "NIFTIImporter", import_first_volume, 0, 0, "filename!", .nodes = "read",
      .note = "with the file's placement and scaling" },
    { "DICOMFileImporter", import_scan, 0, 0, "filename!", .nodes = "read",
      .note = "slices are ordered and placed by their positions" },
    { "VTKMeshFileImporter", import_mesh, 0, 0, "filename!", .nodes = "read",
      .note = "triangles only" },
    { "WholeSlideImageImporter", import_slide, 0, 0, "filename!", .nodes = "read" },
    { "TIFFImagePyramidImporter", import_slide, 0, 0, "filename!", .nodes = "read" },
    { "ImageFileStreamer", stream_files, 0, 0,
      "fileformat! loop=false framerate=-1 grayscale=false", .nodes = "read",
      .note = "one pattern" },
    { "MovieStreamer", stream_movie, 0, 0, "filename! grayscale=true loop=false", .nodes = "read" },
    { "UFFStreamer", stream_uff, 0, 0, "filename! name loop=false",
      .nodes = "read log-compress scan-convert window",
      .note = "`name` picks one of several groups; real data keep their type",
      .differs = "beams lie where the file's axes say, which FAST misses by up to half a sample" },
    { "OpenIGTLinkStreamer", stream_link, 0, 0, "address=localhost port=18944", .nodes = "read",
      .note = "images only" },
    { "ImageFileExporter", export_by_ending, 1, 1, "filename!", .nodes = "write",
      .note = "any format that `write` takes" },
    { "MetaImageExporter", export_metaimage, 1, 1, "filename!", .nodes = "write" },
    { "ImageExporter", export_picture, 1, 1, "filename!", .nodes = "write",
      .note = "values beyond 8 bits saturate" },
    { "VTKMeshFileExporter", export_mesh, 1, 1, "filename!", .nodes = "write" },
    { "TIFFImagePyramidExporter", export_pyramid, 1, 1, "filename!", .nodes = "write",
      .note = "lossless, in colour too" },
    { 0 },
};
