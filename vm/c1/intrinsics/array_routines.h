// Loops over arrays that compiled code calls as leaves, in place of methods of the library. Each takes the arguments
// of its method. Where that method would throw, the routine changes nothing and gives kRefused.
#pragma once

#include "model/object.h"

namespace kiln::c1::routines {

inline constexpr int32_t kRefused = INT32_MIN;

int32_t copy_array(Array* from, int32_t from_index, Array* to, int32_t to_index, int32_t length);
int32_t equal_bytes(Array* first, Array* second);
int32_t compare_latin1(Array* first, Array* second);
int32_t index_of_byte(Array* bytes, int32_t wanted, int32_t from, int32_t end);
int32_t index_of_bytes(Array* bytes, int32_t end, Array* wanted, int32_t wanted_length, int32_t from);
int32_t has_negatives(Array* bytes, int32_t from, int32_t length);
// The array of characters may be a char[], or a byte[] that holds UTF-16.
int32_t inflate(Array* bytes, int32_t from, Array* characters, int32_t to, int32_t length);
int32_t compress(Array* characters, int32_t from, Array* bytes, int32_t to, int32_t length);

// Does nothing, but its argument is alive until it is called.
void touch(Object* object);

}  // namespace kiln::c1::routines
