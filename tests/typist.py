"""Someone typing into a plain string. In their texts, | stands for the caret."""

from keyboard_app.session.preferences import Preferences
from keyboard_app.session.session import Session
from keyboard_app.session.string_field import StringField


class Typist:
    def __init__(self, engine):
        self.engine = engine
        self.field = StringField()
        self.session = Session(engine, self.field, Preferences())

    def open(self, text):
        self.session.learner.learn_everything()
        self.field.load(*text.split("|", 1))

    def type(self, text):
        for character in text:
            if character in "\t\b":
                self.press("Tab" if character == "\t" else "Backspace")
            else:
                self.session.type_text(character)

    def press(self, *keys):
        for key in keys:
            caret = self.field.selection()[1]
            if command := self.session.command_for([key], key == "Tab"):
                command()
            elif key == "Backspace":
                self.field.replace(caret - 1, caret, "", caret - 1, joins=False)
            elif key == "Left":
                self.field.select(caret - 1, caret - 1)
            elif key == "Tab":
                self.session.type_text("\t")
            else:
                self.session.editing.travel({"Ctrl+Z": False, "Ctrl+Shift+Z": True}[key])

    def wants_capital(self):
        return self.session.wants_capital()

    def click_text(self, text):
        self.session.click_text(text)

    def undo(self):
        self.press("Ctrl+Z")

    def delete_word(self):
        self.session.editing.delete_word()

    def take_phrase(self):
        self.session.take_phrase()

    def next_misspelling(self):
        self.session.proofreader.select_next()

    def take(self, word):
        self.press(f"Ctrl+{self.offers.index(word) + 1}")

    def leave_alone(self):
        let_time_pass(self.session.agenda)

    @property
    def text(self):
        at, field = self.field.selection()[1], self.field
        return f"{field.excerpt(0, at).text}|{field.excerpt(at, field.length()).text}"

    @property
    def offers(self):
        return [candidate.label for candidate in self.session.view.candidates]

    @property
    def grey(self):
        return self.session.view.grey

    @property
    def underlined(self):
        self.leave_alone()
        marks = self.session.proofreader.marks
        return [self.field.excerpt(mark.start, mark.end).text for mark in marks]


def let_time_pass(agenda):
    """Until nothing is waiting, which is after a finished sentence has been learned."""
    clock, ahead = agenda.clock, 0
    agenda.clock = lambda: clock() + ahead
    while (wait := agenda.wait()) is not None:
        ahead += wait
        agenda.run()
    agenda.clock = clock


def counts(engine):
    return {entry.text.lower(): entry.typed for entry in engine.words.learned()}


def offers_after(typist, keys):
    """In a new document, so that only what was learned can bring a word up."""
    typist.open("")
    typist.type(keys)
    offers = typist.offers
    typist.press(*["Backspace"] * len(keys))
    return offers
