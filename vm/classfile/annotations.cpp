// Searching annotations (JVMS 4.7.16). Stage 1 does not check them, so the bytes may be anything.
#include "classfile/byte_reader.h"
#include "classfile/parser.h"

namespace kiln::classfile {
namespace {

constexpr int kMaxNesting = 64;

void skip_elements(ByteReader& reader, int depth);

void skip_value(ByteReader& reader, int depth) {
  const uint8_t tag = reader.u1();
  if (depth > kMaxNesting) {
    reader.take(reader.rest().size());
  } else if (tag == '[') {
    for (size_t count = reader.count(3); count > 0; --count) skip_value(reader, depth + 1);
  } else {
    reader.take(tag == 'e' ? 4 : 2);  // a constant, or a type; an enum has both
    if (tag == '@') skip_elements(reader, depth + 1);
  }
}

void skip_elements(ByteReader& reader, int depth) {
  for (size_t count = reader.count(5); count > 0; --count) {
    reader.pool_index();  // the element's name
    skip_value(reader, depth);
  }
}

}  // namespace

bool has_annotation(const ConstantPool& pool, Bytes annotations, std::string_view descriptor) {
  ByteReader reader(annotations);
  for (size_t count = reader.count(4); count > 0; --count) {
    const PoolIndex type = reader.pool_index();
    if (pool.tag(type) == Tag::Utf8 && pool.utf8(type) == descriptor) return true;
    skip_elements(reader, 0);
  }
  return false;
}

}  // namespace kiln::classfile
