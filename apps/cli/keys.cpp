#include "commands.h"
#include "scene/key_reference.h"

namespace airlight::cli {

void runKeys(const Options& /*options*/, Console& console) {
    console.result({{"markdown", keyReference()}}, keyReference(), true);
}

}  // namespace airlight::cli
