#include "c1/lir/site_tables.h"

#include <algorithm>

namespace kiln::c1 {

void SiteTables::add_site(const NodeStop& stop, uint32_t return_offset) {
  const State& state = *stop.node->state;
  for (const lir::Use use : stop.state) places_[use.value.id] = use.place;
  const size_t first_virtual = result_.virtual_objects.size();
  Site site{.return_offset = return_offset, .state = add_state(state), .resume = state.resume, .trap = stop.node->trap};
  describe_virtual_objects(first_virtual);

  site.references = {static_cast<uint32_t>(result_.locations.size()), static_cast<uint32_t>(stop.references.size())};
  for (const lir::Use use : stop.references) result_.locations.push_back(location_of(use));
  result_.sites.push_back(site);

  size_t frames = 0;
  for (const State* scope = &state; scope != nullptr; scope = scope->caller) frames += scope->method->frame_bytes;
  largest_interpreted_frames_ = std::max(largest_interpreted_frames_, frames);
}

// The sites within one inlined call mostly find the caller's values in the same places, and then share its entry.
int32_t SiteTables::add_state(const State& state) {
  FrameState frame{.method = state.method, .bci = state.bci};
  if (state.caller != nullptr) frame.caller = add_state(*state.caller);
  std::span<Node*> locals = state.locals();
  while (!locals.empty() && locals.back() == nullptr) locals = locals.first(locals.size() - 1);
  frame.locals = add_locations(locals);
  frame.stack = add_locations(state.stack());
  frame.locks = add_locations(state.locks());
  for (uint32_t rest = state.elided_locks; rest != 0; rest &= rest - 1) {
    result_.locations[frame.locks.first + std::countr_zero(rest)].is_elided_lock = true;
  }

  const auto [last, is_new] = last_recorded_.try_emplace(&state);
  if (!is_new && repeats(result_.states[last->second], frame)) {
    result_.locations.resize(frame.locals.first);
  } else {
    last->second = static_cast<int32_t>(result_.states.size());
    result_.states.push_back(frame);
  }
  return last->second;
}

bool SiteTables::repeats(const FrameState& older, const FrameState& newer) const {
  const auto bits = [](Location location) { return std::bit_cast<uint32_t>(location); };
  const std::span all(result_.locations);
  const std::span added = all.subspan(newer.locals.first);
  return older.caller == newer.caller &&
         std::ranges::equal(all.subspan(older.locals.first, added.size()), added, {}, bits, bits);
}

LocationRange SiteTables::add_locations(std::span<Node* const> nodes) {
  const LocationRange range{static_cast<uint32_t>(result_.locations.size()), static_cast<uint32_t>(nodes.size())};
  for (const Node* node : nodes) result_.locations.push_back(location_of(node));
  return range;
}

Location SiteTables::location_of(const Node* node) {
  if (node == nullptr) return Location{};
  if (node->is_constant()) {
    const auto [entry, is_new] = constants_.try_emplace(node, result_.constants.size());
    if (is_new) result_.constants.push_back(static_cast<Slot>(node->bits));
    if (is_new && node->type == Type::Reference && node->bits != 0) result_.objects.push_back(node->pointer<Object>());
    return Location{.kind = Location::Kind::Constant, .index = entry->second};
  }
  if (node->is(Op::Virtual)) {
    const auto [entry, is_new] = virtual_indices_.try_emplace(node, result_.virtual_objects.size());
    if (is_new) {
      result_.virtual_objects.push_back({node->shape->klass, node->shape->length});
      virtuals_.push_back(node);
    }
    return Location{.kind = Location::Kind::Virtual, .index = entry->second};
  }
  const lir::VReg value = values_[node->id];
  return location_of({value, places_[value.id]});
}

Location SiteTables::location_of(lir::Use use) const {
  Location location = locate_(use.place);
  location.is_compressed = use.value.type == lir::Type::Narrow;
  return location;
}

// The fields of one object may bring up further ones.
void SiteTables::describe_virtual_objects(size_t first) {
  if (virtuals_.empty()) return;
  for (size_t index = 0; index < virtuals_.size(); ++index) {
    const Node& object = *virtuals_[index];
    for (size_t field = 0; const Shape::Part& part : object.shape->parts) {
      const Location value = location_of(object.input(field++));
      if (value.kind != Location::Kind::Dead) {
        result_.virtual_objects[first + index].stores.push_back({part.offset, part.type, value});
      }
    }
  }
  virtuals_.clear();
  virtual_indices_.clear();
}

}  // namespace kiln::c1
