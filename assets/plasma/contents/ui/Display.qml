// A Wayland display with one output, which shows one surface and gives it no input.

import QtQuick
import QtWayland.Compositor
import QtWayland.Compositor.XdgShell

Item {
    id: display

    required property string socket
    // While this is true the surface gets no frame callbacks, so the program draws nothing.
    property bool isResting: false
    property XdgToplevel toplevel: null
    property WaylandClient client: null
    property var window: null
    readonly property size size: Qt.size(width, height)

    // The first WaylandCompositor in a process takes over all of the process's key events, and
    // retypes them on a US keyboard. A password would then never match on any other layout. Later
    // compositors do not, and the first lets go when it is destroyed, so that one is a decoy.
    Component.onCompleted: {
        window = Window.window;
        const decoy = decoyCompositor.createObject(display, { socketName: socket + "-decoy" });
        realCompositor.createObject(display, { socketName: socket });
        decoy.destroy();
    }

    // Qt leaves a client connected when its compositor goes, and then crashes on the client's buffer.
    Component.onDestruction: client?.close()

    onSizeChanged: toplevel?.sendFullscreen(size)
    // A new frame of the window sends the callback that the program has been waiting for.
    onIsRestingChanged: picture.update()

    Component {
        id: decoyCompositor

        WaylandCompositor {
            useHardwareIntegrationExtension: false
        }
    }

    Component {
        id: realCompositor

        WaylandCompositor {
            useHardwareIntegrationExtension: false
            onSurfaceCreated: surface => display.client = surface.client

            WaylandOutput {
                window: display.window
                sizeFollowsWindow: true
                automaticFrameCallback: !display.isResting
            }

            XdgShell {
                onToplevelCreated: (toplevel, xdgSurface) => {
                    display.toplevel = toplevel;
                    picture.surface = xdgSurface.surface;
                    toplevel.sendFullscreen(display.size);
                }
            }
        }
    }

    WaylandQuickItem {
        id: picture
        anchors.fill: parent
        enabled: false
        inputEventsEnabled: false
        focusOnClick: false
    }
}
