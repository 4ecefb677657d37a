// Draws the benchmark's scenes with Qt Quick, offscreen on OpenGL, as src/engines/qt_quick.rs commands it.
//
// Commands come on standard input, one a line. They are only collected until "frame", which carries them out, draws,
// and answers with the CPU and total times in milliseconds. "picture" answers with the last frame's RGBA bytes.

#include <QElapsedTimer>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuickGraphicsDevice>
#include <QQuickItem>
#include <QQuickRenderControl>
#include <QQuickRenderTarget>
#include <QQuickWindow>
#include <functional>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

const char BOX[] = R"(
import QtQuick
Rectangle { antialiasing: true }
)";

// Before Qt 6.11 a border cannot keep its width under a zoom, and is made again for each scale.
const char PATH[] = R"(
import QtQuick
import QtQuick.Shapes
Shape {
    id: shape
    property alias color: style.fillColor
    property alias outline: svg.path
    property bool evenOdd
    property bool border
    ShapePath {
        id: style
        fillRule: shape.evenOdd ? ShapePath.OddEvenFill : ShapePath.WindingFill
        strokeColor: "#20242c"
        joinStyle: ShapePath.BevelJoin
)"
#if QT_VERSION >= QT_VERSION_CHECK(6, 11, 0)
                    "cosmeticStroke: true; strokeWidth: shape.border ? 1 : -1"
#else
                    "strokeWidth: shape.border && shape.parent ? 1 / shape.parent.scale : -1"
#endif
                    R"(
        PathSvg { id: svg }
    }
}
)";

// The same rows as src/table.rs describes.
const char TABLE[] = R"(
import QtQuick
ListView {
    id: table
    property string family
    reuseItems: true
    delegate: Rectangle {
        id: row
        required property int index
        width: 1920
        height: 24
        color: index % 2 ? "#f5f5f5" : "transparent"
        Repeater {
            model: ["Row ", "Order ", "Batch ", "Part ", "Invoice ", "Shipment "]
            Text {
                required property int index
                required property string modelData
                x: 8 + 320 * index
                y: 17 - baselineOffset
                text: modelData + row.index * (1 + 7919 * index) % 1000003
                textFormat: Text.PlainText
                renderType: Text.NativeRendering
                color: "#20242c"
                font.family: table.family
                font.pixelSize: 14
            }
        }
    }
}
)";

template <typename T> T next() {
    T value{};
    std::cin >> value;
    return value;
}

// A length, one space, and that many bytes.
QByteArray nextBytes() {
    QByteArray bytes(next<qsizetype>(), 0);
    std::cin.ignore().read(bytes.data(), bytes.size());
    return bytes;
}

class Driver {
public:
    Driver(QSize size, int samples) {
        QSurfaceFormat format;
        format.setDepthBufferSize(24);
        format.setStencilBufferSize(8);
        context.setFormat(format);
        surface.setFormat(format);
        surface.create();
        if (!context.create() || !context.makeCurrent(&surface))
            qFatal("Qt could not open an OpenGL context");
        target = std::make_unique<QOpenGLFramebufferObject>(size);
        window.setGraphicsDevice(QQuickGraphicsDevice::fromOpenGLContext(&context));
        if (!control.initialize())
            qFatal("Qt Quick could not start");
        window.setRenderTarget(samples > 1 ? multisampledTarget(size, samples)
                                           : QQuickRenderTarget::fromOpenGLTexture(target->texture(), size));
        window.setColor(Qt::white);
        window.resize(size);
        window.contentItem()->setSize(size);
        items[0] = window.contentItem();
    }

    void serve() {
        for (std::string command; std::cin >> command;) {
            if (command == "frame")
                frame();
            else if (command == "picture")
                picture();
            else if (command == "font")
                font();
            else
                edits.push_back(readEdit(command, next<int>()));
        }
    }

private:
    QQuickRenderTarget multisampledTarget(QSize size, int samples) {
        QOpenGLFramebufferObjectFormat format;
        format.setSamples(samples);
        multisampled = std::make_unique<QOpenGLFramebufferObject>(size, format);
        multisampled->bind();
        GLint buffer = 0;
        context.functions()->glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                                   GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &buffer);
        return QQuickRenderTarget::fromOpenGLRenderBuffer(buffer, size, samples);
    }

    std::function<void()> readEdit(const std::string &command, int id) {
        if (command == "move") {
            const QPointF to{next<double>(), next<double>()};
            return [=] { items[id]->setPosition(to); };
        }
        if (command == "scale")
            return [=, scale = next<double>()] { items[id]->setScale(scale); };
        if (command == "color")
            return [=, color = QColor(next<QRgb>())] { items[id]->setProperty("color", color); };
        if (command == "scroll")
            return [=, offset = next<double>()] { items[id]->setProperty("contentY", offset); };
        if (command == "show")
            return [=, shown = next<bool>()] { items[id]->setVisible(shown); };
        if (command == "clip") {
            return [=] {
                items[id]->setSize(items[id]->childrenRect().size());
                items[id]->setClip(true);
            };
        }
        const int parent = next<int>();
        const QRectF rect{next<double>(), next<double>(), next<double>(), next<double>()};
        return [=, make = readLook(command)] {
            QQuickItem *item = items[id] = make();
            item->setTransformOrigin(QQuickItem::TopLeft);
            item->setPosition(rect.topLeft());
            item->setSize(rect.size());
            item->setParentItem(items[parent]);
        };
    }

    std::function<QQuickItem *()> readLook(const std::string &kind) {
        const auto maker = [this](const char *qml, QVariantMap properties) {
            return [=] { return create(qml, properties); };
        };
        if (kind == "group")
            return [] { return new QQuickItem; };
        if (kind == "box")
            return maker(BOX, {{"color", QColor(next<QRgb>())}, {"radius", next<double>()}});
        if (kind == "table")
            return maker(TABLE, {{"model", next<int>()}, {"family", family}});
        if (kind != "path")
            qFatal("there is no command named %s", kind.c_str());
        return maker(PATH, {{"color", QColor(next<QRgb>())},
                            {"evenOdd", next<bool>()},
                            {"border", next<bool>()},
                            {"outline", QString(nextBytes())}});
    }

    QQuickItem *create(const char *qml, const QVariantMap &properties) {
        auto [entry, isNew] = components.try_emplace(qml, &engine);
        QQmlComponent &component = entry->second;
        if (isNew)
            component.setData(qml, QUrl());
        QObject *object = component.beginCreate(engine.rootContext());
        if (!object)
            qFatal("%s", qPrintable(component.errorString()));
        for (auto property = properties.begin(); property != properties.end(); ++property)
            object->setProperty(qPrintable(property.key()), property.value());
        component.completeCreate();
        return static_cast<QQuickItem *>(object);
    }

    void font() {
        const int id = QFontDatabase::addApplicationFontFromData(nextBytes());
        family = QFontDatabase::applicationFontFamilies(id).value(0);
    }

    void frame() {
        QElapsedTimer timer;
        timer.start();
        for (const auto &edit : edits)
            edit();
        control.polishItems();
        control.beginFrame();
        control.sync();
        control.render();
        // Ending the frame makes the OpenGL calls, and a software driver shades vertices inside those.
        const double cpu = timer.nsecsElapsed() / 1e6;
        control.endFrame();
        if (multisampled)
            QOpenGLFramebufferObject::blitFramebuffer(target.get(), multisampled.get());
        context.functions()->glFinish();
        const double total = timer.nsecsElapsed() / 1e6;
        edits = {};
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        std::cout << cpu << ' ' << total << std::endl;
    }

    void picture() {
        context.makeCurrent(&surface);
        const QImage image = target->toImage().convertToFormat(QImage::Format_RGBA8888);
        std::cout.write(reinterpret_cast<const char *>(image.constBits()), image.sizeInBytes()).flush();
    }

    QOpenGLContext context;
    QOffscreenSurface surface;
    std::unique_ptr<QOpenGLFramebufferObject> target, multisampled;
    QQmlEngine engine;
    QQuickRenderControl control;
    QQuickWindow window{&control};
    QString family;
    std::unordered_map<const char *, QQmlComponent> components;
    std::unordered_map<int, QQuickItem *> items;
    std::vector<std::function<void()>> edits;
};

} // namespace

int main(int argc, char **argv) {
    std::ios::sync_with_stdio(false);
    QGuiApplication application(argc, argv);
    QQuickWindow::setGraphicsApi(QSGRendererInterface::OpenGL);
    const QSize size{next<int>(), next<int>()};
    Driver driver(size, next<int>());
    driver.serve();
    // Taking a large scene apart is slow, and of no use.
    std::_Exit(0);
}
