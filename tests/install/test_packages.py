"""The installed tree, the Debian package and the subproject."""

import json
import re
import subprocess

import nibabel
import numpy as np
import pydicom
import pytest

from checkout import CHECKOUT
from install.tools import User
from manual.pages import code, save_files
from pipelines.likeness import dice


def save_as_dicom(scan, folder):
    """The scan's axes run to the right, the front and the head, 1 mm apart."""
    folder.mkdir()
    x, y, z = scan.affine[:3, 3]
    for index, pixels in enumerate(np.asarray(scan.dataobj).astype(np.uint16).T):
        file = pydicom.Dataset()
        file.SOPClassUID, file.Modality = pydicom.uid.MRImageStorage, "MR"
        file.StudyInstanceUID, file.SeriesInstanceUID = "1.2.3", "1.2.3.4"
        file.ImagePositionPatient = [-x, -y, z + index]
        file.ImageOrientationPatient, file.PixelSpacing = [-1, 0, 0, 0, -1, 0], [1, 1]
        file.set_pixel_data(np.ascontiguousarray(pixels), "MONOCHROME2", 16)
        file.save_as(folder / f"{index}.dcm", enforce_file_format=True)


def run_main_job(user, templates):
    save_as_dicom(nibabel.load(templates / "ch2.nii.gz"), user.folder / "dicom_folder")
    loaded = user.run(code("docs/installing.md", "sh")[-1], LD_DEBUG="files").stderr
    assert f"{user.prefix}/" in re.search(r"calling init: (.*/dicom\.so)", loaded)[1]
    assert f"{CHECKOUT}/" not in loaded

    ours = nibabel.load(user.folder / "results/brain_mask.nii.gz")
    published = nibabel.load(templates / "ch2bet.nii.gz")
    np.testing.assert_allclose(ours.affine, published.affine, atol=1e-4)
    mask, brain = np.asarray(ours.dataobj) > 0, np.asarray(published.dataobj) > 0
    assert dice(mask, brain) >= 0.9
    ready = CHECKOUT / "pipelines/brain_mask.flow"
    assert (user.folder / "mine.flow").read_text() == ready.read_text()


def test_the_installed_program_runs_the_main_job(user, templates):
    run_main_job(user, templates)


def test_the_installed_library_can_try_a_driver(user):
    user.run("VOXFLOW_RETEST=1 voxflow devices --device cpu")


def test_nothing_installed_leads_back_to_the_checkout(prefix):
    for path in prefix.rglob("*"):
        assert path.resolve().is_relative_to(prefix)
        assert path.is_dir() or f"{CHECKOUT}/".encode() not in path.read_bytes(), path


def test_every_module_is_installed(prefix):
    built = {path.name for path in (CHECKOUT / "build/io/modules").glob("*.so")}
    assert "dicom.so" in built
    assert built <= {path.name for path in prefix.rglob("voxflow-0/*.so")}


def test_the_debian_package_runs_the_main_job(program, templates, tmp_path):
    script = [CHECKOUT / "scripts/build-deb", "--no-build", tmp_path]
    package = subprocess.check_output(script, text=True).splitlines()[-1]
    subprocess.run(["dpkg-deb", "--extract", package, tmp_path / "root"], check=True)
    user = User(tmp_path / "root/usr", tmp_path)
    run_main_job(user, templates)

    depends = user.run(f"dpkg-deb --field {package} Depends").stdout
    for name in (
        "libglib2.0",
        "libcurl4",
        "libdcmtk",
        "libtiff",
        "libopencl1",
        "pocl-opencl-icd | opencl-icd",
    ):
        assert name in depends
    assert "voxflow" not in depends
    recommends = user.run(f"dpkg-deb --field {package} Recommends").stdout
    assert all(name in recommends for name in ("libegl1", "libegl-mesa0", "libgl1-mesa-dri"))
    shared = tmp_path / "root/usr/share"
    for name, words in (("Inter-OFL.txt", "SIL OPEN FONT LICENSE"), ("ImGui-MIT.txt", "Cornut")):
        for notice in ("doc/voxflow/copyright", f"voxflow/{name}"):
            assert words in (shared / notice).read_text()
    assert (
        "Inst voxflow" in user.run(f"apt-get install -s --no-install-recommends {package}").stdout
    )


def test_a_project_takes_voxflow_as_a_subproject(user):
    """A second whole build would take minutes, so this compiles what depends on paths."""
    save_files("docs/c-api.md", user.folder)
    save_files("docs/installing.md", user.folder)
    (user.folder / "subprojects").mkdir()
    (user.folder / "subprojects/voxflow").symlink_to(CHECKOUT)
    user.run("meson setup build --buildtype=plain --force-fallback-for=voxflow")
    steps = user.run("ninja -C build -t commands example").stdout.splitlines()
    assert "subprojects/voxflow/libvoxflow.so" in steps[-1]
    objects = re.findall(r"-o (\S*(?:example|builtins|_module|_launch)\.c\.o)", "\n".join(steps))
    assert len(objects) >= 4
    user.run(f"ninja -C build {' '.join(objects)}")


def test_ready_pipelines_go_by_name(user):
    listed = user.run("voxflow pipelines").stdout.splitlines()
    assert {path.stem for path in (CHECKOUT / "pipelines").glob("*.flow")} <= set(listed)
    assert "brain-surface" in user.run("mkdir brain_mask; voxflow check brain_mask").stdout
    own = user.run("echo 'own = read path=scan.nii' > vessels; voxflow check vessels").stdout
    assert own.splitlines()[1].startswith("own")
    assert "No such file" in user.refusal(2, "voxflow check brain_mask.flow")
    assert "no ready pipeline" in user.refusal(2, "voxflow pipelines nothing")


def test_the_man_page_has_every_command_and_filter(user):
    page = user.run(f"groff -man -ww -Tascii -P-cbou {user.prefix}/share/man/man1/voxflow.1")
    assert not page.stderr
    names = re.findall(r"^  (voxflow \S+)", user.run("voxflow --help").stdout, re.MULTILINE)
    names += [item["name"] for item in json.loads(user.run("voxflow filters --json").stdout)]
    for name in [*names, "--plugin=FILE", "-o, --output", "2 the command"]:
        assert name in page.stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("voxflow new", "new-plugin"),
        ("voxflow run --plu", "--plugin"),
        ("voxflow run brain_m", "brain_mask"),
        ("voxflow run brain_mask input=a.nii sep", "separation="),
        ("voxflow run --device g", "gpu"),
        ("voxflow filters fill-h", "fill-holes"),
        ("voxflow apply scan.nii gaussian sigma=1 thresh", "threshold"),
        ("voxflow apply scan.nii gaussian sigma=1 threshold low", "lower="),
        ("voxflow apply scan.nii gaussian -o ", ""),
        ("voxflow apply ", ""),
    ],
)
def test_completion(user, line, words):
    script = f"source {user.prefix}/share/bash-completion/completions/voxflow"
    offered = user.run(
        f"set +e; {script}; COMP_LINE='{line}' COMP_POINT={len(line)}; "
        '_voxflow; echo "${COMPREPLY[@]}"'
    )
    assert offered.stdout.strip() == words
