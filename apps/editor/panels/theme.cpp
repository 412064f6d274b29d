#include "panels/theme.h"

#include <QPainter>
#include <QProxyStyle>
#include <map>

namespace airlight::editor {
namespace {

class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* out) const override {
        // A press on a slider's groove starts a drag from there.
        return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                    : QProxyStyle::styleHint(hint, option, widget, out);
    }
};

constexpr const char* styleSheet = R"(
    QMainWindow::separator { background: #131519; width: 2px; height: 2px; }
    QDockWidget { color: #8d94a3; font-weight: bold; }
    QDockWidget::title { background: #1b1d22; padding: 7px 10px; }
    QToolBar { background: #1b1d22; border: none; border-bottom: 2px solid #131519; padding: 4px; spacing: 2px; }
    QToolBar::separator { background: #343842; width: 1px; margin: 5px 7px; }
    QToolBar QToolButton { padding: 4px 7px; border-radius: 5px; }
    QToolBar QToolButton:hover { background: #30343d; }
    QToolBar QToolButton:checked { background: #4a3a22; color: #ffc777; }
    QToolBar QToolButton::menu-indicator { image: none; }
    QToolBar QToolButton#qt_toolbar_ext_button { background: #8d94a3; padding: 0; }
    QMenuBar, QStatusBar { background: #1b1d22; }
    QStatusBar, QStatusBar QLabel { color: #9aa1b0; }
    QStatusBar::item { border: none; }
    QLineEdit { background: #16181c; border: 1px solid #31353e; border-radius: 4px; padding: 2px 3px; }
    QLineEdit:focus { border-color: #f0a03c; }
    QSlider::groove:horizontal { height: 4px; background: #383c46; border-radius: 2px; }
    QSlider::sub-page:horizontal { background: #c98634; border-radius: 2px; }
    QSlider::handle:horizontal { width: 12px; margin: -4px 0; background: #e9ebf0; border-radius: 6px; }
    QCheckBox::indicator:unchecked { border: 1px solid #565c69; border-radius: 2px; background: #16181c; }
    QScrollBar:vertical { background: transparent; width: 9px; }
    QScrollBar::handle:vertical { background: #414652; border-radius: 4px; min-height: 24px; }
    QScrollBar::add-line, QScrollBar::sub-line, QScrollBar::add-page, QScrollBar::sub-page { height: 0; background: none; }
    QTreeView, QListView { background: #22252b; outline: none; }
    QTreeView::item { padding: 3px 0; }
    QListView::item:hover { background: #30343d; border-radius: 5px; }
    #title { font-size: 15px; font-weight: bold; padding-bottom: 4px; }
    #heading { color: #f0a03c; font-weight: bold; padding-top: 8px; }
    #help { color: #8d94a3; border-top: 1px solid #31353e; padding-top: 6px; }
    #offer { background: #f0a03c; color: #16181c; border-radius: 6px; padding: 9px 16px; }
)";

}  // namespace

void applyTheme(QApplication& application) {
    QApplication::setStyle(new Style);
    QPalette palette(QColor(0x30343d), QColor(0x22252b));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, QColor(0xdfe2e8));
        palette.setColor(QPalette::Disabled, role, QColor(0x6a707c));
    }
    palette.setColor(QPalette::Base, QColor(0x16181c));
    palette.setColor(QPalette::ToolTipBase, QColor(0x16181c));
    palette.setColor(QPalette::PlaceholderText, QColor(0x7d8492));
    palette.setColor(QPalette::Highlight, QColor(0x6b4e24));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    QApplication::setPalette(palette);
    application.setStyleSheet(styleSheet);
}

QIcon iconFor(const std::string& name) {
    static const std::map<std::string, std::pair<const char*, QRgb>> glyphs{
        {"render", {"▦", 0xaab1c0}},      {"camera", {"◉", 0xaab1c0}},   {"exposure", {"◐", 0xaab1c0}},
        {"sun", {"☀", 0xffb84d}},         {"moon", {"☾", 0xc7d2f0}},     {"sky", {"◓", 0x6fb1f5}},
        {"ground", {"▬", 0x8fae6e}},      {"model", {"◈", 0xc49bf0}},    {"shape", {"■", 0x9d8fe0}},
        {"light", {"✦", 0xffe08a}},       {"lamp", {"✦", 0xffe08a}},     {"fog", {"≋", 0x9fd8e6}},
        {"classic_fog", {"≈", 0x9fd8e6}}, {"material", {"●", 0xe08f8f}}, {"move", {"✥", 0xdfe2e8}},
        {"place", {"◷", 0xffb84d}},       {"point", {"◎", 0x8fe0a8}},    {"terrain", {"▲", 0x8fae6e}},
        {"water", {"≋", 0x6fb7e8}},       {"turn", {"↻", 0xdfe2e8}},     {"scale", {"⇱", 0xdfe2e8}},
        {"cloud", {"☁", 0xdfe6f0}},       {"group", {"☰", 0xffe08a}},    {"aim", {"⌖", 0xffe08a}}};
    static std::map<std::string, QIcon> made;
    QIcon& icon = made[name];
    if (!icon.isNull()) return icon;
    const auto [glyph, color] = glyphs.contains(name) ? glyphs.at(name) : std::pair<const char*, QRgb>("◇", 0xaab1c0);
    QImage image(48, 48, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    QFont font("DejaVu Sans");
    font.setPixelSize(44);
    painter.setFont(font);
    painter.setPen(QColor(color));
    painter.drawText(image.rect(), Qt::AlignCenter, glyph);
    painter.end();
    return icon = QPixmap::fromImage(image);
}

}  // namespace airlight::editor
