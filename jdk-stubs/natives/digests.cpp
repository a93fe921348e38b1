// The block functions of MD5 and the SHA family. OpenSSL's stand in for the library's bytecode, since they use the
// processor's instructions for hashing. The library has checked the block's bounds, and does the padding.
// Where OpenSSL is not installed, or was built without these functions, the bytecode runs.
#include <cstring>

#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/optional_library.h"

namespace kiln::jdk {
namespace {

// Room for any of MD5_CTX, SHA_CTX, SHA256_CTX and SHA512_CTX. Each starts with the words of the library's `state`.
using Context = std::array<uint64_t, 32>;

struct Digest : OptionalFunction<void(Context*, const uint8_t*)> {
  constexpr Digest(const char* class_name, const char* function_name, size_t bytes)
      : OptionalFunction{"libcrypto.so.3", function_name}, holder(class_name), state_bytes(bytes) {}

  KnownClass holder;
  size_t state_bytes;
  KnownField<Array*> state{holder, "state"};
};

template <Digest& kDigest>
void compress_block(Object& digest, Array& bytes, int32_t offset) {
  void* words = kDigest.state.get(digest)->template elements<uint8_t>().data();
  Context context;
  std::memcpy(&context, words, kDigest.state_bytes);
  find_function<kDigest>()(&context, &bytes.elements<uint8_t>()[offset]);
  std::memcpy(words, &context, kDigest.state_bytes);
}

template <Digest& kDigest>
BuiltinTable table_for() {
  static constexpr Builtin kBuiltins[] = {builtin<compress_block<kDigest>>("implCompress0", "([BI)V")};
  return {kDigest.holder.name(), kBuiltins, is_installed<kDigest>};
}

constinit Digest md5{"sun/security/provider/MD5", "MD5_Transform", 16};
constinit Digest sha1{"sun/security/provider/SHA", "SHA1_Transform", 20};
constinit Digest sha256{"sun/security/provider/SHA2", "SHA256_Transform", 32};
constinit Digest sha512{"sun/security/provider/SHA5", "SHA512_Transform", 64};

const BuiltinTable kTables[] = {table_for<md5>(), table_for<sha1>(), table_for<sha256>(), table_for<sha512>()};

}  // namespace
}  // namespace kiln::jdk
