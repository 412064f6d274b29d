#include "viewport/guides.h"
#include <airlight/keyframes.h>

namespace airlight::editor {

namespace {

constexpr const char* cameraTrack = "camera.position";

/// The track alone, as if it were the camera's, which any scene has.
std::vector<Keyframe> keysOf(const Scene& scene, const std::string& track) {
    std::vector<Keyframe> keys;
    for (const Keyframe& key : scene.keys) {
        if (key.values.contains(track)) keys.push_back({key.frame, key.ease, {{cameraTrack, key.values.at(track)}}});
    }
    std::ranges::sort(keys, {}, &Keyframe::frame);
    return keys;
}

constexpr std::ptrdiff_t stepsPerSpan = 16;

std::vector<Vec3> pointsOf(const std::vector<Keyframe>& keys, const Assets& assets) {
    std::vector<Vec3> points;
    for (auto key = keys.begin(); key != keys.end(); ++key) {
        Scene scene{.keys = {key - std::min<std::ptrdiff_t>(key - keys.begin(), 1),
                             key + std::min<std::ptrdiff_t>(keys.end() - key, 3)}};
        const bool last = key + 1 == keys.end();
        for (int step = 0; step < (last ? 1 : stepsPerSpan); ++step) {
            const double frame =
                last ? key->frame : glm::mix(key->frame, key[1].frame, static_cast<double>(step) / stepsPerSpan);
            scene.render.frame = static_cast<int>(std::lround(frame));
            scene.render.frameOffset = frame - scene.render.frame;
            points.push_back(unwrap(posedScene(scene, assets)).camera.position.value_or(Vec3(0)));
        }
    }
    return points;
}

}  // namespace

void drawGuides(QPainter& painter, const QRectF& frame) {
    const auto at = [&](double x, double y) {
        return frame.topLeft() + QPointF(x * frame.width(), y * frame.height());
    };
    painter.setPen(QColor(255, 255, 255, 70));
    painter.setBrush(Qt::NoBrush);
    for (const double third : {1.0 / 3, 2.0 / 3})
        painter.drawLines(QList<QLineF>{{at(third, 0), at(third, 1)}, {at(0, third), at(1, third)}});
    painter.drawRect(QRectF(at(0.05, 0.05), at(0.95, 0.95)));
    for (const QPointF arm : {QPointF(8, 0), QPointF(0, 8)})
        painter.drawLine(frame.center() - arm, frame.center() + arm);
}

void MotionPaths::paint(QPainter& painter, const Projector& projector, const Document& document, bool withCamera) {
    constexpr std::size_t mostKeys = 400;
    const Selection& selection = document.selection();
    std::set<std::string> tracks;
    if (!selection.empty() && !selection.isPart()) tracks.insert(tableKeyOf(selection) + ".position");
    withCamera ? void(tracks.insert(cameraTrack)) : void(tracks.erase(cameraTrack));
    painter.setPen(QPen(QColor(120, 220, 255), 1.6));
    painter.setBrush(QColor(120, 220, 255));
    for (const std::string& track : tracks) {
        const std::vector<Keyframe> keys = keysOf(document.scene(), track);
        if (keys.size() > mostKeys) continue;
        Path& path = paths_[track];
        if (path.keys != keys) path = {keys, pointsOf(keys, document.assets())};
        for (std::size_t i = 0; i < path.points.size(); ++i) {
            if (i > 0) projector.line(painter, path.points[i - 1], path.points[i]);
            const std::optional<QPointF> mark =
                i % stepsPerSpan == 0 ? projector.project(path.points[i]) : std::nullopt;
            if (mark) painter.drawEllipse(*mark, 3.5, 3.5);
        }
    }
}

}  // namespace airlight::editor
