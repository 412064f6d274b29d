// What helps to compose: guides over the output's frame, and the paths of what is animated.
#pragma once

#include "document/document.h"
#include "viewport/projector.h"

namespace airlight::editor {

/// Thirds, the centre, and the middle nine tenths.
void drawGuides(QPainter& painter, const QRectF& frame);

class MotionPaths {
public:
    /// Those of the camera and of the selection, with a mark at each keyframe.
    void paint(QPainter& painter, const Projector& projector, const Document& document, bool withCamera);

private:
    struct Path {
        std::vector<Keyframe> keys;
        std::vector<Vec3> points;
    };

    std::map<std::string, Path> paths_;
};

}  // namespace airlight::editor
