# shellcheck shell=bash
# What the other scripts share. Sourcing it moves to the top of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Lets a fresh clone use what was compiled in another. Meson names sources by relative paths.
export CCACHE_NOHASHDIR=1

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian: make sure that you have the equivalents of $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Makes .venv, and brings it up to date whenever the pinned versions change.
install_python_tools() {
  install_packages python3-venv
  # The system's Python, because the pins are for it and another may come first on PATH.
  [[ -x .venv/bin/pip ]] || /usr/bin/python3 -m venv .venv
  if ! cmp -s requirements-dev.txt .venv/requirements-dev.txt; then
    .venv/bin/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
    cp requirements-dev.txt .venv/
  fi
}

# Builds everything, the engine's tests too, with warnings as errors.
build_strictly() {
  install_packages libcriterion-dev ccache
  scripts/build -Dwerror=true -Dtests=enabled
}

install_clang() {
  install_packages clang libclang-rt-14-dev llvm ccache
}

# Configures the folder $1 for Clang's sanitizers. The rest are Meson options.
set_up_with_clang() {
  CC="ccache clang" CXX="ccache clang++" meson setup "$@" -Dbuildtype=plain -Db_lundef=false
}

install_test_tools() {
  install_packages xdotool xvfb
  install_packages abigail-tools dpkg-dev groff-base
  install_packages git dicom3tools imagej locales plastimatch xauth
  install_packages chromium fonts-dejavu-core
  scripts/slurm install
  scripts/install-orthanc
  install_python_tools
}

run_pytest() {
  .venv/bin/python -m pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal "$@"
}
