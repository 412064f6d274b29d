#include "document/history.h"

namespace airlight::editor {

void History::push(Scene before, const QString& label) {
    steps_[Back].push_back({std::move(before), label});
    steps_[Forward].clear();
}

void History::take(Way way, Scene left) {
    steps_.at(way == Back ? Forward : Back).push_back({std::move(left), steps_.at(way).back().label});
    steps_.at(way).pop_back();
}

bool sameButForFrame(const Scene& first, const Scene& second) {
    if (first.render.frame == second.render.frame) return first == second;
    Scene moved = first;
    moved.render.frame = second.render.frame;
    return moved == second;
}

}  // namespace airlight::editor
