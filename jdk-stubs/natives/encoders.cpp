// The loops of the charset encoders that copy characters to bytes for as long as they fit. They stand in for bytecode
// that leaves its loop early, which the compiler does not vectorise. The library has checked all bounds.
#include <cstring>

#include "jdk-stubs/support/builtin.h"

namespace kiln::jdk {
namespace {

// Returns how many it has copied. The characters are a char[], or a byte[] that holds UTF-16.
template <uint16_t kHighest>
int32_t copy_fitting(Array& characters, int32_t from, Array& bytes, int32_t to, int32_t length) {
  constexpr int32_t kLanes = 8;
  using Wide [[gnu::vector_size(2 * kLanes)]] = uint16_t;
  using Narrow [[gnu::vector_size(kLanes)]] = uint8_t;
  const uint16_t* source = characters.elements<uint16_t>().data() + from;
  uint8_t* target = bytes.elements<uint8_t>().data() + to;
  int32_t count = 0;
  for (Wide wide; length - count >= kLanes; count += kLanes) {
    std::memcpy(&wide, source + count, sizeof wide);
    if (std::bit_cast<__uint128_t>(wide & static_cast<uint16_t>(~kHighest)) != 0) break;
    const Narrow narrow = __builtin_convertvector(wide, Narrow);
    std::memcpy(target + count, &narrow, sizeof narrow);
  }
  for (; count < length && source[count] <= kHighest; ++count) target[count] = static_cast<uint8_t>(source[count]);
  return count;
}

constexpr Builtin kBuiltins[] = {builtin<copy_fitting<INT8_MAX>>("implEncodeAsciiArray"),
                                 builtin<copy_fitting<UINT8_MAX>>("implEncodeISOArray")};
const BuiltinTable kCodingTable("java/lang/StringCoding", kBuiltins);
const BuiltinTable kLatin1Table("sun/nio/cs/ISO_8859_1$Encoder", kBuiltins);

}  // namespace
}  // namespace kiln::jdk
