# shellcheck shell=sh
# Installing system packages through apt, dnf or Homebrew. Sourced by ./gradus and by .ci/.

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }
on_terminal() { [ -t 0 ] && [ -t 2 ]; }

# With nobody to ask, the answer is yes.
agreed() {
  on_terminal || return 0
  printf '%s [Y/n] ' "$1" >&2
  read -r answer || return 1
  case $answer in '' | [Yy]*) return 0 ;; *) return 1 ;; esac
}

# package_name MANAGER THING
package_name() {
  case $1:$2 in
    apt-get:compiler) echo g++ ;;
    dnf:compiler) echo gcc-c++ ;;
    brew:compiler) echo gcc ;;
    apt-get:ninja | dnf:ninja) echo ninja-build ;;
    apt-get:python) echo python3-venv ;;
    apt-get:python3.*) echo "$2-venv" ;;
    dnf:python) echo python3 ;;
    apt-get:fmt) echo libfmt-dev ;;
    dnf:fmt) echo fmt-devel ;;
    apt-get:GTest) echo libgtest-dev ;;
    dnf:GTest) echo gtest-devel ;;
    brew:GTest) echo googletest ;;
    apt-get:CLI11) echo libcli11-dev ;;
    dnf:CLI11) echo cli11-devel ;;
    brew:CLI11) echo cli11 ;;
    apt-get:nlohmann_json) echo nlohmann-json3-dev ;;
    dnf:nlohmann_json) echo json-devel ;;
    brew:nlohmann_json) echo nlohmann-json ;;
    apt-get:yaml-cpp) echo libyaml-cpp-dev ;;
    dnf:yaml-cpp) echo yaml-cpp-devel ;;
    apt-get:ZLIB) echo zlib1g-dev ;;
    dnf:ZLIB) echo zlib-devel ;;
    brew:ZLIB) echo zlib ;;
    apt-get:utf8proc) echo libutf8proc-dev ;;
    dnf:utf8proc) echo utf8proc-devel ;;
    apt-get:libcsv) echo libcsv-dev ;;
    dnf:libcsv) echo libcsv-devel ;;
    apt-get:libzip) echo libzip-dev ;;
    dnf:libzip) echo libzip-devel ;;
    apt-get:LibArchive) echo libarchive-dev ;;
    dnf:LibArchive) echo libarchive-devel ;;
    brew:LibArchive) echo libarchive ;;
    apt-get:Vulkan) echo libvulkan-dev ;;
    dnf:Vulkan) echo vulkan-loader-devel ;;
    brew:Vulkan) echo vulkan-loader ;;
    apt-get:glslang) echo glslang-tools ;;
    apt-get:lavapipe | dnf:lavapipe) echo mesa-vulkan-drivers ;;
    brew:lavapipe) echo molten-vk ;;
    apt-get:MPI) echo libmpich-dev ;;
    dnf:MPI) echo mpich-devel ;;
    brew:MPI) echo mpich ;;
    *) echo "$2" ;;
  esac
}

# package_names MANAGER THING...: on one line.
package_names() {
  for_manager=$1
  shift
  for thing; do package_name "$for_manager" "$thing"; done | paste -s -d ' ' -
}

# Prints the name of a Python that is 3.11 or newer, if there is one. One that has venv comes first.
new_python() {
  for modules in ensurepip sys; do
    for minor in '' $(seq 20 -1 11); do
      python=python3${minor:+.$minor}
      "$python" -c "import sys, $modules; sys.exit(sys.version_info < (3, 11))" 2>/dev/null &&
        echo "$python" && return
    done
  done
  return 0
}

# Prints nothing if there is none.
package_manager() {
  for candidate in apt-get dnf brew; do
    if have "$candidate"; then
      echo "$candidate"
      return
    fi
  done
}

# sudo may ask for a password only where somebody can type one.
can_sudo() {
  have sudo || return 1
  if on_terminal; then sudo -v; else sudo -n true 2>/dev/null; fi
}

# install_packages LOG THING...: on failure, says why and what to run by hand.
install_packages() {
  install_log=$1
  shift
  say "Missing: $*"
  manager=$(package_manager)
  if [ -z "$manager" ]; then
    say "There is no apt, dnf or Homebrew here to install with."
    return 1
  fi
  for thing; do
    shift
    set -- "$@" "$(package_name "$manager" "$thing")"
  done

  sudo=
  if [ "$manager" != brew ] && [ "$(id -u)" != 0 ]; then sudo=sudo; fi
  by_hand="${sudo:+sudo }$manager install $*"
  if ! agreed "Run '$by_hand'?"; then
    say "Nothing was installed."
    return 1
  fi
  if [ -n "$sudo" ] && ! can_sudo; then
    say "You have no rights to install packages. An administrator can run: $by_hand"
    return 1
  fi

  say "Installing $* (this can take a few minutes)"
  case $manager in
    apt-get)
      # One broken source fails the update, and yet the install may well succeed.
      $sudo apt-get update || true
      $sudo env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=120 install -y --no-install-recommends "$@"
      ;;
    dnf) $sudo dnf install -y "$@" ;;
    brew) brew install "$@" ;;
  esac >"$install_log" 2>&1 </dev/null && return 0

  tail -n 3 "$install_log" >&2
  say "'$by_hand' failed. The whole log is $install_log"
  return 1
}

# need_packages DEBIAN_PACKAGE...: elsewhere, the programs are taken to be installed.
need_packages() {
  have dpkg-query || return 0
  for package; do
    shift
    status=$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) || true
    [ "$status" = installed ] || set -- "$@" "$package"
  done
  mkdir -p build
  [ $# = 0 ] || install_packages build/install.log "$@"
}
