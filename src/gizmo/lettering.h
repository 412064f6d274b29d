// Letters made of lines.
#pragma once

#include <airlight/gizmo.h>

#include <string_view>

namespace airlight::gizmo {

/// Knows digits, the point, the minus and A E L N S W X Z. Anything else is a space.
void addText(std::vector<Line>& lines, std::string_view text, Point middle, double height, Rgba color);

}  // namespace airlight::gizmo
