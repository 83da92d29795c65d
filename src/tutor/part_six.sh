# shellcheck shell=sh disable=SC2154 # ./gradus sets $root and $build
# What only Part VI needs. If it cannot be had, those chapters are skipped, and the rest goes on.

have_vulkan_driver() {
  for driver in /usr/share/vulkan/icd.d/* /etc/vulkan/icd.d/* /usr/local/*/vulkan/icd.d/* \
    /opt/homebrew/*/vulkan/icd.d/*; do
    [ ! -e "$driver" ] || return 0
  done
  return 1
}

was_missing() { grep -qx "$1" "$build/missing.txt" 2>/dev/null; }

# offer_part_six ARGUMENT...: installs what this command would like, and asks only once for each.
offer_part_six() {
  case "$* " in
    *' --help '* | *' -h '*) wanted= ;;
    'test ' | 'test --'* | 'verify ' | 'verify --'* | 'book '* | 'start '*) wanted='gpu ranks' ;;
    *' --device gpu '* | *' --device=gpu '* | *' 2'[45]' '* | *' 2'[45]-* | *' gpu-'* | *..2[45]' '*)
      wanted=gpu
      ;;
    *' --ranks'* | *' 26 '* | *' 26-'* | *' data-parallel '*) wanted=ranks ;;
    *..26' '*) wanted='gpu ranks' ;;
    *) wanted= ;;
  esac
  case "$* " in *' --empty '*) wanted= ;; esac

  for what in $wanted; do
    things=
    if [ "$what" = gpu ] && [ -d "$root/chapters/24-gpu-kernels" ]; then
      { have glslangValidator && ! was_missing Vulkan; } || things="Vulkan glslang"
      have_vulkan_driver || things="$things lavapipe"
    elif [ "$what" = ranks ] && [ -d "$root/chapters/26-data-parallel" ]; then
      have mpicxx || things=MPI
      [ "$(uname)" != Linux ] || have bwrap || things="$things bubblewrap"
    fi
    if [ -z "$things" ] || [ -e "$build/asked-for-$what" ]; then continue; fi
    # shellcheck disable=SC2086 # a list of plain words
    install_packages "$build/install.log" $things || : >"$build/asked-for-$what"
  done

  # If they have come since the build was configured, it is configured again.
  if { was_missing Vulkan && have glslangValidator; } || { was_missing MPI && have mpicxx; }; then
    [ -z "$wanted" ] || rm -f "$build/course.json"
  fi
}
