"""Plugins that are wrong, most of them a changed copy of what `new-plugin` writes."""

import re

import pytest

from install.tools import SOURCES
from manual.pages import save_files

RUN = "voxflow apply scan.nii mine threshold lower=1 -o out.nii --plugin mine.so"
CALL = (
    "vf_image *in = vf_job_input(job, 0);"
    'VF_TRY(vf_job_call(job, "{}", VF_IMAGES({}), NULL, &in)); return vf_job_s'
)


def build_changed(user, old="", new=""):
    """Returns the number of the changed line."""
    user.run("voxflow new-plugin mine")
    source = user.folder / "mine/mine.c"
    text = source.read_text()
    source.write_text(text.replace(old, new, 1))
    user.compile("mine/mine.c", "mine.so", "-Wno-unused")
    return text[: text.index(old)].count("\n") + 1


def test_files_that_are_no_plugins(user):
    build_changed(user)
    user.run("echo 'int x;' > plain.c; head -c 3000 mine.so > short.so; touch empty.so")
    user.compile("plain.c", "plain.so")
    for file, cause in {
        "absent.so": "No such file",
        "mine": "it is not a file",
        "scan.nii": "not a voxflow plugin",
        "empty.so": "not a voxflow plugin",
        "plain.so": "not a voxflow plugin",
        "short.so": "cut short",
    }.items():
        assert re.search(f"plugin {file}: .*{cause}", user.refusal(2, f"{RUN} --plugin {file}"))


@pytest.mark.parametrize("command", ["filters", "apply scan.nii -o out.nii"])
def test_a_broken_plugin_on_the_path_is_an_error(user, command):
    user.run("mkdir plugins; echo text > plugins/broken.so")
    message = user.refusal(2, f"voxflow {command}", VOXFLOW_PLUGIN_PATH="plugins")
    assert "VOXFLOW_PLUGIN_PATH: plugin plugins/broken.so: it is not a voxflow plugin" in message


def test_two_plugins_with_one_name(user):
    build_changed(user)
    message = user.refusal(2, f"cp mine.so copy.so; {RUN} --plugin copy.so")
    assert re.search(r"copy\.so: filter 'mine': the name is taken .*/mine\.so", message)


def test_a_newer_struct_with_a_field_set(user):
    user.compile(SOURCES / "other_age.c", "new.so", "-DSPARE=1 -DNEW_FIELD=1")
    assert "only a newer voxflow" in user.refusal(2, "voxflow filters --plugin new.so")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("VF_PLUGIN(", "#undef VF_PLUGIN_ABI\n#define VF_PLUGIN_ABI 99\nVF_PLUGIN(", "ABI 99"),
        ("(void)args;", "void vf_future(void); vf_future();", "vf_future; was it built for a new"),
        ("(&filter)", "(&filter, &filter)", "within this plugin"),
        ('"mine"', '"my filter"', "a name is a letter"),
        ('.name = "mine",', "", "a name is a letter"),
        ("VF_FILTER_ABI,", "", "must start with VF_FILTER_ABI"),
        (".summary", ".details", "needs a summary"),
        ("Scale and", "Gr\\xf6\\xdf", "UTF-8"),
        (".voxel = voxel,", "", "exactly one of `run` and `voxel`"),
        (".plan = plan,", "", "a per-voxel filter needs `plan`"),
        ('"in", VF_IMAGE', '"in", 0', "input 'in' needs a kind"),
        (".args_size = sizeof(struct settings),", "", "param 'gain': it does not fit"),
        ('.def = "2"', '.def = "2000"', "the default of gain: 2000 is out of range"),
        (".min = -1000, .max = 1000", ".min = 1", "min must not be above max"),
        ("settings, offset)", "settings, gain)", "declared twice"),
        ("VF_PARAM(REAL, struct settings, offset)", '"x", VF_PARAM_REAL, 4', "overlaps 'gain'"),
        ("VF_PARAM(REAL, struct settings, offset)", '"x", VF_PARAM_CHOICE, 8', "needs choices"),
        ("VF_PARAM(REAL, struct settings, offset)", '"x", 77, 8', "kind is unknown"),
        ("(void)args;", "return VF_OK;", "must plan its output"),
        ("(void)args;", "return VF_EUSAGE;", "mine: the filter failed without saying why"),
    ],
)
def test_a_wrong_plugin_is_an_error(user, old, new, message):
    build_changed(user, old, new)
    assert message in user.refusal(2, RUN)


def test_a_plugin_hides_a_built_in_filter_from_the_user_alone(user):
    build_changed(user, '"mine"', '"threshold"')
    apply = "voxflow apply scan.nii"
    user.run(f"{apply} threshold gain=3 -o mine.nii --plugin mine.so 2> note.txt")
    user.run(f"{apply} math expr=3*a -o tripled.nii")
    user.run("cmp mine.nii tripled.nii; grep 'hides a built-in' note.txt")
    user.run(f"{apply} otsu -o with.nii --plugin mine.so; {apply} otsu -o without.nii")
    user.run("cmp with.nii without.nii")


def test_a_field_of_the_wrong_type_does_not_compile(user):
    with pytest.raises(AssertionError, match="lacks the C type of VF_PARAM_REAL"):
        build_changed(user, "double gain", "float gain")


def test_fused_code_is_reported_at_its_line_of_the_c_file(user):
    line = build_changed(user, "* gain +", "* gian +")
    message = user.refusal(1, RUN)
    assert re.search("threshold: fused with mine: .*does not compile", message)
    assert re.search(rf"mine/mine\.c:{line}\b.*gian", message)


def test_unmarked_code_is_reported_at_its_line_of_the_string(user):
    build_changed(user, 'VF_HERE "return', '"\\n\\nmissing = 1;\\nreturn')
    assert re.search(r"mine:3\b.*missing", user.refusal(1, RUN))


def test_a_kernel_file_is_reported_at_its_line(user):
    save_files("docs/plugins.md", user.folder)
    kernel = user.folder / "local-range.cl"
    text = kernel.read_text()
    kernel.write_text("\ufeff/* größer */" + text.replace("numbers[0]", "nothing"), newline="\r\n")
    line = text[: text.index("numbers[0]")].count("\n") + 1
    user.run("$(pkg-config --variable=embed_kernel voxflow) local-range.cl local-range.cl.h")
    user.compile("local-range.c", "range.so")
    message = user.refusal(1, "voxflow apply scan.nii local-range -o out.nii --plugin range.so")
    assert re.search(rf"local-range\.cl:{line}\b.*nothing", message)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(plan, radius)", "(plan, (int64_t[]){ 1, 1, 0 })", "farther along z than the halo"),
        ("(plan, radius)", "(plan, (int64_t[]){ 1, -1, 1 })", "declares a negative halo"),
        ("like_input(plan, 0", "like_input(plan, 9", "plans output 9, which it does not declare"),
        ("return vf_job_s", CALL.format("local-range", "in"), "does it call itself?"),
        ("return vf_job_s", CALL.format("mask", "in"), "given to 'mask' do not match"),
        ("return vf_job_s", CALL.format("median", "in, in"), "given to 'median' do not match"),
    ],
)
def test_a_wrong_run_is_an_error(user, old, new, message):
    save_files("docs/plugins.md", user.folder)
    source = user.folder / "local-range.c"
    source.write_text(source.read_text().replace(old, new))
    user.run("$(pkg-config --variable=embed_kernel voxflow) local-range.cl local-range.cl.h")
    user.compile("local-range.c", "range.so")
    command = "voxflow apply scan.nii local-range -o out.nii --plugin range.so"
    assert message in user.refusal(2, command)
