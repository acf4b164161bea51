import subprocess
import sys

SCRIPT = """
from PySide6 import QtCore, QtGui, QtWidgets
from tokstudio.gui.results.qt_classes import make_all_classes

def unmade():
    return sum(len(set(dir(module)) - set(vars(module))) for module in (QtCore, QtGui, QtWidgets))

application = QtCore.QCoreApplication([])
print(unmade() > 100)
make_all_classes(application, application.quit)
application.exec()
print(unmade())
"""


def test_every_qt_class_is_created_before_another_thread_needs_it():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split() == ["True", "0"]
