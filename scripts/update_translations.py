"""Brings resources/translations up to date with the program's texts, and compiles them.

A new text gets an empty translation in the .ts file. Fill it in, and run this again.
"""

import ast
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from tokstudio.explain.lessons import lessons
from tokstudio.gui.translation import CONTEXT
from tokstudio.utils import paths

FOLDER = paths.resource("translations")
_MARKERS = re.compile(
    r"tr|trn|phrase|Message|TokstudioError|DamagedProjectError|NotTextError|PatternNeededError"
)


def source_texts():
    texts = []
    for path in sorted(paths.PACKAGE.rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: call.lineno) if path.parent.name != "cli" else ():
            if _MARKERS.fullmatch(name := getattr(call.func, "id", "")):
                texts += [
                    each.value for each in call.args[: 1 + (name == "trn")] if isinstance(each, ast.Constant)
                ]
    for lesson in lessons():
        texts.append(lesson.title)
        for step in lesson.steps:
            texts += [step.title, step.says, step.aside, *(panel.name for panel in step.panels.values())]
            texts += [cell for row in step.table for cell in row]
    return list(dict.fromkeys(filter(None, texts)))


def translations_in(path):
    return {
        each.findtext("source"): each.findtext("translation")
        for each in ElementTree.parse(path).iter("message")
    }


def update(path, known):
    """Returns the texts that have no translation."""
    root = ElementTree.Element("TS", version="2.1", language=path.stem)
    root.append(ElementTree.Comment(" Model-written. "))
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for text in source_texts():
        message = ElementTree.SubElement(context, "message")
        message.tail = "\n"
        ElementTree.SubElement(message, "source").text = text
        ElementTree.SubElement(message, "translation").text = known.get(text)
    ElementTree.ElementTree(root).write(path, "utf-8", xml_declaration=True)
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), "-silent", path], check=True)
    return [text for text in source_texts() if not known.get(text)]


if __name__ == "__main__":
    for catalogue in FOLDER.glob("*.ts"):
        for missing in update(catalogue, translations_in(catalogue)):
            print(f"{catalogue.name} lacks: {missing}")
