#include "classfile/format/code_attribute.h"

#include <set>
#include <tuple>

#include "classfile/basic_type.h"
#include "classfile/format/attributes.h"
#include "classfile/version.h"

namespace kiln::classfile {
namespace {

constexpr size_t kMaxCodeLength = 65535;

// A table that may be spread over several attributes, though it seldom is.
template <typename Entry>
class Parts {
 public:
  void add(std::span<const Entry> part) {
    if (first_.empty()) {
      first_ = part;
    } else {
      others_.insert(others_.end(), part.begin(), part.end());
    }
  }

  std::span<const Entry> join(Arena& arena) {
    if (others_.empty()) return first_;
    others_.insert(others_.begin(), first_.begin(), first_.end());
    return arena.copy(others_);
  }

 private:
  std::span<const Entry> first_;
  std::vector<Entry> others_;
};

Handler read_handler(ClassReader& reader, const Code& code) {
  const Handler handler{reader.u2(), reader.u2(), reader.u2(), reader.optional_entry(Tag::Class, "catch type")};
  reader.require(handler.start < handler.end && handler.end <= code.bytecode.size(), "Illegal exception table range");
  reader.require(handler.target < code.bytecode.size(), "Illegal exception table handler");
  return handler;
}

LineNumber read_line(ClassReader& reader, const Code& code) {
  const LineNumber line{reader.u2(), reader.u2()};
  if (reader.strict()) reader.require(line.start < code.bytecode.size(), "Invalid pc in LineNumberTable");
  return line;
}

// In a LocalVariableTypeTable, the descriptor is a generic signature.
LocalVariable read_variable(ClassReader& reader, const Code& code, bool generic) {
  LocalVariable variable{reader.u2(), reader.u2()};
  variable.name = reader.utf8("name of a local variable");
  variable.descriptor = reader.utf8("type of a local variable");
  variable.slot = reader.u2();
  if (!reader.strict()) return variable;
  const Bci size = static_cast<Bci>(code.bytecode.size());
  reader.require(variable.start < size && variable.start + variable.length <= size, "Invalid range of local variable ",
                 variable.name);
  int slots = 1;
  if (generic) {
    reader.require(reader.spelling().is_field_name(variable.name.view()), "Illegal field name \"", variable.name, '"');
  } else {
    reader.check_field_spelling({variable.name, variable.descriptor});
    slots = slot_count(basic_type_of(*variable.descriptor.c_str()));
  }
  reader.require(variable.slot + slots <= code.max_locals, "Invalid index of local variable ", variable.name);
  return variable;
}

// No variable is listed twice, and one that has a generic signature has a descriptor too.
void check_variables(ClassReader& reader, std::span<const LocalVariable> plain,
                     std::span<const LocalVariable> generic) {
  const auto key = [](const LocalVariable& entry) {
    return std::tuple(entry.start, entry.length, entry.slot, entry.name.id());
  };
  std::set<std::tuple<uint16_t, uint16_t, uint16_t, uint32_t>> listed;
  for (const LocalVariable& variable : plain) {
    reader.require(listed.insert(key(variable)).second, "Duplicated LocalVariableTable entry '", variable.name, '\'');
  }
  for (const LocalVariable& variable : generic) {
    reader.require(listed.erase(key(variable)) == 1, "LocalVariableTypeTable entry '", variable.name,
                   "' has no LocalVariableTable entry of its own");
  }
}

void read_code_attributes(ClassReader& reader, Code& code) {
  Parts<LineNumber> lines;
  Parts<LocalVariable> variables;
  std::vector<LocalVariable> generic_variables;
  AccessFlags no_access;
  read_attributes(reader, kInCode, no_access, [&](Attribute attribute) {
    if (attribute == Attribute::LineNumberTable) {
      lines.add(reader.table(4, [&] { return read_line(reader, code); }));
    } else if (attribute == Attribute::LocalVariableTable) {
      variables.add(reader.table(10, [&] { return read_variable(reader, code, false); }));
    } else if (!reader.strict()) {
      reader.take(reader.rest().size());  // the other two serve only verification
    } else if (attribute == Attribute::StackMapTable) {
      code.stack_map_table = reader.arena.copy(reader.take(reader.rest().size()));
    } else {
      for (size_t count = reader.count(10); count > 0; --count) {
        generic_variables.push_back(read_variable(reader, code, true));
      }
    }
  });
  code.lines = lines.join(reader.arena);
  code.local_variables = variables.join(reader.arena);
  if (reader.strict() && reader.version() >= kJava5 && !code.local_variables.empty()) {
    check_variables(reader, code.local_variables, generic_variables);
  }
}

}  // namespace

const Code* read_code(ClassReader& reader) {
  Code& code = *reader.arena.make<Code>();
  code.max_stack = reader.u2();
  code.max_locals = reader.u2();
  const size_t length = reader.u4();
  reader.require(length > 0 && length <= kMaxCodeLength, "Invalid method Code length ", length);
  code.bytecode = reader.arena.copy(reader.take(length));
  code.handlers = reader.table(8, [&] { return read_handler(reader, code); });
  read_code_attributes(reader, code);
  return &code;
}

}  // namespace kiln::classfile
