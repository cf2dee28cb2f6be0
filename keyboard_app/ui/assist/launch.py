"""Starts the assist with the window, or waits to offer it. Until then none of it is imported."""

from functools import partial

from keyboard_app.ui.editor.pane import EditorPane

WORDS_BEFORE_OFFER = 40  # a few sentences, by which the user knows what suggestions are


def start_or_offer(pane: EditorPane, for_this_run: bool) -> None:
    if for_this_run or pane.engine.profile.setting("assist"):
        from keyboard_app.ui.assist.controller import controller_for

        controller_for(pane).driver.resume()
    else:
        pane.session.learner.learned.connect(partial(_offer_if_due, pane))


def _offer_if_due(pane: EditorPane) -> None:
    engine = pane.engine
    if engine.profile.setting("assist") is not None:
        return
    if engine.words.typed_total() < WORDS_BEFORE_OFFER:
        return
    language = engine.language(pane.session.caret().before[-300:])
    if language and language.code == "en":
        from keyboard_app.ui.assist.controller import controller_for
        from keyboard_app.ui.assist.offer import AssistOffer

        pane.settings.keep("assist", False)  # answered or not, it is not offered again
        pane.add_banner(AssistOffer(controller_for(pane)))
