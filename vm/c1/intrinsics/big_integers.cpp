// The inner loops of BigInteger, on 64-bit limbs: that is a quarter of the multiplications that its int[] take.
// Montgomery multiplication is "separated operand scanning" in Koç, Acar and Kaliski 1996.
#include <algorithm>
#include <memory_resource>
#include <vector>

#include "c1/intrinsics/array_routines.h"

namespace kiln::c1::routines {

namespace {

using Limbs = std::span<uint64_t>;  // the least significant first
using Wide = __uint128_t;

bool has_digits(const Array* digits, int64_t count) {
  return digits != nullptr && count > 0 && count <= digits->length;
}

// Room for limbs, on the stack unless the numbers are huge.
class Workspace {
 public:
  Limbs zeros(size_t count) {
    const Limbs limbs(static_cast<uint64_t*>(memory_.allocate(count * sizeof(uint64_t))), count);
    std::ranges::fill(limbs, 0);
    return limbs;
  }

  // BigInteger keeps 32-bit digits, the most significant first.
  Limbs read(Array* digits, size_t count) {
    const Limbs limbs = zeros((count + 1) / 2);
    const uint32_t* end = digits->elements<uint32_t>().data() + count;
    for (size_t index = 0; index < count / 2; ++index, end -= 2) limbs[index] = uint64_t{end[-2]} << 32 | end[-1];
    if (count % 2 != 0) limbs.back() = end[-1];
    return limbs;
  }

 private:
  std::array<uint64_t, 1024> buffer_;
  std::pmr::monotonic_buffer_resource memory_{buffer_.data(), sizeof(buffer_), std::pmr::new_delete_resource()};
};

void write(Limbs limbs, Array* digits, size_t count) {
  uint32_t* end = digits->elements<uint32_t>().data() + count;
  for (size_t index = 0; index < count; ++index) *--end = static_cast<uint32_t>(limbs[index / 2] >> (index % 2 * 32));
}

// sum += factor * limbs, over as many limbs as there are. Gives the carry.
uint64_t add_product(uint64_t* sum, Limbs limbs, uint64_t factor) {
  uint64_t carry = 0;
#pragma GCC unroll 4
  for (const uint64_t limb : limbs) {
    const Wide product = Wide{limb} * factor;
    auto low = static_cast<uint64_t>(product);
    auto high = static_cast<uint64_t>(product >> 64);
    high += __builtin_add_overflow(low, *sum, &low);
    high += __builtin_add_overflow(low, carry, sum++);
    carry = high;
  }
  return carry;
}

Limbs multiply(Workspace& workspace, Limbs first, Limbs second) {
  if (first.size() < second.size()) std::swap(first, second);
  const Limbs product = workspace.zeros(first.size() + second.size());
  for (size_t index = 0; index < second.size(); ++index)
    product[index + first.size()] = add_product(&product[index], first, second[index]);
  return product;
}

// Each product of two different limbs occurs twice.
Limbs square(Workspace& workspace, Limbs limbs) {
  const Limbs product = workspace.zeros(2 * limbs.size());
  for (size_t index = 0; index < limbs.size(); ++index) {
    product[index + limbs.size()] = add_product(&product[2 * index + 1], limbs.subspan(index + 1), limbs[index]);
  }
  Wide carry = 0;
  for (size_t index = 0; index < limbs.size(); ++index) {
    const Wide diagonal = Wide{limbs[index]} * limbs[index];
    for (const int half : {0, 1}) {
      carry += 2 * Wide{product[2 * index + half]} + static_cast<uint64_t>(diagonal >> (64 * half));
      product[2 * index + half] = static_cast<uint64_t>(carry);
      carry >>= 64;
    }
  }
  return product;
}

// Divides the product by 2^64 for each limb of the modulus, modulo it. `inverse` is -1 / modulus, modulo 2^64.
Limbs reduce(Limbs product, Limbs modulus, uint64_t inverse) {
  const Limbs result = product.subspan(modulus.size());
  uint64_t overflow = 0;
  for (size_t index = 0; index < modulus.size(); ++index) {
    const Wide sum = Wide{add_product(&product[index], modulus, product[index] * inverse)} + result[index] + overflow;
    result[index] = static_cast<uint64_t>(sum);
    overflow = static_cast<uint64_t>(sum >> 64);
  }
  while (overflow != 0 ||
         !std::lexicographical_compare(result.rbegin(), result.rend(), modulus.rbegin(), modulus.rend())) {
    uint64_t borrow = 0;
    for (size_t index = 0; index < modulus.size(); ++index) {
      const Wide difference = Wide{result[index]} - modulus[index] - borrow;
      result[index] = static_cast<uint64_t>(difference);
      borrow = static_cast<uint64_t>(difference >> 127);
    }
    overflow -= borrow;
  }
  return result;
}

}  // namespace

int32_t multiply_digits(Array* first, int32_t first_count, Array* second, int32_t second_count, Array* product) {
  const int64_t count = int64_t{first_count} + second_count;
  if (!has_digits(first, first_count) || !has_digits(second, second_count) || !has_digits(product, count))
    return kRefused;
  Workspace workspace;
  write(multiply(workspace, workspace.read(first, first_count), workspace.read(second, second_count)), product, count);
  return 0;
}

int32_t square_digits(Array* digits, int32_t count, Array* product, int32_t product_count) {
  if (!has_digits(digits, count) || !has_digits(product, product_count) || product_count != 2 * int64_t{count})
    return kRefused;
  Workspace workspace;
  write(square(workspace, workspace.read(digits, count)), product, product_count);
  return 0;
}

int32_t multiply_modulo(Array* first, Array* second, Array* modulus, int32_t count, uint64_t inverse, Array* product) {
  const std::array numbers{first, second, modulus, product};
  if (count % 2 != 0 || !std::ranges::all_of(numbers, [&](const Array* each) { return has_digits(each, count); }))
    return kRefused;
  Workspace workspace;
  const Limbs left = workspace.read(first, count);
  const Limbs full =
      first == second ? square(workspace, left) : multiply(workspace, left, workspace.read(second, count));
  write(reduce(full, workspace.read(modulus, count), inverse), product, count);
  return 0;
}

int32_t square_modulo(Array* digits, Array* modulus, int32_t count, uint64_t inverse, Array* product) {
  return multiply_modulo(digits, digits, modulus, count, inverse, product);
}

}  // namespace kiln::c1::routines
