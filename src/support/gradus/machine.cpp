#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <gradus/machine.hpp>
#include <limits>
#include <string>

namespace gradus {
namespace {

constexpr double no_limit = std::numeric_limits<double>::infinity();

// The next number in a group's file. "max", -1 and a missing file all mean that there is no limit.
double next_limit(std::istream& file) {
  double number = 0;
  return file >> number && number > 0 ? number : no_limit;
}

// A group may run for `quota` microseconds in each `period`.
double cores_in(std::istream& quota, std::istream& period) {
  const double time = next_limit(quota);
  return time == no_limit ? no_limit : time / next_limit(period);
}

void apply_group(const std::filesystem::path& group, detail::ContainerLimits& limits) {
  std::ifstream both(group / "cpu.max"), bytes(group / "memory.max");  // version 2
  std::ifstream quota(group / "cpu.cfs_quota_us"), period(group / "cpu.cfs_period_us");
  std::ifstream old_bytes(group / "memory.limit_in_bytes");
  limits.cores = std::min({limits.cores, cores_in(both, both), cores_in(quota, period)});
  limits.bytes = std::min({limits.bytes, next_limit(bytes), next_limit(old_bytes)});
}

}  // namespace

detail::ContainerLimits detail::container_limits(const std::filesystem::path& root) {
  ContainerLimits limits{no_limit, no_limit};
  // Each line is like "4:cpu,cpuacct:/jobs/mine", or "0::/jobs/mine" in version 2.
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string id, kind, path;
       getline(lines, id, ':') && getline(lines, kind, ':') && getline(lines, path);) {
    // A group is also held to the limits of those above it.
    std::filesystem::path group = root / "sys/fs/cgroup" / kind;
    apply_group(group, limits);
    for (const auto& part : std::filesystem::path(path).relative_path()) {
      apply_group(group /= part, limits);
    }
  }
  return limits;
}

int available_cores() {
  double cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
  cpu_set_t allowed;  // under taskset or a cluster's scheduler, fewer than the machine has
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  cores = std::min(cores, std::ceil(detail::container_limits().cores));
  return std::max(1, static_cast<int>(cores));
}

std::int64_t available_memory() {
  const double installed = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  return static_cast<std::int64_t>(std::min(installed, detail::container_limits().bytes));
}

}  // namespace gradus
