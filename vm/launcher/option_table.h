// Every option but the -XX flags, in one table. The parser, the suggestions, the help text and the docs derive from it.
#pragma once

#include <span>
#include <string_view>

#include "launcher/command_line.h"

namespace kiln::launcher {

// One use of an option.
struct Given {
  CommandLine& line;
  std::string_view name;  // the spelling that was used
  std::string_view value;
};

struct Option {
  enum class Form {
    Alone,     // -version
    Attached,  // -Xmx64m; the value may be empty
    Separate,  // -cp path; after a name with two dashes, also --class-path=path
  };

  enum class Kind {
    Task,      // chooses what to do, so only the command line itself may hold it
    Launcher,  // also allowed in JDK_JAVA_OPTIONS
    Vm,        // also allowed in JAVA_TOOL_OPTIONS and _JAVA_OPTIONS; the program can see it among the VM's arguments
  };

  std::string_view names;  // separated by spaces
  Form form;
  std::string_view placeholder;  // of the value; for a separate one, what `java` says that it requires
  Kind kind;
  Launch<> (*apply)(const Given&);
  std::string_view meaning;
};

std::span<const Option> all_options();

}  // namespace kiln::launcher
