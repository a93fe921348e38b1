// The flags of base/flags.h, reached by name: reading -XX: options into them, and printing them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "base/flags.h"
#include "launcher/launch_error.h"

namespace kiln::launcher {

struct FlagDescription {
  std::string spelling() const;  // -XX:+Inline, -XX:MaxInlineSize=<number>
  std::string value_in(const Flags& values) const;

  std::string_view name;
  std::variant<bool Flags::*, int64_t Flags::*, ByteCount Flags::*, double Flags::*, StringList Flags::*> member;
  std::string_view meaning;
};

std::span<const FlagDescription> all_flags();
const FlagDescription* find_flag(std::string_view name);

// A setting is what follows "-XX:": +Name, -Name or Name=value.
std::string_view flag_name_in(std::string_view setting);
Launch<> set_flag(const FlagDescription& flag, std::string_view setting);

// A decimal or 0x integer, with an optional k, m, g or t in either case.
std::optional<ByteCount> parse_size(std::string_view text);
inline constexpr const char* kSizeHint = "a size is a whole number of bytes, or has one suffix of k, m, g or t: 64m";

// Refuses values with which the VM cannot run.
Launch<> check_flags();

// -XX:+PrintFlagsFinal. `given` holds the values as the options left them; the VM has chosen any that differ now.
std::string describe_flags(const Flags& given);

}  // namespace kiln::launcher
