#!/bin/sh
# Makes a bare Debian or Ubuntu ready for a learner or a teacher, and builds the tutor.
set -eu
cd "$(dirname -- "$0")/.."
. src/tutor/packages.sh

need_packages g++ cmake ninja-build ccache gdb git python3-venv bubblewrap libfmt-dev libgtest-dev \
  libcli11-dev nlohmann-json3-dev libyaml-cpp-dev zlib1g-dev libutf8proc-dev libcsv-dev \
  libzip-dev libarchive-dev libvulkan-dev glslang-tools mesa-vulkan-drivers libmpich-dev
sh gradus >/dev/null
