// Tells whether a maximised or fullscreen window covers this screen. KWin does not tell the desktop.

import QtQuick
import org.kde.kitemmodels
import org.kde.kwindowsystem
import org.kde.taskmanager as TaskManager

Item {
    id: cover

    readonly property bool isCovered: covering.count > 0 && !KWindowSystem.showingDesktop

    TaskManager.VirtualDesktopInfo {
        id: desktops
    }

    TaskManager.ActivityInfo {
        id: activities
    }

    KSortFilterProxyModel {
        id: covering

        sourceModel: TaskManager.TasksModel {
            groupMode: TaskManager.TasksModel.GroupDisabled
            virtualDesktop: desktops.currentDesktop
            activity: activities.currentActivity
            screenGeometry: Qt.rect(cover.Screen.virtualX, cover.Screen.virtualY, cover.Screen.width, cover.Screen.height)
            filterByVirtualDesktop: true
            filterByActivity: true
            filterByScreen: true
            filterMinimized: true
        }

        filterRowCallback: (row, parent) => {
            const is = role => sourceModel.data(sourceModel.index(row, 0, parent), role);
            return is(TaskManager.AbstractTasksModel.IsMaximized) || is(TaskManager.AbstractTasksModel.IsFullScreen);
        }
    }
}
