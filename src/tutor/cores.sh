# shellcheck shell=sh
# How many compilers to run at once, before the tutor is there to ask <gradus/machine.hpp>.

# group_cores FOLDER: a control group's quota in cores, rounded up, or nothing if it has none.
group_cores() {
  quota='' period=''
  if [ -r "$1/cpu.max" ]; then
    read -r quota period <"$1/cpu.max"
  elif [ -r "$1/cpu.cfs_quota_us" ]; then
    read -r quota <"$1/cpu.cfs_quota_us"
    read -r period <"$1/cpu.cfs_period_us"
  fi
  case $quota in [1-9]*) echo $(((quota + period - 1) / period)) ;; esac
}

# available_cores ROOT: those that taskset and a container's quota leave. ROOT holds proc/ and sys/.
available_cores() (
  unset OMP_NUM_THREADS OMP_THREAD_LIMIT # which nproc would obey
  cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
  if [ -r "$1/proc/self/cgroup" ]; then
    while IFS=: read -r _ kind group; do
      group=$group/
      while [ -n "$group" ]; do
        group=${group%/*}
        limit=$(group_cores "$1/sys/fs/cgroup/$kind$group")
        [ "${limit:-$cores}" -ge "$cores" ] || cores=$limit
      done
    done <"$1/proc/self/cgroup"
  fi
  echo "$cores"
)
