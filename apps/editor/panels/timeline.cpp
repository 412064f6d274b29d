#include "panels/timeline.h"

#include <QGridLayout>
#include <QScrollArea>

namespace airlight::editor {

Result<int> FrameBox::read(QString text) const {
    const FieldInfo& frame = *fieldsOf("render").child("frame");
    return frame.check(frame.parse(text.remove(prefix()).trimmed().toStdString())).map([](const Value& number) {
        return static_cast<int>(std::get<double>(number));
    });
}

QValidator::State FrameBox::validate(QString& text, int& /*position*/) const {
    return read(text) ? QValidator::Acceptable : QValidator::Intermediate;
}

int FrameBox::valueFromText(const QString& text) const { return read(text).value_or(value()); }

void FrameBox::fixup(QString& text) const {
    if (const Result<int> frame = read(text); !frame) Q_EMIT document_.refused(frame.error());
    text = prefix() + textFromValue(value());
}

Timeline::Timeline(Document& document) : document_(document), tracks_(new TrackView(document)) {
    constexpr int usualLength = 240;
    auto* scroll = new QScrollArea;
    scroll->setWidget(tracks_);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    play_.setText(tr("▶ Play"));
    play_.setCheckable(true);
    play_.setFocusPolicy(Qt::NoFocus);
    play_.setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    frame_.setObjectName("frame");
    frame_.setPrefix(tr("Frame "));
    last_.setPrefix(tr("End "));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 4, 4, 4);
    grid->addWidget(&play_, 0, 0);
    for (FrameBox* box : {&frame_, &last_}) {
        box->setRange(-1'000'000, 10'000'000);
        box->setKeyboardTracking(false);
        grid->addWidget(box, grid->rowCount(), 0);
    }
    grid->addWidget(scroll, 0, 1, 4, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(3, 1);
    last_.setValue(usualLength);

    connect(&frame_, &QSpinBox::valueChanged, this, [this](int frame) {
        previewFrame(document_, frame);
        document_.commit(tr("Go to frame"));
    });
    connect(&last_, &QSpinBox::valueChanged, this, [this](int last) { tracks_->setRange(first_, last); });
    connect(&play_, &QToolButton::toggled, this, [this](bool playing) {
        playedFrom_ = document_.scene().render.frame;
        played_.start();
        playing ? tick_.start(std::chrono::milliseconds(15)) : tick_.stop();
        if (!playing) document_.commit(tr("Play"));
    });
    connect(&tick_, &QTimer::timeout, this, &Timeline::advance);
    document_.follow(&Document::changed, this, &Timeline::refresh);
    connect(&document_, &Document::refused, this, [this] { play_.setChecked(false); });
    document_.follow(&Document::opened, this, [this] {
        play_.setChecked(false);
        last_.setValue(document_.scene().keys.empty() ? usualLength : 2);
    });
}

void Timeline::refresh() {
    const Scene& scene = document_.scene();
    first_ = std::min(scene.render.frame, 1);
    int last = std::max(last_.value(), scene.render.frame);
    for (const Keyframe& key : scene.keys) {
        first_ = std::min(first_, static_cast<int>(std::floor(key.frame)));
        last = std::max(last, static_cast<int>(std::ceil(key.frame)));
    }
    const QSignalBlocker quiet(frame_);
    frame_.setValue(scene.render.frame);
    last_.setValue(last);
    tracks_->setRange(first_, last);
}

/// It keeps time, and drops the frames that cannot be drawn in it.
void Timeline::advance() {
    const auto passed =
        static_cast<std::int64_t>(static_cast<double>(played_.elapsed()) / 1000 * document_.scene().render.fps);
    previewFrame(document_,
                 first_ + static_cast<int>((playedFrom_ - first_ + passed) % std::max(last_.value() - first_ + 1, 1)));
}

}  // namespace airlight::editor
