// Loops over arrays that compiled code calls as leaves, in place of methods of the library. Each takes the arguments
// of its method. Where that method would throw, the routine changes nothing and gives kRefused.
#pragma once

#include "model/object.h"

namespace kiln::c1::routines {

inline constexpr int32_t kRefused = INT32_MIN;

int32_t copy_array(Array* from, int32_t from_index, Array* to, int32_t to_index, int32_t length);
// The index of the first element that differs, or -1. Elements have 2^shift bytes, and the library checks the ranges.
int32_t find_mismatch(Object* first, int64_t first_offset, Object* second, int64_t second_offset, int32_t length,
                      int32_t shift);
int32_t index_of_character(Array* characters, int32_t wanted, int32_t from, int32_t end);
int32_t index_of_byte(Array* bytes, int32_t wanted, int32_t from, int32_t end);
int32_t index_of_bytes(Array* bytes, int32_t end, Array* wanted, int32_t wanted_length, int32_t from);
int32_t has_negatives(Array* bytes, int32_t from, int32_t length);
// The array of characters may be a char[], or a byte[] that holds UTF-16.
int32_t inflate(Array* bytes, int32_t from, Array* characters, int32_t to, int32_t length);
int32_t compress(Array* characters, int32_t from, Array* bytes, int32_t to, int32_t length);

// On the magnitudes of BigIntegers, in big_integers.cpp. The last two work in Montgomery's form.
int32_t multiply_digits(Array* first, int32_t first_count, Array* second, int32_t second_count, Array* product);
int32_t square_digits(Array* digits, int32_t count, Array* product, int32_t product_count);
int32_t multiply_modulo(Array* first, Array* second, Array* modulus, int32_t count, uint64_t inverse, Array* product);
int32_t square_modulo(Array* digits, Array* modulus, int32_t count, uint64_t inverse, Array* product);

}  // namespace kiln::c1::routines
