"""Two GTK 3 entries and a password field, which keep their texts in the file named first."""

import json
import sys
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
    draft.write_text(json.dumps({"texts": [field.get_text() for field in fields], "focus": focus}))
    draft.replace(report)


Gtk.Settings.get_default().props.gtk_entry_select_on_focus = False
password = Gtk.Entry(visibility=False, input_purpose=Gtk.InputPurpose.PASSWORD)
fields = [Gtk.Entry(), Gtk.Entry(), password]
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for field in fields:
    box.add(field)
    field.connect("changed", write)
    field.connect("notify::has-focus", write)
window = Gtk.Window(title=report.name, default_width=600, child=box)
window.show_all()
write()
Gtk.main()
