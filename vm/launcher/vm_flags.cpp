#include "launcher/vm_flags.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <limits>
#include <vector>

#include "base/split.h"

namespace kiln::launcher {
namespace {

constexpr FlagDescription kFlags[] = {
#define KILN_DESCRIBE_FLAG(Type, name, initial, meaning) {#name, &Flags::name, meaning},
    KILN_FLAGS(KILN_DESCRIBE_FLAG)
#undef KILN_DESCRIBE_FLAG
};

// In the order of FlagDescription::member's alternatives. The type names are HotSpot's.
constexpr struct {
  const char* name;
  const char* placeholder;
} kTypes[] = {
    {"bool", ""}, {"intx", "<number>"}, {"size_t", "<size>"}, {"double", "<factor>"}, {"ccstrlist", "<text>"}};

constexpr ByteCount kLeastHeap = 2 * kMB;
constexpr ByteCount kLeastStack = 136 * kKB;
constexpr ByteCount kLeastCodeCache = 64 * kKB;

// Each of these reads the text after '=' into a flag, and tells whether it was well formed.
bool read_value(std::string_view /*text*/, bool& /*value*/) { return false; }

bool read_value(std::string_view text, ByteCount& value) {
  const std::optional<ByteCount> size = parse_size(text);
  value = size.value_or(value);
  return size.has_value();
}

bool read_value(std::string_view text, int64_t& value) {
  const std::optional<ByteCount> size = parse_size(text);
  if (!size || *size > std::numeric_limits<int32_t>::max()) return false;
  value = static_cast<int64_t>(*size);
  return true;
}

bool read_value(std::string_view text, double& value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, std::chars_format::fixed);
  return error == std::errc() && end == text.end() && std::isdigit(static_cast<unsigned char>(text[0])) != 0;
}

bool read_value(std::string_view text, StringList& value) {
  value.emplace_back(text);
  return true;
}

std::string show(bool value) { return value ? "true" : "false"; }
std::string show(double value) { return format("%f", value); }
std::string show(const StringList& values) { return join(values, " "); }
std::string show(std::integral auto value) { return std::to_string(value); }

}  // namespace

std::string FlagDescription::spelling() const {
  if (std::holds_alternative<bool Flags::*>(member)) return concat("-XX:+", name);
  return concat("-XX:", name, '=', kTypes[member.index()].placeholder);
}

std::string FlagDescription::value_in(const Flags& values) const {
  return std::visit([&](auto field) { return show(values.*field); }, member);
}

std::span<const FlagDescription> all_flags() { return kFlags; }

const FlagDescription* find_flag(std::string_view name) {
  const FlagDescription* found = std::ranges::find(kFlags, name, &FlagDescription::name);
  return found == std::end(kFlags) ? nullptr : found;
}

std::string_view flag_name_in(std::string_view setting) {
  if (setting.starts_with('+') || setting.starts_with('-')) setting.remove_prefix(1);
  return setting.substr(0, setting.find('='));
}

Launch<> set_flag(const FlagDescription& flag, std::string_view setting) {
  const bool has_sign = !setting.starts_with(flag.name);
  const std::string_view unsigned_setting = setting.substr(has_sign ? 1 : 0);
  const auto* is_switch = std::get_if<bool Flags::*>(&flag.member);
  const auto refuse = [&](std::string_view complaint) {
    std::string hint = concat("write ", flag.spelling());
    if (is_switch != nullptr) hint += concat(" or -XX:-", flag.name);
    if (std::holds_alternative<ByteCount Flags::*>(flag.member)) hint += concat("; ", kSizeHint);
    return bad_option(concat(complaint, " VM option '", unsigned_setting, "'"), hint);
  };

  if (is_switch != nullptr && !has_sign) return refuse("Missing +/- setting for");
  if (is_switch == nullptr && has_sign) return refuse("Unexpected +/- setting in");
  if (unsigned_setting == flag.name) {
    if (is_switch == nullptr) return refuse("Improperly specified");
    flags.** is_switch = setting.starts_with('+');
    return {};
  }
  const std::string_view text = unsigned_setting.substr(flag.name.size() + 1);
  if (std::visit([&](auto field) { return read_value(text, flags.*field); }, flag.member)) return {};
  return refuse("Improperly specified");
}

std::optional<ByteCount> parse_size(std::string_view text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  ByteCount size = 0;
  const auto [end, error] = std::from_chars(text.begin() + (is_hex ? 2 : 0), text.end(), size, is_hex ? 16 : 10);
  if (error != std::errc()) return std::nullopt;
  if (end == text.end()) return size;
  const size_t suffix = std::string_view("kKmMgGtT").find(*end);
  if (suffix == std::string_view::npos || end + 1 != text.end()) return std::nullopt;
  if (__builtin_mul_overflow(size, ByteCount{kKB} << (suffix / 2 * 10), &size)) return std::nullopt;
  return size;
}

Launch<> check_flags() {
  if (flags.MaxHeapSize != 0 && flags.MaxHeapSize < kLeastHeap) {
    return cannot_initialize("Too small maximum heap",
                             concat("the heap needs 2m, and was given ", flags.MaxHeapSize, " bytes; ", kSizeHint));
  }
  if (flags.MaxHeapSize != 0 && flags.InitialHeapSize > flags.MaxHeapSize) {
    return cannot_initialize("Initial heap size set to a larger value than the maximum heap size",
                             "-Xms must not exceed -Xmx");
  }
  if (flags.JavaStackSize < kLeastStack) {
    return LaunchError{kCannotCreate, kSizeHint,
                       "\nThe Java thread stack size specified is too small. Specify at least 136k"};
  }
  if (flags.ReservedCodeCacheSize < kLeastCodeCache) {
    return bad_option(concat("Invalid ReservedCodeCacheSize: ", flags.ReservedCodeCacheSize / kKB, "K"),
                      "the code cache needs at least 64k");
  }
  if (flags.TieredStopAtLevel > 4) {
    return bad_option(concat("Improperly specified VM option 'TieredStopAtLevel=", flags.TieredStopAtLevel, "'"),
                      "the levels are 0 (interpreted), 1 (quick), 3 (profiled) and 4 (optimised)");
  }
  return {};
}

std::string describe_flags(const Flags& given) {
  std::vector<FlagDescription> sorted(std::begin(kFlags), std::end(kFlags));
  std::ranges::sort(sorted, {}, &FlagDescription::name);
  const Flags defaults;
  std::string text = "[Global flags]";
  for (const FlagDescription& flag : sorted) {
    const std::string value = flag.value_in(flags);
    const char* origin = value == flag.value_in(defaults) ? "default" : "command line";
    if (value != flag.value_in(given)) origin = "ergonomic";
    text += format("\n%9s %-40s = %-30s %20s {%s}", kTypes[flag.member.index()].name, std::string(flag.name).c_str(),
                   value.c_str(), "{product}", origin);
  }
  return text;
}

}  // namespace kiln::launcher
