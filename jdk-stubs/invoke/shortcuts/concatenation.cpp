// The short cut for StringConcatFactory.makeConcatWithConstants. The adapter lives in java.lang, so that it can call
// the library's StringConcatHelper: it measures the pieces, allocates the bytes once, and fills them from the end.
#include <algorithm>

#include "base/text.h"
#include "jdk-stubs/invoke/handle_constants.h"
#include "jdk-stubs/invoke/shortcuts/class_writer.h"
#include "jdk-stubs/invoke/shortcuts/shortcuts.h"
#include "jdk-stubs/support/mirrors.h"

namespace kiln::jdk {
namespace {

using classfile::Tag;

constinit KnownClass kHelper("java/lang/StringConcatHelper");

constexpr std::string_view kString = "Ljava/lang/String;";
constexpr char kArgumentMark = 1;
constexpr char kConstantMark = 2;
constexpr int kMostSlots = 200;
constexpr size_t kLongestConstant = 0xffff;
constexpr int64_t kUtf16Coder = int64_t{1} << 32;

struct Operand {
  std::string prefix;  // the constant text before it
  BasicType type;
  int slot;
};

struct Recipe {
  std::vector<Operand> operands;
  std::string suffix;
  int slots = 0;
};

std::optional<Recipe> parse_recipe(const DynamicSite& site, std::span<Class* const> types) {
  Recipe recipe;
  size_t next_constant = 1;
  for (const char letter : site.text_argument(0).view()) {
    if (letter == kArgumentMark) {
      if (recipe.operands.size() == types.size()) return std::nullopt;
      const BasicType type = types[recipe.operands.size()]->type;
      const bool is_small = type == BasicType::Byte || type == BasicType::Short;
      recipe.operands.push_back({std::exchange(recipe.suffix, {}), is_small ? BasicType::Int : type, recipe.slots});
      recipe.slots += slot_count(type);
    } else if (letter == kConstantMark) {
      if (!site.has_argument(next_constant, Tag::String)) return std::nullopt;
      recipe.suffix += site.text_argument(next_constant++).view();
    } else {
      recipe.suffix += letter;
    }
    if (recipe.suffix.size() > kLongestConstant) return std::nullopt;
  }
  if (recipe.operands.size() != types.size() || next_constant != site.arguments.size()) return std::nullopt;
  return recipe;
}

std::string erased(BasicType type) {
  return type == BasicType::Reference ? "Ljava/lang/Object;" : std::string(1, static_cast<char>(type));
}

// The helpers carry a length in the low half of a long, and above it whether some character is beyond Latin-1.
// `text` is modified UTF-8, where each character has one leading byte, and those from 0xc4 lead beyond Latin-1.
int64_t measure(int64_t length_and_coder, std::string_view text) {
  for (const uint8_t byte : text) {
    if ((byte & 0xc0) != 0x80) ++length_and_coder;
    if (byte >= 0xc4) length_and_coder |= kUtf16Coder;
  }
  return length_and_coder;
}

class Generator {
 public:
  Generator(ClassWriter& writer, Class& helper, Recipe recipe)
      : helper_(helper), recipe_(std::move(recipe)), code_(writer, kAdapterAccess, kAdapterName, descriptor()) {}

  // False if this JDK's helper lacks a method.
  bool generate() {
    const std::vector<Operand>& operands = recipe_.operands;
    const size_t pieces =
        operands.size() + (recipe_.suffix.empty() ? 0 : 1) +
        std::ranges::count_if(operands, [](const Operand& operand) { return !operand.prefix.empty(); });
    if (pieces == 1) {
      convert_one(operands.front());
    } else if (pieces == 2 && operands.front().type == BasicType::Reference &&
               operands.back().type == BasicType::Reference) {
      join_two();
    } else {
      join_many();
    }
    code_.return_value(BasicType::Reference);
    return has_helpers_;
  }

 private:
  std::string descriptor() const {
    std::string text = "(";
    for (const Operand& operand : recipe_.operands) text += erased(operand.type);
    return concat(text, ')', kString);
  }

  void call_helper(std::string_view name, const std::string& descriptor) {
    has_helpers_ &= helper_.declared_method(Symbol::find(name), Symbol::find(descriptor)) != nullptr;
    code_.invoke(Opcode::invokestatic, helper_.name.view(), name, descriptor);
  }

  void push_as_string(const Operand& operand, std::string_view object_helper) {
    const std::string conversion = concat('(', erased(operand.type), ')', kString);
    code_.load(operand.type, operand.slot);
    if (operand.type == BasicType::Reference) {
      call_helper(object_helper, conversion);
    } else {
      code_.invoke(Opcode::invokestatic, "java/lang/String", "valueOf", conversion);
    }
  }

  void convert_one(const Operand& operand) { push_as_string(operand, "newStringOf"); }

  void join_two() {
    for (const Operand& operand : recipe_.operands) {
      if (!operand.prefix.empty()) code_.push_string(operand.prefix);
      code_.load(operand.type, operand.slot);
    }
    if (!recipe_.suffix.empty()) code_.push_string(recipe_.suffix);
    call_helper("simpleConcat", concat("(Ljava/lang/Object;Ljava/lang/Object;)", kString));
  }

  // The helpers know the length of an integer, boolean or char. Everything else becomes a string first.
  void stringify_operands() {
    for (Operand& operand : recipe_.operands) {
      if (operand.type != BasicType::Reference && operand.type != BasicType::Float && operand.type != BasicType::Double)
        continue;
      push_as_string(operand, "stringOf");
      operand.type = BasicType::Reference;
      code_.store(operand.type, operand.slot);
    }
  }

  static std::string piece_type(const Operand& operand) {
    return operand.type == BasicType::Reference ? std::string(kString) : erased(operand.type);
  }

  // Leaves the length and coder of all but the suffix on the stack.
  void measure_pieces() {
    int64_t constants = measure(0, recipe_.suffix) & kUtf16Coder;
    for (const Operand& operand : recipe_.operands) constants = measure(constants, operand.prefix);
    code_.push_long(constants);
    for (const Operand& operand : recipe_.operands) {
      code_.load(operand.type, operand.slot);
      call_helper("mix", concat("(J", piece_type(operand), ")J"));
    }
  }

  void join_many() {
    const int bytes_slot = recipe_.slots;
    stringify_operands();
    measure_pieces();
    code_.emit(Opcode::dup2);
    if (recipe_.suffix.empty()) {
      call_helper("newArray", "(J)[B");
    } else {
      code_.push_string(recipe_.suffix);
      tuck_under_long();
      call_helper("newArrayWithSuffix", concat('(', kString, "J)[B"));
    }
    code_.store(BasicType::Reference, bytes_slot);
    std::for_each(recipe_.operands.rbegin(), recipe_.operands.rend(), [&](const Operand& operand) {
      code_.load(BasicType::Reference, bytes_slot);
      code_.load(operand.type, operand.slot);
      operand.prefix.empty() ? code_.emit(Opcode::aconst_null) : code_.push_string(operand.prefix);
      call_helper("prepend", concat("(J[B", piece_type(operand), kString, ")J"));
    });
    code_.load(BasicType::Reference, bytes_slot);
    tuck_under_long();
    call_helper("newString", concat("([BJ)", kString));
  }

  void tuck_under_long() {
    code_.emit(Opcode::dup_x2);
    code_.emit(Opcode::pop);
  }

  Class& helper_;
  Recipe recipe_;
  MethodWriter code_;
  bool has_helpers_ = true;
};

}  // namespace

Result<Adapter> link_concatenation(Thread& thread, const DynamicSite& site) {
  const MethodTypes types = KILN_TRY(resolve_accessible_types(thread, site.from, site.descriptor));
  if (types.result != library_layout.string_class || types.parameters.empty() || !site.has_argument(0, Tag::String)) {
    return Adapter();
  }
  std::optional<Recipe> recipe = parse_recipe(site, types.parameters);
  if (!recipe || recipe->slots > kMostSlots) return Adapter();

  Class& helper = *KILN_TRY(kHelper.load(thread));
  ClassWriter writer("java/lang/String$$Concat");
  if (!Generator(writer, helper, std::move(*recipe)).generate()) return Adapter();
  return define_adapter(thread, site, helper, writer);
}

}  // namespace kiln::jdk
