#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <demo/resuming.hpp>
#include <demo/starting_ranks.hpp>
#include <fstream>
#include <gradus/machine.hpp>
#include <gradus/mpi_ranks.hpp>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system declares it

namespace gradus::demo {
namespace {

using Words = std::vector<std::string>;

int wanted_ranks(const Arguments& given) {
  return static_cast<int>(given.integer("--ranks", 2, 1, 4096));
}

// mpiexec listens on every address that it can see, so it gets a network with none but loopback.
Words without_a_network(const Words& command) {
  Words words = {"bwrap", "--unshare-net", "--dev-bind", "/", "/", "--die-with-parent"};
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

// Returns whether it ended well. It is in a process group of its own, so Ctrl-C reaches only us.
bool run_apart(Words words, FunctionRef<void()> meanwhile) {
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawnattr_t apart;
  posix_spawnattr_init(&apart);
  posix_spawnattr_setflags(&apart, POSIX_SPAWN_SETPGROUP);
  posix_spawn_file_actions_t no_input;
  posix_spawn_file_actions_init(&no_input);
  posix_spawn_file_actions_addopen(&no_input, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &no_input, &apart, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&no_input);
  posix_spawnattr_destroy(&apart);
  int status = 1;
  while (error == 0 && waitpid(child, &status, WNOHANG) == 0) {
    meanwhile();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return status == 0;
}

void set_up_ranks(int count, const std::string& stop_file) {
  setenv("GRADUS_STOP_FILE", stop_file.c_str(), 1);
  setenv("GRADUS_NUM_THREADS", std::to_string(std::max(1, available_cores() / count)).c_str(), 0);
  // Open MPI 4 and 5 must be asked for what MPICH does anyway: to run as root, with more ranks
  // than cores, and on any core.
  for (const auto& [name, value] : {std::pair{"OMPI_ALLOW_RUN_AS_ROOT", "1"},
                                    {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
                                    {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
                                    {"OMPI_MCA_hwloc_base_binding_policy", "none"},
                                    {"PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"},
                                    {"PRTE_MCA_hwloc_default_binding_policy", "none"}}) {
    setenv(name, value, 0);
  }
}

}  // namespace

int ranks_started() {
  for (const char* name : {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"}) {
    if (const char* count = std::getenv(name)) return std::max(1, std::atoi(count));
  }
  return std::getenv("PMIX_RANK") != nullptr ? 1 : 0;
}

bool start_ranks(const std::string& command, const Usage& usage, const Arguments& given) {
  const int count = wanted_ranks(given);
  if (count > 64) throw ValueError("--ranks starts at most 64 on one machine, not {}", count);
  if (!run_apart(without_a_network({"true"}), [] {})) {
    throw Error(
        "--ranks needs Linux and bubblewrap (bwrap), to keep the ranks off the network. Without "
        "them, start the ranks yourself, and know that mpiexec listens on every address:\n"
        "  mpiexec -n {} PROGRAM {} --ranks {} ...",
        count, command, count);
  }
  Words words = {"mpiexec", "-n", std::to_string(count),
                 std::filesystem::read_symlink("/proc/self/exe"), command};
  for (const Parameter& parameter : usage.parameters) {
    const std::string option = parameter.form.substr(0, parameter.form.find(' '));
    if (!given.has(option)) continue;
    words.push_back(option == parameter.form ? option : option + "=" + given.text(option));
  }

  std::string folder = std::filesystem::temp_directory_path() / "gradus-ranks-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw FileError("cannot make the folder {}", folder);
  set_up_ranks(count, folder + "/stop");
  watch_for_interruptions();
  std::fflush(stdout);
  const bool ended_well = run_apart(without_a_network(words), [&] {
    if (interrupted != 0) std::ofstream(folder + "/stop").close();
  });
  std::filesystem::remove_all(folder);
  return ended_well;
}

bool is_asked_to_stop() {
  const char* file = std::getenv("GRADUS_STOP_FILE");
  return interrupted != 0 || (file != nullptr && access(file, F_OK) == 0);
}

void be_a_rank(const Arguments& given, FunctionRef<void(Ranks&)> program) {
  MpiRanks ranks;
  const int errors = dup(STDERR_FILENO);
  if (ranks.rank() != 0) {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
  }
  try {
    if (ranks.count() != wanted_ranks(given)) {
      throw ValueError(
          "--ranks is {}, but this process is one of {}. Give mpiexec the same number, and use the "
          "mpiexec of the MPI that the program was built with",
          wanted_ranks(given), ranks.count());
    }
    program(ranks);
  } catch (const std::exception& error) {
    if (ranks.rank() == 0) throw;
    // Most errors are on every rank. If this one is, rank 0 says it, and we are stopped meanwhile.
    std::this_thread::sleep_for(std::chrono::seconds(2));
    dup2(errors, STDERR_FILENO);
    throw Error("on rank {}: {}", ranks.rank(), error.what());
  }
}

}  // namespace gradus::demo
