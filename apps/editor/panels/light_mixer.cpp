#include "panels/light_mixer.h"
#include <airlight/shots.h>
#include <QColorDialog>
#include <QGridLayout>
#include <QLabel>
#include "document/scene_edits.h"
#include "qt_text.h"

namespace airlight::editor {

namespace {

/// A dimmer is square-law, as on a lighting desk. The middle is 1.
constexpr int fullTravel = 200;

QColor shownColorOf(Color color) {
    const auto code = [](double level) { return static_cast<float>(srgbFromLinear(glm::min(level, 1.0))); };
    return QColor::fromRgbF(code(color.r), code(color.g), code(color.b));
}

}  // namespace

LightMixer::LightMixer(Document& document) : document_(document) {
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    document.follow(&Document::changed, this, &LightMixer::refresh);
}

Scene LightMixer::withChange(const std::string& name, const std::function<void(Group&)>& change) const {
    Scene scene = document_.scene();
    const auto group = std::ranges::find(scene.groups, name, &Group::name);
    change(group != scene.groups.end() ? *group : scene.groups.emplace_back(Group{name}));
    return scene;
}

void LightMixer::rebuild() {
    strips_.clear();
    if (QWidget* old = takeWidget()) old->deleteLater();
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setColumnStretch(1, 1);
    for (const std::string& name : names_) {
        const Strip strip = strips_.emplace_back(Strip{new QSlider(Qt::Horizontal), new QToolButton, new QToolButton});
        auto* label = new QLabel(qt(name));
        label->setTextFormat(Qt::PlainText);
        label->setMaximumWidth(130);
        strip.dimmer->setObjectName("dimmer/" + qt(name));
        strip.dimmer->setRange(0, fullTravel);
        strip.gain->setToolTip(tr("Reset to 100%"));
        strip.gain->setAutoRaise(true);
        strip.gain->setFixedWidth(54);
        strip.color->setToolTip(tr("Colour"));
        const int row = grid->rowCount();
        int column = 0;
        for (QWidget* widget : std::initializer_list<QWidget*>{label, strip.dimmer, strip.gain, strip.color})
            grid->addWidget(widget, row, column++);

        connect(strip.dimmer, &QSlider::valueChanged, this, [=, this](int travel) {
            document_.preview(
                withChange(name, [&](Group& group) { group.gain = tidy(std::pow(2.0 * travel / fullTravel, 2), 1); }));
            if (!strip.dimmer->isSliderDown()) document_.commit(tr("Dimmer"));
        });
        connect(strip.dimmer, &QSlider::sliderReleased, this, [this] { document_.commit(tr("Dimmer")); });
        connect(strip.gain, &QToolButton::clicked, this,
                [=, this] { document_.edit(withChange(name, [](Group& group) { group.gain = 1; }), tr("Dimmer")); });
        connect(strip.color, &QToolButton::clicked, this, [=, this] {
            Color now;
            withChange(name, [&](const Group& group) { now = group.color; });
            const QColor chosen = QColorDialog::getColor(shownColorOf(now), this);
            const auto level = [](float code) { return tidy(linearFromSrgb(code), 1); };
            const auto paint = [&](Group& group) {
                group.color = {level(chosen.redF()), level(chosen.greenF()), level(chosen.blueF())};
            };
            if (chosen.isValid()) document_.edit(withChange(name, paint), tr("Colour"));
        });
    }
    grid->setRowStretch(grid->rowCount(), 1);
    setWidget(page);
}

void LightMixer::refresh() {
    const Scene& scene = document_.scene();
    // A dimmer that is being dragged stays, though its group may just have got a table and so moved up the list.
    std::vector<std::string> names = groupNamesOf(scene);
    std::ranges::sort(names);
    if (std::exchange(names_, names) != names) rebuild();
    for (std::size_t i = 0; i < strips_.size(); ++i) {
        const auto found = std::ranges::find(scene.groups, names_[i], &Group::name);
        const Group group = found != scene.groups.end() ? *found : Group{};
        const QSignalBlocker quiet(strips_[i].dimmer);
        strips_[i].dimmer->setValue(
            static_cast<int>(std::lround(std::sqrt(glm::min(group.gain, 4.0)) * fullTravel / 2)));
        strips_[i].gain->setText(QString("%1%").arg(100 * group.gain, 0, 'f', 0));
        QPixmap swatch(16, 16);
        swatch.fill(shownColorOf(group.color));
        strips_[i].color->setIcon(swatch);
    }
}

}  // namespace airlight::editor
