#include <gtest/gtest.h>
#include <unistd.h>

#include <cmath>
#include <fstream>
#include <gradus/machine.hpp>
#include <map>

namespace gradus {
namespace {

// The limits of a machine whose /proc/self/cgroup is `groups`, with these files in /sys/fs/cgroup.
detail::ContainerLimits limits_with(const std::string& groups,
                                    const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = testing::TempDir() + "machine " + std::to_string(getpid());
  const auto write = [](const std::filesystem::path& path, const std::string& text) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  };
  write(root / "proc/self/cgroup", groups);
  for (const auto& [name, text] : files) write(root / "sys/fs/cgroup" / name, text);
  const detail::ContainerLimits limits = detail::container_limits(root);
  std::filesystem::remove_all(root);
  return limits;
}

TEST(Machine, TheTightestGroupOnTheWayDownDecides) {
  const auto limits = limits_with("0::/class/job/step", {{"class/cpu.max", "400000 100000"},
                                                         {"class/job/cpu.max", "75000 50000"},
                                                         {"class/job/step/cpu.max", "max 100000"},
                                                         {"other/cpu.max", "1000 100000"},
                                                         {"class/memory.max", "1048576"},
                                                         {"class/job/memory.max", "max"}});
  EXPECT_EQ(limits.cores, 1.5);
  EXPECT_EQ(limits.bytes, 1048576);
}

TEST(Machine, AContainerOfVersionOneSeesItsOwnGroupAtTheTop) {
  const auto limits = limits_with("5:memory:/docker/1f\n4:cpu,cpuacct:/docker/1f\n0::/",
                                  {{"cpu,cpuacct/cpu.cfs_quota_us", "200000"},
                                   {"cpu,cpuacct/cpu.cfs_period_us", "100000"},
                                   {"memory/memory.limit_in_bytes", "805306368"}});
  EXPECT_EQ(limits.cores, 2);
  EXPECT_EQ(limits.bytes, 805306368);
}

TEST(Machine, WithoutAQuotaThereIsNoLimit) {
  const auto limits =
      limits_with("1:cpu:/", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}});
  EXPECT_TRUE(std::isinf(limits.cores) && std::isinf(limits.bytes));
  EXPECT_TRUE(std::isinf(detail::container_limits("no such folder").cores));
  EXPECT_GT(available_memory(), 0);
}

}  // namespace
}  // namespace gradus
