# shellcheck shell=sh
# Shared by the scripts in this folder, which run in the root of the checkout.
. src/tutor/packages.sh
. src/tutor/cores.sh

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(available_cores /)}
started=$(date +%s)

step() { printf '\n== %s (at %s s)\n' "$1" $(($(date +%s) - started)); }

# build_and_test FOLDER CMAKE_OPTION...: a build in which warnings are errors, and its tests.
build_and_test() {
  folder=$1
  shift
  cmake -S . -B "$folder" -G Ninja -DGRADUS_WERROR=ON "$@"
  cmake --build "$folder" --parallel "$jobs"
  if ctest --test-dir "$folder" --parallel "$jobs" --output-on-failure --no-tests=error \
    >"$folder/test.log" 2>&1; then
    grep 'tests passed' "$folder/test.log"
  else
    grep -Ev '^ *Start +[0-9]+:| Passed +[0-9.]+ sec$' "$folder/test.log"
    return 1
  fi
}
