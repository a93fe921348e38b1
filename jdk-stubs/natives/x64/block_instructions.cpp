// Builtins that stand in for the library's bytecode where the processor has instructions for the job: AES (FIPS 197)
// and CRC-32C. Their callers in the library have checked all bounds.
#include <nmmintrin.h>
#include <sys/platform/x86.h>
#include <wmmintrin.h>

#include <cstring>

#include "jdk-stubs/support/builtin.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kAesClass("com/sun/crypto/provider/AESCrypt");
constinit KnownField<Array*> kRoundKeys(kAesClass, "K");

__m128i* block_at(Array& array, size_t offset) {
  return reinterpret_cast<__m128i*>(&array.elements<uint8_t>()[offset]);
}

// A round key is four big-endian words.
[[gnu::target("ssse3")]] __m128i round_key(Array& keys, int index) {
  const __m128i swap_words = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
  return _mm_shuffle_epi8(_mm_loadu_si128(block_at(keys, index * sizeof(__m128i))), swap_words);
}

// For decryption, the library stores the last round's key first.
template <bool kEncrypts>
[[gnu::target("aes,ssse3")]] void transform_block(Object& cipher, Array& in, int32_t from, Array& out, int32_t to) {
  Array& keys = *kRoundKeys.get(cipher);
  const int first = kEncrypts ? 0 : 1;
  const int rounds = keys.length / 4 - 1;
  __m128i block = _mm_xor_si128(_mm_loadu_si128(block_at(in, from)), round_key(keys, first));
  for (int index = first + 1; index < first + rounds; ++index) {
    block =
        kEncrypts ? _mm_aesenc_si128(block, round_key(keys, index)) : _mm_aesdec_si128(block, round_key(keys, index));
  }
  block = kEncrypts ? _mm_aesenclast_si128(block, round_key(keys, rounds))
                    : _mm_aesdeclast_si128(block, round_key(keys, 0));
  _mm_storeu_si128(block_at(out, to), block);
}

[[gnu::target("sse4.2")]] uint32_t crc_of_memory(uint32_t crc, const uint8_t* bytes, int32_t offset, int32_t end) {
  for (uint64_t word = 0; end - offset >= 8; offset += 8) {
    std::memcpy(&word, bytes + offset, sizeof word);
    crc = _mm_crc32_u64(crc, word);
  }
  for (; offset < end; ++offset) crc = _mm_crc32_u8(crc, bytes[offset]);
  return crc;
}

uint32_t crc_of_array(uint32_t crc, Array& bytes, int32_t offset, int32_t end) {
  return crc_of_memory(crc, bytes.elements<uint8_t>().data(), offset, end);
}

constexpr Builtin kAesBuiltins[] = {builtin<transform_block<true>>("implEncryptBlock", "([BI[BI)V"),
                                    builtin<transform_block<false>>("implDecryptBlock", "([BI[BI)V")};
constexpr Builtin kCrcBuiltins[] = {builtin<crc_of_array>("updateBytes", "(I[BII)I"),
                                    builtin<crc_of_memory>("updateDirectByteBuffer", "(IJII)I")};

std::span<const Builtin> only_if(bool is_possible, std::span<const Builtin> builtins) {
  return builtins.first(is_possible ? builtins.size() : 0);
}

const BuiltinTable kAesTable(kAesClass.name(), only_if(CPU_FEATURE_ACTIVE(AES), kAesBuiltins));
const BuiltinTable kCrcTable("java/util/zip/CRC32C", only_if(CPU_FEATURE_ACTIVE(SSE4_2), kCrcBuiltins));

}  // namespace
}  // namespace kiln::jdk
