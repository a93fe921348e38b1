// CRC-32, Adler-32 and CRC-32C by ISA-L, which uses the processor's vectors. The callers in the library have checked
// all bounds. Where ISA-L is not installed, zlib does the first two and bytecode the third.
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/optional_library.h"

namespace kiln::jdk {
namespace {

constexpr const char* kLibrary = "libisal.so.2";

using Update = uint32_t(uint32_t checksum, const uint8_t* bytes, uint64_t length);
constexpr OptionalFunction<Update> kCrc{kLibrary, "crc32_gzip_refl"};
constexpr OptionalFunction<Update> kAdler{kLibrary, "isal_adler32"};
constexpr OptionalFunction<uint32_t(const uint8_t* bytes, int length, uint32_t checksum)> kCrcC{kLibrary,
                                                                                                "crc32_iscsi"};

template <const auto& kUpdate>
uint32_t of_memory(uint32_t checksum, const uint8_t* bytes, int32_t offset, int32_t length) {
  return find_function<kUpdate>()(checksum, bytes + offset, length);
}

uint32_t crc_c_of_memory(uint32_t checksum, const uint8_t* bytes, int32_t offset, int32_t end) {
  return find_function<kCrcC>()(bytes + offset, end - offset, checksum);
}

template <auto kOfMemory>
uint32_t of_array(uint32_t checksum, Array& bytes, int32_t offset, int32_t limit) {
  return kOfMemory(checksum, bytes.elements<uint8_t>().data(), offset, limit);
}

constexpr Builtin kCrcBuiltins[] = {builtin<of_array<of_memory<kCrc>>>("updateBytes0"),
                                    builtin<of_memory<kCrc>>("updateByteBuffer0")};
constexpr Builtin kAdlerBuiltins[] = {builtin<of_array<of_memory<kAdler>>>("updateBytes"),
                                      builtin<of_memory<kAdler>>("updateByteBuffer")};
constexpr Builtin kCrcCBuiltins[] = {builtin<of_array<crc_c_of_memory>>("updateBytes", "(I[BII)I"),
                                     builtin<crc_c_of_memory>("updateDirectByteBuffer", "(IJII)I")};

const BuiltinTable kCrcTable("java/util/zip/CRC32", kCrcBuiltins, is_installed<kCrc>);
const BuiltinTable kAdlerTable("java/util/zip/Adler32", kAdlerBuiltins, is_installed<kAdler>);
const BuiltinTable kCrcCTable("java/util/zip/CRC32C", kCrcCBuiltins, is_installed<kCrcC>);

}  // namespace
}  // namespace kiln::jdk
