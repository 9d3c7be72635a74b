#include "io/formats/transform/lta.h"

#include "core/base/affine.h"
#include "io/formats/transform/coordinates.h"
#include "io/formats/transform/matrix_text.h"
#include "io/formats/transform/numbers.h"

#include <math.h>
#include <string.h>

enum { VOX_TO_VOX = 0, RAS_TO_RAS = 1 };

/* The matrix follows a line "1 4 4". */
enum { SIZE_NUMBERS = 3, MATRIX_NUMBERS = SIZE_NUMBERS + 16 };

static const char *const headings[] = {
    [VF_FIXED] = "dst volume info", [VF_MOVING] = "src volume info"
};

/* The lines of a volume that hold three numbers. */
enum { SIZE, SPACING, X_AXIS, CENTRE = X_AXIS + 3, VOLUME_LINES };
static const char *const volume_keys[] = { "volume", "voxelsize", "xras", "yras", "zras", "cras" };

/* What the file has not stated is NaN. */
struct volume {
    double valid, lines[VOLUME_LINES][3];
};

struct lta {
    double type, count;
    vf_number_list matrix;
    struct volume volumes[2], *current;
};

static vf_status parse_value(const char *key, char *text, double *values, size_t count,
                             vf_error **err)
{
    g_auto(vf_number_list) numbers = { 0 };
    text[strcspn(text, "#")] = '\0';
    VF_TRY(vf_number_list_parse(&numbers, text, err));
    if (numbers.count != count)
        return vf_fail(err, VF_EFORMAT, "its line '%s' does not have %s", key,
                       count == 1 ? "one number" : "three numbers");
    memcpy(values, numbers.values, count * sizeof *values);
    return VF_OK;
}

static vf_status parse_field(struct lta *lta, const char *key, char *value, vf_error **err)
{
    if (g_str_equal(key, "type"))
        return parse_value(key, value, &lta->type, 1, err);
    if (g_str_equal(key, "nxforms"))
        return parse_value(key, value, &lta->count, 1, err);
    if (lta->current && g_str_equal(key, "valid"))
        return parse_value(key, value, &lta->current->valid, 1, err);
    for (int i = 0; i < VOLUME_LINES && lta->current; i++)
        if (g_str_equal(key, volume_keys[i]))
            return parse_value(key, value, lta->current->lines[i], 3, err);
    return VF_OK;
}

/* Lines that say nothing of the geometry, such as the subject's name, are passed over. */
static vf_status parse_line(struct lta *lta, char *line, vf_error **err)
{
    char *equals = strchr(line, '=');
    if (equals) {
        *equals = '\0';
        return parse_field(lta, g_strchomp(line), equals + 1, err);
    }
    for (vf_side side = VF_FIXED; side <= VF_MOVING; side++) {
        if (strncmp(line, headings[side], strlen("src")) == 0) {
            lta->current = &lta->volumes[side];
            lta->current->valid = NAN;
            for (int i = 0; i < 3 * VOLUME_LINES; i++)
                lta->current->lines[i / 3][i % 3] = NAN;
        }
    }
    return g_ascii_isalpha(*line) ? VF_OK : vf_number_list_parse(&lta->matrix, line, err);
}

/* The centre is the position of index size/2. */
static vf_status grid_of(const struct volume *volume, vf_side side, vf_grid *grid, vf_error **err)
{
    const double(*lines)[3] = volume->lines;
    vf_affine to_ras = { 0 };
    vf_shape shape = { vf_grid_make(3, 0, 0, 0), VF_U8, 1 };
    for (int i = 0; i < 3; i++) {
        double size = lines[SIZE][i];
        if (size >= 1 && size <= VF_MAX_AXIS_SIZE && size == floor(size))
            shape.grid.size[i] = (int64_t)size;
        to_ras.m[i][3] = lines[CENTRE][i];
        for (int axis = 0; axis < 3; axis++) {
            to_ras.m[i][axis] = lines[X_AXIS + axis][i] * lines[SPACING][axis];
            to_ras.m[i][3] -= to_ras.m[i][axis] * lines[SIZE][axis] / 2;
        }
    }
    vf_affine to_world = vf_affine_then(&to_ras, &VF_RAS_TO_LPS);
    vf_grid_place(&shape.grid, &to_world);
    *grid = shape.grid;
    if (vf_shape_validate(&shape, NULL) != VF_OK)
        return vf_fail(err, VF_EFORMAT, "its %s is incomplete or no grid", headings[side]);
    return VF_OK;
}

static vf_status matrix_of(const struct lta *lta, vf_affine *matrix, vf_error **err)
{
    if (lta->type != VOX_TO_VOX && lta->type != RAS_TO_RAS)
        return vf_fail(err, VF_EFORMAT,
                       "only the types 0 (LINEAR_VOX_TO_VOX) and 1 (LINEAR_RAS_TO_RAS) are read; "
                       "'lta_convert --outlta' writes the second");
    if (lta->count != 1)
        return vf_fail(err, VF_EFORMAT, "only a file with nxforms = 1 is read");
    const double *numbers = lta->matrix.values;
    if (lta->matrix.count != MATRIX_NUMBERS || numbers[1] != 4 || numbers[2] != 4)
        return vf_fail(err, VF_EFORMAT, "it has no 4 x 4 matrix after a line '1 4 4'");
    VF_TRY(vf_number_list_check_finite(&lta->matrix, err));
    return vf_matrix_from_rows(numbers + SIZE_NUMBERS, 4, matrix, err);
}

static vf_status add_transform(const struct lta *lta, GPtrArray *transforms, vf_error **err)
{
    vf_transform_step step = { .inverted = true };
    VF_TRY(matrix_of(lta, &step.affine, err));
    vf_grid grids[2];
    vf_registered images[2] = { 0 };
    for (vf_side side = VF_FIXED; side <= VF_MOVING; side++) {
        if (lta->volumes[side].valid != 0) {
            VF_TRY(grid_of(&lta->volumes[side], side, &grids[side], err));
            images[side].grid = &grids[side];
        } else if (lta->type == VOX_TO_VOX) {
            return vf_fail(err, VF_EFORMAT, "its matrix is between voxels, but it has no valid %s",
                           headings[side]);
        }
    }
    if (lta->type == VOX_TO_VOX) {
        vf_affine to_moving_index = vf_grid_world_to_index(&grids[VF_MOVING]);
        vf_affine to_fixed_index = vf_affine_then(&to_moving_index, &step.affine);
        vf_affine to_world = vf_grid_index_to_world(&grids[VF_FIXED]);
        step.affine = vf_affine_then(&to_fixed_index, &to_world);
    } else {
        step.affine = vf_affine_swap_ras_and_lps(&step.affine);
    }
    VF_AUTO(vf_transform) transform = NULL;
    VF_TRY(vf_transform_new(3, &step, 1, &transform, err));
    for (vf_side side = VF_FIXED; side <= VF_MOVING; side++)
        VF_TRY(vf_transform_learn(&transform, side, images[side], err));
    g_ptr_array_add(transforms, VF_MOVE(transform));
    return VF_OK;
}

vf_status vf_lta_parse(char *text, GPtrArray *transforms, vf_error **err)
{
    struct lta lta = { .type = NAN, .count = NAN };
    vf_status status = VF_OK;
    for (char *line; status == VF_OK && (line = vf_take_line(&text));)
        status = parse_line(&lta, line, err);
    if (status == VF_OK)
        status = add_transform(&lta, transforms, err);
    vf_number_list_clear(&lta.matrix);
    return status;
}

static struct volume volume_of(const vf_grid *grid)
{
    struct volume volume = { 0 };
    double middle[3];
    for (int axis = 0; axis < 3; axis++) {
        volume.lines[SIZE][axis] = (double)grid->size[axis];
        volume.lines[SPACING][axis] = grid->spacing[axis];
        const double *column = grid->direction + axis;
        vf_affine_apply(&VF_RAS_TO_LPS, (double[]){ column[0], column[3], column[6] },
                        volume.lines[X_AXIS + axis]);
        middle[axis] = (double)grid->size[axis] / 2;
    }
    vf_affine to_world = vf_grid_index_to_world(grid);
    vf_affine to_ras = vf_affine_then(&to_world, &VF_RAS_TO_LPS);
    vf_affine_apply(&to_ras, middle, volume.lines[CENTRE]);
    return volume;
}

static void print_volume(GString *text, const vf_transform *transform, vf_side side)
{
    const vf_grid *grid = vf_transform_grid(transform, side);
    struct volume volume = grid ? volume_of(grid) : (struct volume){ 0 };
    g_string_append_printf(text, "%s\nvalid = %d  # volume info %s\nfilename = unknown\n",
                           headings[side], grid != NULL, grid ? "valid" : "invalid");
    for (int i = 0; i < VOLUME_LINES; i++) {
        g_string_append_printf(text, "%-6s = ", volume_keys[i]);
        vf_print_numbers(text, volume.lines[i], 3);
    }
}

vf_status vf_lta_print(GString *text, const vf_transform *transform, vf_error **err)
{
    VF_AUTO(vf_transform) inverse = NULL;
    VF_TRY(vf_transform_invert(transform, &inverse, err));
    vf_affine matrix = vf_affine_swap_ras_and_lps(vf_transform_affine(inverse));
    g_string_append(text, "type      = 1 # LINEAR_RAS_TO_RAS\nnxforms   = 1\n"
                          "mean      = 0.0000 0.0000 0.0000\nsigma     = 1.0000\n1 4 4\n");
    vf_matrix_print(text, &matrix, 3);
    print_volume(text, transform, VF_MOVING);
    print_volume(text, transform, VF_FIXED);
    return VF_OK;
}
