#include <airlight/fields.h>

#include <fmt/core.h>

#include "commands.h"

namespace airlight::cli {

void runKeys(const Options& /*options*/, Console& console) {
    fmt::print("{}", console.json ? sceneSchema() : keyReference());
}

}  // namespace airlight::cli
