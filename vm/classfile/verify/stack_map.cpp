#include "classfile/verify/stack_map.h"

#include <algorithm>
#include <array>

#include "classfile/byte_reader.h"

namespace kiln::classfile {
namespace {

using Kind = Type::Kind;

// The first of each range of frame types.
enum FrameType : uint8_t {
  kSame = 0,
  kOneItem = 64,
  kReserved = 128,
  kOneItemExtended = 247,
  kChop = 248,
  kSameExtended = 251,
  kAppend = 252,
  kFull = 255,
};

bool has_uninitialized_this(Types types) { return std::ranges::count(types, Type{Kind::UninitializedThis}) != 0; }

class StackMapReader {
 public:
  StackMapReader(Verification& verification, const Layout& layout, Arena& arena)
      : verification_(verification), layout_(layout), arena_(arena), reader_(verification.code().stack_map_table) {}

  Result<std::span<const DeclaredFrame>> read() {
    if (reader_.rest().empty()) return std::span<const DeclaredFrame>();
    const Frame entry = verification_.entry_frame();
    DeclaredFrame previous{-1, {arena_.copy(entry.locals), {}, entry.this_uninitialized}};
    const std::span frames = arena_.make_array<DeclaredFrame>(reader_.count(1));
    for (DeclaredFrame& frame : frames) {
      frame = previous = KILN_TRY(read_frame(previous));
      if (reader_.overran()) break;
      if (!layout_.is_start(frame.bci)) {
        return verification_.refuse("StackMapTable has a frame at ", frame.bci, ", where no instruction starts");
      }
    }
    if (reader_.overran() || !reader_.rest().empty()) return malformed("wrong attribute size");
    return frames;
  }

 private:
  // After these faults, HotSpot does not fall back to type inference.
  Thrown malformed(std::string_view reason) {
    verification_.error_is_final = true;
    return verification_.refuse_format("StackMapTable format error: ", reason);
  }

  Result<DeclaredFrame> read_frame(const DeclaredFrame& previous) {
    const Code& code = verification_.code();
    const int type = reader_.u1();
    if (type >= kReserved && type < kOneItemExtended) return malformed(concat("reserved frame type ", type));
    const Bci bci = previous.bci + 1 + (type < kReserved ? type % kOneItem : reader_.u2());
    FrameView frame{previous.types.locals, {}, previous.types.this_uninitialized};
    if (type == kFull) {
      frame.locals = KILN_TRY(read_types({}, reader_.u2(), code.max_locals));
      frame.stack = KILN_TRY(read_types({}, reader_.u2(), code.max_stack));
    } else if (type >= kAppend) {
      frame.locals = KILN_TRY(read_types(frame.locals, type - kSameExtended, code.max_locals));
    } else if (type >= kChop) {
      frame.locals = KILN_TRY(chop(frame.locals, kSameExtended - type));
    } else if (type >= kOneItem) {
      frame.stack = KILN_TRY(read_types({}, 1, code.max_stack));
    }
    if (type >= kChop && type != kSameExtended) {
      KILN_TRY(verification_.spend(frame.locals.size()));
      frame.this_uninitialized = has_uninitialized_this(frame.locals);
    }
    frame.this_uninitialized |= has_uninitialized_this(frame.stack);
    return DeclaredFrame{bci, frame};
  }

  Result<Types> chop(Types locals, int values) {
    for (; values > 0; --values) {
      if (locals.empty()) return malformed("more locals are chopped than there are");
      locals = locals.first(locals.size() - (locals.back().is(Kind::SecondHalf) ? 2 : 1));
    }
    return locals;
  }

  Result<Types> read_types(Types kept, int values, size_t max_slots) {
    std::vector<Type> slots(kept.begin(), kept.end());
    for (; values > 0 && !reader_.overran(); --values) append_value(slots, KILN_TRY(read_type()));
    if (slots.size() > max_slots) {
      return verification_.refuse_format("StackMapTable format error: a frame exceeds max_locals or max_stack");
    }
    KILN_TRY(verification_.keep(slots.size()));
    return arena_.copy(slots);
  }

  Result<Type> read_type() {
    constexpr std::array kSimple{
        Kind::Top, Kind::Int, Kind::Float, Kind::Double, Kind::Long, Kind::Null, Kind::UninitializedThis};
    constexpr size_t kObject = 7;
    constexpr size_t kUninitialized = 8;
    const size_t tag = reader_.u1();
    if (tag < kSimple.size()) return Type{kSimple[tag]};
    if (tag == kObject) {
      const PoolIndex index = reader_.pool_index();
      if (verification_.pool.tag(index) != Tag::Class) return malformed("bad class index");
      return verification_.class_at(index);
    }
    if (tag != kUninitialized) return malformed(concat("bad verification type ", tag));
    const Bci allocation = reader_.u2();
    if (!layout_.is_start(allocation) || verification_.instruction_at(allocation).opcode() != Opcode::new_) {
      return verification_.refuse_format("StackMapTable format error: there is no `new` at ", allocation);
    }
    return Type::uninitialized(allocation);
  }

  Verification& verification_;
  const Layout& layout_;
  Arena& arena_;
  ByteReader reader_;
};

}  // namespace

Result<std::span<const DeclaredFrame>> read_stack_map(Verification& verification, const Layout& layout, Arena& arena) {
  return StackMapReader(verification, layout, arena).read();
}

}  // namespace kiln::classfile
