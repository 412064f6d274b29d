// The path-traced picture beside the viewport's own, behind a wipe. It refines on a thread of its own.
#pragma once

#include <airlight/assets.h>
#include <airlight/picture.h>

#include <QObject>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "viewport/render_loop.h"

namespace airlight::editor {

class ReferenceView : public QObject {
    Q_OBJECT

public:
    explicit ReferenceView(Assets assets);
    ~ReferenceView() override;

    /// Starts afresh if the view has changed. Unset stops the work, and hides the picture.
    void request(const std::optional<ViewRequest>& view);

    /// `seen` is the viewport's picture, whose error is shown.
    void paint(QPainter& painter, const QRectF& area, const ViewFrame& seen) const;

    bool grips(const QRectF& area, QPointF pointer) const;
    void moveWipe(const QRectF& area, QPointF pointer);

Q_SIGNALS:
    void changed();
    void failed(const airlight::Diagnostic& why);

private:
    struct Traced {
        QImage image;
        std::shared_ptr<const Picture> picture;
        int samples = 0;
        double noise = 0;
    };

    void run(const Assets& assets);
    void trace(const ViewRequest& view, const Assets& assets, int generation);
    QString caption(const ViewFrame& seen) const;

    // The window's own.
    double wipe_ = 0.5;
    Traced traced_;
    mutable std::tuple<std::shared_ptr<const Picture>, std::shared_ptr<const Picture>, double> measured_;

    std::mutex mutex_;
    std::condition_variable wake_;
    std::optional<ViewRequest> view_;
    std::atomic<int> generation_ = 0;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace airlight::editor
