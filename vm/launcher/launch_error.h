// Why a launch failed. The text is what `java` says, because scripts and people know it; the hint says what to do.
#pragma once

#include <cstdio>
#include <string>

#include "base/result.h"
#include "base/start_failure.h"
#include "base/text.h"

namespace kiln::launcher {

struct LaunchError {
  std::string text;  // for stderr
  std::string hint;
  std::string output;  // what `java` says on stdout
  bool is_start_failure = false;
};

template <typename T = void>
using Launch = Result<T, LaunchError>;

inline constexpr const char* kCannotCreate =
    "Error: Could not create the Java Virtual Machine.\nError: A fatal exception has occurred. Program will exit.";

// An option that the VM refuses.
inline LaunchError bad_option(std::string_view complaint, std::string hint) {
  return {concat(complaint, '\n', kCannotCreate), std::move(hint)};
}

// Options that are well formed, but with which no VM can start.
inline LaunchError cannot_initialize(std::string_view complaint, std::string hint) {
  return {"", std::move(hint), std::string(complaint), true};
}

inline void print_line(FILE* stream, const std::string& text) {
  std::fprintf(stream, "%s\n", text.c_str());
  std::fflush(stream);
}

inline void warn(std::string_view text) { print_line(stderr, concat("kiln: warning: ", text)); }

inline void print_hint(const std::string& hint) {
  if (!hint.empty()) print_line(stderr, "hint: " + hint);
}

// Returns the exit code.
inline int report(const LaunchError& error) {
  if (error.is_start_failure) fail_to_start(error.output, error.hint);
  if (!error.output.empty()) print_line(stdout, error.output);
  if (!error.text.empty()) print_line(stderr, error.text);
  print_hint(error.hint);
  return 1;
}

}  // namespace kiln::launcher
