#include "panels/material_swatches.h"
#include <QLabel>
#include <QPainter>
#include <QToolButton>
#include "qt_text.h"

namespace airlight::editor {

namespace {

struct Swatch {
    const char* name;
    Vec3 color;
    double metallic, roughness;
    double transmission = 0, clearcoat = 0, sheen = 0;
};

const std::array<Swatch, 11> swatches{{
    {"White paint", Vec3(0.8), 0, 0.8},
    {"Concrete", {0.36, 0.35, 0.32}, 0, 0.9},
    {"Brick", {0.33, 0.11, 0.06}, 0, 0.9},
    {"Varnished wood", {0.26, 0.12, 0.04}, 0, 0.5, 0, 1},
    {"Velvet", {0.05, 0.07, 0.22}, 0, 1, 0, 0, 0.4},
    {"Black plastic", Vec3(0.02), 0, 0.3},
    {"Brushed steel", {0.56, 0.57, 0.58}, 1, 0.35},
    {"Brass", {0.91, 0.78, 0.42}, 1, 0.25},
    {"Copper", {0.95, 0.64, 0.54}, 1, 0.25},
    {"Mirror", Vec3(0.95), 1, 0},
    {"Glass", Vec3(1), 0, 0, 1},
}};

/// Unset if it has no material.
std::optional<std::string> materialPrefixOf(const Selection& selection) {
    if (selection.partKind == "material") return "";
    const bool hasOne = selection.table == "shape" || selection.table == "ground" || selection.table == "terrain";
    return hasOne ? std::optional("material.") : std::nullopt;
}

QIcon ballOf(const Swatch& swatch) {
    QPixmap ball(48, 48);
    ball.fill(Qt::transparent);
    const auto shade = [&](double gain) {
        const auto code = [&](double level) { return static_cast<float>(srgbFromLinear(glm::min(gain * level, 1.0))); };
        return QColor::fromRgbF(code(swatch.color.r), code(swatch.color.g), code(swatch.color.b),
                                swatch.transmission > 0 ? 0.35F : 1);
    };
    const double roughness = swatch.clearcoat > 0 ? 0.1 : swatch.roughness;
    QRadialGradient light(17, 15, 32);
    light.setStops({{0, roughness < 0.6 ? QColor(Qt::white) : shade(1.3)},
                    {0.12 + (0.4 * roughness), shade(1)},
                    {1, shade(swatch.metallic > 0 ? 0.03 : 0.25)}});
    QPainter painter(&ball);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(light);
    painter.drawEllipse(2, 2, 44, 44);
    return ball;
}

void paintSelection(Document& document, const Swatch& swatch) {
    Scene scene = document.scene();
    const std::map<std::string, Value> values{{"shading", std::string("pbr")},
                                              {"base_color", Numbers{swatch.color.r, swatch.color.g, swatch.color.b}},
                                              {"metallic", swatch.metallic},
                                              {"roughness", swatch.roughness},
                                              {"transmission", swatch.transmission},
                                              {"clearcoat", swatch.clearcoat},
                                              {"sheen", swatch.sheen}};
    for (const Selection& selection : document.selections()) {
        const std::optional<std::string> prefix = materialPrefixOf(selection);
        for (auto value = values.begin(); prefix && value != values.end(); ++value)
            store(scene, selection, *prefix + value->first, value->second);
    }
    document.edit(scene, swatch.name);
}

}  // namespace

MaterialSwatches::MaterialSwatches(Document& document) : document_(document) {
    auto* balls = new QHBoxLayout;
    balls->setSpacing(0);
    for (const Swatch& swatch : swatches) {
        auto* button = new QToolButton;
        button->setIcon(ballOf(swatch));
        button->setIconSize({22, 22});
        button->setFixedSize(29, 29);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        button->setToolTip(swatch.name);
        connect(button, &QToolButton::clicked, this, [&document, &swatch] { paintSelection(document, swatch); });
        balls->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(balls);
    column->addLayout(textures_);
    textures_->setAlignment(Qt::AlignLeft);
}

void MaterialSwatches::refresh() {
    const Selection& selection = document_.selection();
    const bool hasMaterial = materialPrefixOf(selection).has_value();
    setVisible(hasMaterial);
    if (!hasMaterial || document_.inGesture()) return;
    while (const QLayoutItem* old = textures_->takeAt(0)) {
        delete old->widget();
        delete old;
    }
    int count = 0;
    for (const auto& [role, size, thumbnail] : document_.loaded().texturesOf(selection)) {
        auto* label = new QLabel;
        label->setObjectName("texture");
        label->setPixmap(QPixmap::fromImage(
            QImage(thumbnail.display.data(), thumbnail.size.width, thumbnail.size.height, QImage::Format_RGBA8888)
                .copy()));
        label->setToolTip(tr("%1, %2 × %3").arg(qt(captionOf(role))).arg(size.width).arg(size.height));
        textures_->addWidget(label, count / 4, count % 4);
        ++count;
    }
}

}  // namespace airlight::editor
