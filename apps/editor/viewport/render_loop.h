// Renders on a thread of its own: a draft at once, then the final picture sample by sample, and then nothing.
#pragma once

#include <airlight/renderer.h>

#include <QObject>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "viewport/view_modes.h"

namespace airlight::editor {

struct ViewRequest {
    Scene scene;  ///< With the viewport's camera and size.
    ViewMode mode = ViewMode::Shaded;
    bool dragging = false;  ///< Stay in draft.
    int assetRevision = 0;
    int generation = 0;     ///< The document's.
    bool measured = false;  ///< Its radiance is wanted too.

    bool operator==(const ViewRequest&) const = default;
};

struct ViewFrame {
    QImage image;
    std::shared_ptr<const Picture> picture;
    ViewMode mode = ViewMode::Shaded;
    std::optional<double> meteredEv100;  ///< Before compensation. Unset if the exposure was given.
    int samples = 0, samplesWanted = 1;  ///< A draft has none.
    std::vector<PassTime> passes;
    int generation = 0;
};

class RenderLoop : public QObject {
    Q_OBJECT

public:
    RenderLoop(DeviceOptions device, Assets assets);
    ~RenderLoop() override;

    /// Replaces any request that has not been started.
    void request(const ViewRequest& wanted);

    /// They are made between the draft and the final picture.
    void requestThumbnails(std::deque<std::pair<std::string, Scene>> scenes);

Q_SIGNALS:
    void opened(const QString& deviceName);
    void drew(const airlight::editor::ViewFrame& frame);
    void drewThumbnail(const QString& name, const QImage& image);
    void failed(const airlight::Diagnostic& why);

private:
    void run(const DeviceOptions& device, const Assets& assets);
    void serve(Renderer renderer);
    void step(Renderer& renderer);
    void draw(Renderer& renderer, const ViewRequest& view, bool draft);

    std::mutex mutex_;
    std::condition_variable wake_;
    ViewRequest view_;
    std::deque<std::pair<std::string, Scene>> thumbnails_;
    bool wantsDraft_ = false, wantsFinal_ = false, stopping_ = false;

    // The thread's own.
    std::size_t draftStep_ = 0;
    bool drewFinal_ = false;

    std::thread thread_;
};

}  // namespace airlight::editor
