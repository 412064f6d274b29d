#include <fmt/core.h>

#include "commands.h"
#include "scene/key_reference.h"
#include "scene/schema.h"

namespace airlight::cli {

void runKeys(const Options& /*options*/, Console& console) {
    fmt::print("{}", console.json ? sceneSchema() : keyReference());
}

}  // namespace airlight::cli
