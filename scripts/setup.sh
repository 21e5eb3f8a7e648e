# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing and brings build/ up to date.
# Nothing here reads stdin or writes to stdout, which belong to the program.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build
log=$build/build.log
python_tools=$build/python-tools
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

note() { printf 'note: %s\n' "$*" >&2; }

# Exits as the program does when it cannot run.
give_up() {
  printf 'error: %s\n' "$*" >&2
  exit 3
}

# The log holds the output of the latest step.
logged() { "$@" </dev/null >"$log" 2>&1; }

give_up_with_log() {
  # Steps that went well, and the command line of one that did not, would bury the error.
  awk '/^FAILED:/ { print; getline; next } !/^\[ *[0-9]+[%\/]/' "$log" | tail -n 60 >&2
  give_up "$*; the whole output is in $log"
}

# Turns the output of ninja or make into one line, which a terminal sees count up.
show_progress() {
  local line percent started=""
  while IFS= read -r line; do
    [[ $line =~ ^\[\ *([0-9]+)(%|/([0-9]+))\]\ (Building|Linking) ]] || continue
    percent=$((100 * BASH_REMATCH[1] / ${BASH_REMATCH[3]:-100}))
    if [[ -t 2 ]]; then
      printf '\rnote: compiling, %d%%' "$percent" >&2
    elif [[ -z $started ]]; then
      note "compiling; the first time takes a few minutes"
    fi
    started=yes
  done
  [[ -z $started || ! -t 2 ]] || printf '\r\033[K' >&2
}

# expect WHAT EXPECTED ACTUAL
expect() {
  if [[ $3 != "$2" ]]; then
    printf 'FAILED: %s\n  expected: %s\n  got:      %s\n' "$1" "$2" "$3" >&2
    exit 1
  fi
  echo "ok: $1"
}

have() { command -v "$1" >/dev/null; }

# Whether apt is within reach. sudo may ask for a password only where someone can type it.
can_install() {
  have apt-get || return 1
  ((EUID == 0)) && return
  have sudo || return 1
  sudo -n true 2>/dev/null || { [[ -t 2 ]] && id -Gn | grep -qwE 'sudo|admin|wheel'; }
}

install_packages() {
  (($# > 0)) || return 0
  can_install || give_up "these Debian packages, or their equivalents, are missing: $*
Installing them here needs apt and root. Have an administrator install them, or use conda:
  conda env create -f $(printf %q "$root/environment.yml") && conda activate euler"
  note "installing with apt: $*"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  mkdir -p "$build"
  # One unreachable source need not matter: the installation decides.
  logged "${apt[@]}" update || note "apt could not refresh every package list"
  logged "${apt[@]}" install -y --no-install-recommends "$@" ||
    give_up_with_log "apt could not install: $*"
}

# Takes pairs such as ninja:ninja-build, and installs the package of each missing command.
install_commands() {
  local pair missing=()
  for pair in "$@"; do
    have "${pair%:*}" || missing+=("${pair##*:}")
  done
  install_packages "${missing[@]}"
}

install_build_tools() {
  local tools=(cmake:cmake)
  [[ -n ${CXX:-} ]] || tools+=(c++:g++)
  have make || tools+=(ninja:ninja-build)
  # MPI is optional, and an active conda environment or module is not to be mixed with apt's.
  if [[ -z ${CONDA_PREFIX:-}${LOADEDMODULES:-} ]] && ! have mpicxx && can_install; then
    tools+=(mpicxx:libopenmpi-dev mpirun:openmpi-bin)
  fi
  install_commands "${tools[@]}"
}

# pip_install PIP_ARGUMENT..., into an environment of our own.
pip_install() {
  install_commands python3:python3
  python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
  [[ -f $(python_headers python3)/Python.h ]] || install_packages python3-dev
  note "installing Python's tools with pip, into $python_tools"
  mkdir -p "$build"
  logged python3 -m venv "$python_tools" && logged "$python_tools/bin/pip" install --retries 1 "$@"
}

# What a search of an expression needs. These are compiled, or importing sympy would take seconds.
install_search_packages() {
  pip_install --constraint "$root/.ci/requirements.txt" nanobind sympy tqdm
}

# The Python tests' packages and the linters, which Debian 12 lacks or has too old.
install_python_tools() {
  local wanted=$root/.ci/requirements.txt
  ! cmp -s "$wanted" "$python_tools/requirements.txt" || return 0
  install_search_packages &&
    logged "$python_tools/bin/pip" install --no-compile --retries 1 --requirement "$wanted" &&
    cp "$wanted" "$python_tools/requirements.txt"
}

# python_after INSTALLER MODULES WHAT_TO_SAY_IF_IT_FAILS: prints the interpreter to build for.
python_after() {
  "$1" && echo "$python_tools/bin/python" && return
  # A cluster's node may have the packages, and no network.
  python3 -c "import $2" 2>/dev/null || give_up_with_log "$3"
  note "pip failed, so the packages of $(command -v python3) are used"
  command -v python3
}

python_headers() { "$1" -c 'import sysconfig; print(sysconfig.get_path("include"))'; }

is_configured() { [[ -f $build/build.ninja || -f $build/Makefile ]]; }

# CMake decides which libraries are missing, so one from conda or a module counts as present.
configure() {
  local command=(cmake -S "$root" -B "$build" "$@") missing=()
  install_build_tools
  if [[ ! -f $build/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && have ninja; then
    command+=(-G Ninja)
  fi
  rm -f "$build/missing-packages.txt"
  if ! logged "${command[@]}"; then
    [[ ! -f $build/missing-packages.txt ]] || read -ra missing <"$build/missing-packages.txt"
    install_packages "${missing[@]}"
    # Either this succeeds now, or it shows what else is wrong.
    logged "${command[@]}" || give_up_with_log "CMake could not configure the build"
  fi
}

# For the rest of this subshell. Several MPI ranks or terminals may want to build at once.
lock_build() {
  exec </dev/null
  mkdir -p "$build" || give_up "cannot create $build"
  exec 9<"$build"
  flock 9 || note "cannot lock $build; do not start a second build beside this one"
}

# build_target TARGET [CMAKE_OPTION...]. Silent when nothing is stale.
build_target() (
  local target=$1
  shift
  lock_build
  if (($# > 0)) || ! is_configured; then configure "$@"; fi
  cmake --build "$build" --target "$target" --parallel "$jobs" 2>&1 9<&- | tee "$log" | show_progress ||
    give_up_with_log "the build failed"
)

has_python_package() { [[ -f $build/lib/euler/interpreter ]]; }

build_python_package() {
  (
    lock_build
    has_python_package && exit
    python=$(python_after install_search_packages "nanobind, sympy, tqdm" \
      "pip could not install what a search of an expression needs")
    configure -DEULER_PYTHON=ON "-DPython_EXECUTABLE=$python"
  )
  build_target euler_python
}
