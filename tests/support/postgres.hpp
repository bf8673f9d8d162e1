#pragma once

#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>
#include <utility>
#include <vector>

#include "support/scratch_folder.hpp"

namespace thenar::test {

/// A PostgreSQL server of its own, in a scratch folder, that listens only on a socket there. It ends with
/// this object, or with the thread that started it.
class Postgres {
 public:
  enum class Disk { ignored, synced };

  explicit Postgres(Disk disk = Disk::ignored) : disk_(disk) {
    // These would send libpq to another server, whatever the URL's host.
    for (const char* name : {"PGHOSTADDR", "PGSERVICE"}) unsetenv(name);  // NOLINT(concurrency-mt-unsafe)
    hand_over(folder_.path());
    if (!exists(seed())) make_seed();
    copy(seed(), data(), std::filesystem::copy_options::recursive);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_.path())) hand_over(entry);
    start();
  }
  Postgres(const Postgres&) = delete;
  Postgres& operator=(const Postgres&) = delete;
  ~Postgres() { stop(SIGQUIT); }

  /// `login` may have a password after a colon. Further settings can be appended with &.
  std::string url(const std::string& database = "postgres", const std::string& login = "admin") const {
    return "postgresql://" + login + "@/" + database + "?port=5432&host=" + folder_.path().string();
  }
  std::filesystem::path data() const { return folder_ / "data"; }
  pid_t pid() const { return server_; }

  /// What psql prints, without its last line break. Throws if a statement fails.
  std::string sql(const std::string& statements, const std::string& database = "postgres") const {
    return run({"psql", "-XAtq", "-c", statements, url(database)});
  }

  /// Runs one of PostgreSQL's programs to its end, in the scratch folder.
  std::string run(std::vector<std::string> command) const {
    const ScratchFolder streams;
    int ending = -1;
    waitpid(spawn(std::move(command), streams / "out"), &ending, 0);
    std::string said = streams.read("out");
    if (ending != 0) throw std::runtime_error(said);
    if (said.ends_with('\n')) said.pop_back();
    return said;
  }

  void start() {
    server_ = spawn({"postgres", "-D", data(), "-k", folder_.path(), "-p", "5432",
                     "--listen_addresses=", "--dynamic_shared_memory_type=mmap",
                     disk_ == Disk::synced ? "--fsync=on" : "--fsync=off"},
                    folder_ / "log");
    // The last line of this file is the server's state.
    for (std::string state; !state.ends_with("\nready   \n") && !state.ends_with("\nstandby \n");
         state = folder_.read("data/postmaster.pid")) {
      if (waitpid(server_, nullptr, WNOHANG) != 0) {
        server_ = 0;
        throw std::runtime_error("PostgreSQL did not start: " + log());
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }

  /// SIGINT is an orderly stop, and SIGQUIT a crash.
  void stop(int signal = SIGINT) {
    if (server_ == 0) return;
    kill(server_, signal);
    kill(server_, SIGCONT);
    waitpid(std::exchange(server_, 0), nullptr, 0);
  }

  void cut_connections() const {
    sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'thenar'");
  }

  std::string log() const { return folder_.read("log"); }

 private:
  // PostgreSQL refuses to run as root.
  static constexpr uid_t kNobody = 65534;

  static void hand_over(const std::filesystem::path& path) {
    if (geteuid() == 0 && chown(path.c_str(), kNobody, kNobody) != 0)
      throw std::runtime_error("cannot give away " + path.string());
  }

  // What initdb made, kept in the build folder, since copying it is several times quicker.
  static std::filesystem::path seed() {
    const std::filesystem::path programs = THENAR_POSTGRES_PROGRAMS;
    return THENAR_POSTGRES_SEED + std::to_string(file_size(programs / "postgres"));
  }

  void make_seed() const {
    run({"initdb", "-D", folder_ / "new", "--username=admin", "--auth=trust", "--no-sync", "--no-locale",
         "--encoding=UTF8"});
    const std::filesystem::path draft = seed().replace_extension(std::to_string(getpid()));
    copy(folder_ / "new", draft, std::filesystem::copy_options::recursive);
    // Another test may have been quicker.
    std::error_code taken;
    rename(draft, seed(), taken);
    remove_all(draft);
  }

  pid_t spawn(std::vector<std::string> command, const std::filesystem::path& output) const {
    command[0] = THENAR_POSTGRES_PROGRAMS "/" + command[0];
    std::vector<char*> words(command.size() + 1);
    for (std::size_t nth = 0; nth < command.size(); ++nth) words[nth] = command[nth].data();
    const pid_t child = fork();
    if (child < 0) throw std::runtime_error("cannot start " + command[0]);
    if (child > 0) return child;
    const int file = ::open(output.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
    // Or the server would keep this process's sockets and pipes open.
    closefrom(STDERR_FILENO + 1);
    if ((geteuid() != 0 || (setgroups(0, nullptr) == 0 && setgid(kNobody) == 0 && setuid(kNobody) == 0)) &&
        chdir(folder_.path().c_str()) == 0 && prctl(PR_SET_PDEATHSIG, SIGQUIT) == 0)
      execv(words[0], words.data());
    _exit(127);
  }

  ScratchFolder folder_;
  Disk disk_;
  pid_t server_ = 0;
};

}  // namespace thenar::test
