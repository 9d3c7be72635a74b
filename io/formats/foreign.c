#include "io/formats/foreign.h"

#include "io/files/input_file.h"
#include "io/formats/entries.h"

#include <string.h>

#define BY_BIO_FORMATS "Bio-Formats' bfconvert makes OME-TIFF of it"
#define BY_ITK "3D Slicer or ITK can save it as .nrrd"
#define BY_NIBABEL "nibabel's nib-convert makes NIfTI of it"
#define AS_PNG "save it as .png"
#define UNPACK "unpack it first"

static const struct {
    const char *name;
    const char *start; /* the first bytes of such a file; may be NULL */
    const char *const *extensions;
    const char *remedy;
} unread[] = {
    { "GIPL", NULL, VF_WORDS(".gipl", ".gipl.gz"), BY_ITK },
    { "MINC", "CDF\x01", VF_WORDS(".mnc", ".mnc2", ".mnc.gz"), "mnc2nii makes NIfTI of it" },
    { "Philips' PAR/REC", NULL, VF_WORDS(".par"), "dcm2niix makes NIfTI of it" },
    { "Philips' PAR/REC, or a tomogram of IMOD", NULL, VF_WORDS(".rec"),
      "dcm2niix converts the former, and the latter is read if it is named .mrc" },
    { "AFNI's BRIK", NULL, VF_WORDS(".brik", ".brik.gz", ".head"), "3dAFNItoNIFTI converts it" },
    { "MRtrix's image format", "mrtrix image", VF_WORDS(".mif", ".mif.gz", ".mih"),
      "mrconvert makes NIfTI of it" },
    { "ECAT", "MATRIX7", VF_WORDS(".v"), BY_NIBABEL },
    { "Interfile", "!INTERFILE", VF_WORDS(".hv", ".h33"), "XMedCon makes NIfTI of it" },
    { "ENVI", "ENVI", NULL, "read its data file with size= and type=" },
    { "Amira's format", "# AmiraMesh", VF_WORDS(".am"), BY_BIO_FORMATS },
    { "Scanco's format", "CTDATA-HEADER", VF_WORDS(".isq", ".aim"), BY_ITK },
    { "Bruker's ParaVision format", NULL, VF_WORDS("2dseq"), BY_ITK },
    { "GIFTI", NULL, VF_WORDS(".gii"), "mris_convert makes .vtk of a surface" },
    { "a warp of FreeSurfer", NULL, VF_WORDS(".m3z"),
      "'mri_warp_convert --outitk' makes a field of it" },
    { "a tractogram", NULL, VF_WORDS(".trk", ".tck", ".trx"), "tckmap makes an image of it" },
    { "Zeiss' CZI", "ZISRAWFILE", VF_WORDS(".czi"), BY_BIO_FORMATS },
    { "Zeiss' LSM or ZVI", NULL, VF_WORDS(".lsm", ".zvi"), BY_BIO_FORMATS },
    { "Nikon's ND2", "\xda\xce\xbe\x0a", VF_WORDS(".nd2"), BY_BIO_FORMATS },
    { "Leica's LIF", NULL, VF_WORDS(".lif", ".lof"), BY_BIO_FORMATS },
    { "a format of Olympus", NULL, VF_WORDS(".vsi", ".oib", ".oif", ".oir"), BY_BIO_FORMATS },
    { "Imaris' format", NULL, VF_WORDS(".ims"), BY_BIO_FORMATS },
    { "Akoya's QPTIFF", NULL, VF_WORDS(".qptiff"), BY_BIO_FORMATS },
    { "MetaMorph's STK", NULL, VF_WORDS(".stk"), BY_BIO_FORMATS },
    { "DeltaVision's format", NULL, VF_WORDS(".dv", ".r3d"), BY_BIO_FORMATS },
    { "Gatan's DigitalMicrograph format", NULL, VF_WORDS(".dm3", ".dm4"), BY_BIO_FORMATS },
    { "Bio-Rad's PIC", NULL, VF_WORDS(".pic"), BY_BIO_FORMATS },
    { "ICS", NULL, VF_WORDS(".ics", ".ids"), BY_BIO_FORMATS },
    { "FITS", "SIMPLE  =", VF_WORDS(".fits", ".fit"), BY_BIO_FORMATS },
    { "Philips' iSyntax", NULL, VF_WORDS(".isyntax"), "isyntax2raw makes Zarr of it" },
    { "one of VTK's XML formats other than .vti", NULL,
      VF_WORDS(".vtp", ".vtu", ".vtr", ".vts", ".vtm", ".pvti"),
      "ParaView can save it as .vtk or .vti" },
    { "NumPy's archive of arrays", NULL, VF_WORDS(".npz"),
      "unzip it, and read one of its .npy files" },
    { "a scene of 3D Slicer", NULL, VF_WORDS(".mrb", ".mrml"), "read one of the files in it" },
    { "GIF", "GIF8", VF_WORDS(".gif"), AS_PNG },
    { "WebP", NULL, VF_WORDS(".webp"), AS_PNG },
    { "HEIF", NULL, VF_WORDS(".heic", ".heif", ".avif"), AS_PNG },
    { "JPEG 2000", "\xff\x4f\xff\x51", VF_WORDS(".jp2", ".j2k", ".jpx"), AS_PNG },
    { "JPEG XL", NULL, VF_WORDS(".jxl"), AS_PNG },
    { "Netpbm", NULL, VF_WORDS(".pbm", ".pgm", ".ppm", ".pnm"), AS_PNG },
    { "OpenEXR", "\x76\x2f\x31\x01", VF_WORDS(".exr"), "save it as .tif" },
    { "PDF", "%PDF-", VF_WORDS(".pdf"), "pdfimages takes out its pictures" },
    { "an archive", NULL, VF_WORDS(".tar", ".tar.gz", ".tgz", ".7z", ".rar", ".xz", ".bz2", ".zst"),
      UNPACK },
    { "gzip around another format", NULL,
      VF_WORDS(".map.gz", ".mrc.gz", ".npy.gz", ".vtk.gz", ".tif.gz", ".nrrd.gz", ".mha.gz"),
      UNPACK },
};

static const struct {
    const vf_format_entry *format;
    const char *start;
} recognised[] = {
    { &vf_png_format, "\x89PNG" },  { &vf_jpeg_format, "\xff\xd8\xff" }, { &vf_tiff_format, "II*" },
    { &vf_nrrd_format, "NRRD000" }, { &vf_npy_format, "\x93NUMPY" },
};

static bool starts_with(const vf_input_file *file, const char *start)
{
    return start && vf_input_file_has(file, 0, start, strlen(start));
}

static bool has_any_extension(const char *path, const char *const *extensions)
{
    return vf_format_lists_extension(&(vf_format_entry){ .extensions = extensions }, path);
}

bool vf_name_foreign_format(const char *path, bool by_name, vf_error **err)
{
    VF_AUTO(vf_input_file) file = NULL;
    if (!err || vf_has_dicom_prefix(path) || vf_input_file_open(path, &file, NULL) != VF_OK)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(unread); i++) {
        if (starts_with(file, unread[i].start) ||
            (by_name && has_any_extension(path, unread[i].extensions))) {
            g_clear_pointer(err, vf_error_free);
            vf_fail(err, VF_EFORMAT, "%s is %s, which is not supported; %s", path, unread[i].name,
                    unread[i].remedy);
            return true;
        }
    }
    /* Slides are TIFF too. */
    for (size_t i = 0;
         i < G_N_ELEMENTS(recognised) && !vf_format_lists_extension(&vf_slide_format, path); i++) {
        const vf_format_entry *format = recognised[i].format;
        if (starts_with(file, recognised[i].start) && !vf_format_lists_extension(format, path)) {
            g_clear_pointer(err, vf_error_free);
            vf_fail(err, VF_EFORMAT, "%s is %s in spite of its name; give it the extension %s",
                    path, format->name, format->extensions[0]);
            return true;
        }
    }
    return false;
}
