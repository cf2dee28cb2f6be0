"""Two GTK 3 entries and a password field, which keep their texts in the file named first."""

import json
import os
import sys
import time
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib  # noqa: E402

report = Path(sys.argv[1])
GLib.set_prgname(sys.argv[2])
from gi.repository import Gtk  # noqa: E402  (it takes the program's name as it loads)


def write(*_):
    focus = next((index for index, field in enumerate(fields) if field.has_focus()), None)
    draft = report.with_suffix(".new")
    texts = [field.get_text() for field in fields]
    draft.write_text(json.dumps({"texts": texts, "focus": focus, "times": times}))
    draft.replace(report)


times = []  # when each character came. With TIMED set, only they are noted until Enter.
Gtk.Settings.get_default().props.gtk_entry_select_on_focus = False
password = Gtk.Entry(visibility=False, input_purpose=Gtk.InputPurpose.PASSWORD)
fields = [Gtk.Entry(), Gtk.Entry(), password]
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for field in fields:
    box.add(field)
    timed = "TIMED" in os.environ
    field.connect("changed", (lambda _: times.append(time.monotonic())) if timed else write)
    field.connect("activate", write)
    field.connect("notify::has-focus", write)
window = Gtk.Window(title=report.name, default_width=600, child=box)
window.show_all()
write()
Gtk.main()
