// One block of AES (FIPS 197) by the processor's instructions, in place of the library's bytecode. The callers in the
// library have checked all bounds.
#include <sys/platform/x86.h>
#include <tmmintrin.h>
#include <wmmintrin.h>

#include "jdk-stubs/support/builtin.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kAesClass("com/sun/crypto/provider/AESCrypt");
constinit KnownField<Array*> kRoundKeys(kAesClass, "K");

__m128i* block_at(Array& array, size_t offset) {
  return reinterpret_cast<__m128i*>(array.elements<uint8_t>().data() + offset);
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

constexpr Builtin kAesBuiltins[] = {builtin<transform_block<true>>("implEncryptBlock", "([BI[BI)V"),
                                    builtin<transform_block<false>>("implDecryptBlock", "([BI[BI)V")};

const BuiltinTable kAesTable(kAesClass.name(), kAesBuiltins, [] { return CPU_FEATURE_ACTIVE(AES); });

}  // namespace
}  // namespace kiln::jdk
