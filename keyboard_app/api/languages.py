"""Which language's model serves a text. Each is loaded when first used."""

from keyboard_app.languages.identifier import ENGLISH
from keyboard_app.languages.pack import Pack
from keyboard_app.models.personal import PersonalModel
from keyboard_app.models.user import UserData
from keyboard_app.prediction.suggester import Suggester


class Languages:
    def __init__(self, user: UserData) -> None:
        self._user = user
        self._suggesters: dict[str, Suggester] = {}

    def suggester(self, code: str = ENGLISH.code) -> Suggester:
        """In step with the profile, whatever other processes have changed."""
        self._user.sync()
        if code not in self._suggesters:
            self._suggesters[code] = Suggester(PersonalModel(Pack(code), self._user))
        self._suggesters[code].model.catch_up()
        return self._suggesters[code]

    def is_listed(self, word: str) -> bool:
        """Whether a language in use has the folded word in its lexicon."""
        lexicons = (each.model.lexicon for each in self._suggesters.values())
        return any(lexicon.words.find(word) is not None for lexicon in lexicons)
