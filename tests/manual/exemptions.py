"""The manual's code that test_examples.py only parses, and why."""

import re

# A page, a language and how the block starts; then the test that runs it.
RUN_ELSEWHERE = {
    ("docs/filters/", "", ""): "cli/test_examples.py::test_every_example_runs_and_is_compiled_once",
    ("docs/python.md", "python", ""): "python/test_guide.py::test_the_guide_runs",
    **dict.fromkeys(
        [("docs/c-api.md", "sh", ""), ("docs/c-api.md", "c", "/* example.c ")],
        "install/test_c_api.py::test_the_guides_example",
    ),
    **dict.fromkeys(
        [
            ("docs/plugins.md", "sh", ""),
            ("docs/plugins.md", "meson", "# meson.build"),
            ("docs/plugins.md", "c", "/* local-range.c"),
            ("docs/plugins.md", "c", "/* sort-pair.c "),
            ("docs/plugins.md", "c", "/* count-negative.c "),
            ("docs/plugins.md", "c", "/* spread.c "),
        ],
        "install/test_plugins.py::test_the_guides_commands_give_the_right_results",
    ),
    ("docs/installing.md", "sh", "voxflow run brain_mask"): (
        "install/test_packages.py::test_the_installed_program_runs_the_main_job"
    ),
    ("docs/installing.md", "meson", "# meson.build"): (
        "install/test_packages.py::test_a_project_takes_voxflow_as_a_subproject"
    ),
}

# How a shell command or a Python block starts, after any variables that it sets.
NOT_RUN = {
    r"scripts/|\.ci/": "these install packages, and build or test the checkout itself",
    r"sudo apt install": "it changes the system; tests/install simulates it",
    r"meson install": "it writes into the home folder; tests/install does it elsewhere",
    r"python3 -m venv|\. \.venv/|pip install \.": "a whole build; tests/python does one",
    r"pip install onnxruntime-gpu": "it needs a GPU",
    r"python3 -m (pytest|bench)": "these run the suites themselves",
    r"(Case|Row)\(": "an entry for a list in a module",
}


def run_elsewhere(page, block):
    return any(
        page.startswith(where) and block.language == language and block.code.startswith(opening)
        for where, language, opening in RUN_ELSEWHERE
    )


def not_run(code):
    return any(re.match(rf"(\w+=\S+ )*({opening})", code) for opening in NOT_RUN)
