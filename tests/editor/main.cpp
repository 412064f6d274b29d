#include <QApplication>

#include "support/files.h"

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const airlight::test::ScratchFolder home;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path.c_str());
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("airlight");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    return RUN_ALL_TESTS();
}
