"""What the user has just written on other pages, which shows the network their subject and style.

It is held in memory only, and only what was learned comes here.
"""

from keyboard_app.assist.sample import PAGE_BREAK

CHARACTERS = 8000  # more than the network's window holds


class RecentPages:
    def __init__(self) -> None:
        self._pages: list[list[str]] = []  # each as the passages that were learned from it

    def add(self, passage: str, page: str) -> None:
        """`page` is the text before the caret."""
        if not self._ends_with(page):
            self._pages.append([])
        self._pages[-1].append(passage[-CHARACTERS:])
        while sum(len(each) for passages in self._pages for each in passages) > CHARACTERS:
            del self._pages[0][0]
            self._pages = list(filter(None, self._pages))

    def before(self, page: str) -> str:
        """The other pages. The network has usually read just this, so it costs no time."""
        if len(page) > CHARACTERS:
            return ""
        others = self._pages[:-1] if self._ends_with(page) else self._pages
        pages = "".join("".join(passages).strip() + PAGE_BREAK for passages in others)
        return pages.replace(" \n", "\n")  # each learned word has a space, which misleads it

    def _ends_with(self, page: str) -> bool:
        """Whether the newest page is this one: most of it is there, if a little was edited."""
        words = " ".join(page.split())
        passages = [" ".join(each.split()) for each in (self._pages[-1] if self._pages else ())]
        return sum(len(each) if each in words else -len(each) for each in passages) > 0
