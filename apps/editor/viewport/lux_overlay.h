// The lux under the pointer, and a work plane in false colours. Both are traced behind the work.
#pragma once

#include <airlight/measure.h>
#include <QTimer>
#include <condition_variable>
#include <mutex>
#include <thread>
#include "document/document.h"
#include "viewport/projector.h"

namespace airlight::editor {

class LuxOverlay : public QObject {
    Q_OBJECT

public:
    explicit LuxOverlay(Document& document);

    /// With no height, it lies at that of a desk.
    void showPlane(bool shown, std::optional<double> height = {});
    /// Unset puts the meter away.
    void meterAt(const std::optional<LoadedScene::Hit>& surface);

    const std::optional<Grid>& plane() const { return plane_; }
    const std::optional<Reading>& spot() const { return spot_; }

    void paint(QPainter& painter, const Projector& seen) const;
    void paintMeter(QPainter& painter, const QRectF& area, QPointF pointer) const;

Q_SIGNALS:
    void changed();

private:
    struct Request {
        int number = 0;  ///< Changes with the scene and the plane.
        Scene scene;
        MeasureOptions options;
        std::optional<LoadedScene::Hit> spot;
        bool planeWanted = false;
    };

    void restart();
    void run(const std::stop_token& stop);
    void step(const Request& request, std::shared_ptr<LightMeter>& meter);
    void paintPlane(QPainter& painter, const Projector& seen) const;
    void paintLegend(QPainter& painter, const QRectF& area) const;

    Document& document_;
    MeasureOptions options_;
    std::optional<LoadedScene::Hit> surface_;
    std::optional<Grid> plane_;
    Legend legend_;
    std::optional<Reading> spot_;
    std::shared_ptr<const LightMeter> meter_;
    QTimer rest_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    Request request_;
    std::jthread worker_;
};

}  // namespace airlight::editor
