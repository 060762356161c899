// The Plasma wallpaper that shows dusklife on one screen, on the desktop or on the lock screen.
//
// It starts the program on a Wayland display of its own, and shows the program's surface. Whatever
// fails, a plain sky remains, and the desktop and the lock go on working.

import QtQuick
import org.kde.plasma.plasmoid
import org.kde.plasma.plasma5support as Plasma5Support

WallpaperItem {
    id: root

    readonly property bool isDesktop: Qt.application.name === "plasmashell"
    // Plasma keeps the wallpapers of other activities out of sight, and moves a wallpaper to another
    // window when screens change. A display cannot move, so each showing gets a new one.
    readonly property var shownIn: visible && width > 0 ? Window.window : null
    property string failure: ""

    function quoted(word) {
        return "'" + word.replace(/'/g, "'\\''") + "'";
    }

    function start() {
        const script = decodeURIComponent(Qt.resolvedUrl("../start").toString().replace("file://", ""));
        // The leftmost screen has the main board, as it does in the saver.
        const isMain = Qt.application.screens.every(other => (other.virtualX - Screen.virtualX || other.virtualY - Screen.virtualY) >= 0);
        const mode = isDesktop ? "--wallpaper" : "--lock-screen";
        program.connectSource(["sh", script, mode, display.item.socket, isMain ? "" : Screen.name].map(quoted).join(" "));
    }

    onShownInChanged: {
        display.source = "";
        if (shownIn) {
            // Qt aborts the whole process if it cannot make a socket, so try the folder first. The
            // comment makes each command unique, since equal commands would share one result.
            probe.connectSource('path=$(mktemp "${XDG_RUNTIME_DIR:?}/dusklife-XXXXXXXX") && rm "$path" && echo "$path" # ' + Math.random());
        }
    }

    Plasma5Support.DataSource {
        id: probe
        engine: "executable"
        onNewData: (source, data) => {
            if (root.shownIn && data["exit code"] === 0) {
                display.setSource("Display.qml", { socket: data.stdout.trim() });
            }
            disconnectSource(source);
        }
    }

    Plasma5Support.DataSource {
        id: program
        engine: "executable"
        onNewData: (source, data) => {
            const hasFailed = data["exit code"] !== 0;
            root.failure = hasFailed ? data.stderr.trim().split("\n").pop() : "";
            pause.interval = hasFailed ? Math.min(2 * pause.interval, 60000) : 1000;
            pause.restart();
            disconnectSource(source);
        }
    }

    Timer {
        id: pause
        interval: 1000
    }

    Timer {
        interval: 1
        running: display.status === Loader.Ready && !pause.running && program.connectedSources.length === 0
        onTriggered: root.start()
    }

    Rectangle {
        anchors.fill: parent
        color: "#0d0b21"
    }

    Text {
        anchors.centerIn: parent
        width: parent.width / 2
        visible: root.isDesktop
        color: "#b8b2d8"
        horizontalAlignment: Text.AlignHCenter
        wrapMode: Text.Wrap
        textFormat: Text.PlainText
        text: display.status === Loader.Error
            ? "Dusklife needs Qt's Wayland compositor module. `dusklife doctor` names the package."
            : root.failure
    }

    // These two are loaded apart, so that a missing QML module does not take this file with it.
    Loader {
        id: display
        anchors.fill: parent
        onLoaded: item.isResting = Qt.binding(() => cover.item?.isCovered ?? false)
    }

    Loader {
        id: cover
        active: root.isDesktop
        source: "Cover.qml"
    }
}
