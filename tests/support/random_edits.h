// Edits of any key, for tests of what must hold for every scene.
#pragma once

#include <airlight/scene.h>

#include <functional>

namespace airlight::test {

/// Gives an index under `count`.
using Picker = std::function<std::size_t(std::size_t count)>;

/// Sets one key, or adds or removes one table. A change that would make the scene invalid is dropped.
void editAtRandom(Scene& scene, const Picker& pick);

}  // namespace airlight::test
