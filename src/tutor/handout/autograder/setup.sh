#!/bin/sh
# Gradescope runs this once, to make the image. It installs and builds all that marking needs, by
# marking the reference solution, and fails unless that gets full marks.
set -eu
cd "${AUTOGRADER:-/autograder}/source"
umask 022
# shellcheck source=/dev/null
. ./settings # which sets the arguments

# A container sees all the cores of its host, but has the memory for few compilers.
export CMAKE_BUILD_PARALLEL_LEVEL=1
if ! sh course/gradus "$@" --private private --mark solution --out reference.json; then
  [ ! -f reference.json ] || cat reference.json
  echo "The autograder is not ready: the reference solution did not get full marks." >&2
  exit 1
fi
