#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/scratch_folder.hpp"

namespace thenar::test {

struct ProgramRun {
  int status = -1;  ///< 128 plus the signal, if one ended the program.
  std::string output;
  std::string errors;

  /// Throws unless the output is one JSON value.
  nlohmann::json json() const { return nlohmann::json::parse(output); }
};

/// Starts `thenar` with these arguments, which no shell sees. It writes to "out" and "err" in `streams`.
inline pid_t start_program(std::vector<std::string> arguments, const ScratchFolder& streams) {
  arguments.insert(arguments.begin(), THENAR_PROGRAM);
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t nth = 0; nth < arguments.size(); ++nth) pointers[nth] = arguments[nth].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, streams.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, streams.write("err", "").c_str(), O_WRONLY, 0);
  pid_t child = 0;
  const int failure = posix_spawn(&child, THENAR_PROGRAM, &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::runtime_error("cannot run the program");
  return child;
}

inline ProgramRun await_program(pid_t child, const ScratchFolder& streams) {
  int ending = 0;
  if (waitpid(child, &ending, 0) != child) throw std::runtime_error("cannot wait for the program");
  return {WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending), streams.read("out"),
          streams.read("err")};
}

inline ProgramRun run_program(std::vector<std::string> arguments) {
  const ScratchFolder streams;
  return await_program(start_program(std::move(arguments), streams), streams);
}

}  // namespace thenar::test
