"""Slurs and obscenities, which are offered only to someone who has typed them.

The list is model-labelled. It leaves out words for the body, illness, sex and identity: people who
write through a predictor need those.
"""

import re

_OBSCENE = re.compile(
    r"""\w*(?:fuck|bullshit|cocksuck|asshole|arsehole|blowjob|handjob|bitch|faggot)\w*
      | \w*(?<!s)nigg[ae][rsz](?!d)\w*
      | (?:horse|bat|dip|ape|chicken)?shit(?:e|t\w+|head|hole|load|less|face|show|storm)?
      | cunt\w* | twat | wank(?:e[dr]|ing)? | piss(?:ed|er|es|ing|y)? | bollock\w* | tosser
      | bugger\w* | (?:dumb|jack|smart|bad|fat|kick)?ass(?:es|hat|wipe)? | arse | arsed | bastard
      | dick(?:head|wad)? | cock | prick | puss(?:y|ies) | tits | titt(?:y|ies) | boob(?:ies)?
      | slut\w* | whore\w* | whoring | skank\w* | milf | hentai | porno | pornhub | dildo | jizz
      | cum(?:ming|shot)? | clit | boner | douche(?:bag)? | turd | crap(?:py|ped|ping|per)?
      | shag(?:ged|ging)? | god?damn?(?:ed|it|mit)? | dam[mn]it | damn | wtf | stfu | lmfao | ffs
      | nigga | negro(?:es|id)? | negress | coon | dark(?:ie|y) | pickaninn(?:y|ies) | sambo
      | golliwog | wog | paki | chink | chinam[ae]n | gook | jap | coolie | spick? | wetback
      | beaner | kike | yid | wop | dago(?:es)? | kraut | polack | honk(?:y|ies) | whitey | redskin
      | squaw | injun | raghead | towelhead | pikey | gyp(?:ped)? | kaffir | mulatto(?:es)?
      | fag | fagot | dyke | poofter | lesbo | homo | trann(?:y|ies) | shemale
      | retard(?:ed)? | libtard | spaz | mong | mongoloid
    """,
    re.VERBOSE,
)
_INNOCENT = frozenset({"assess", "cummings", "lesbos"})


def is_obscene(word: str) -> bool:
    """`word` is folded."""
    stem = word.removesuffix("'s")
    singular = stem.removesuffix("s")
    return stem not in _INNOCENT and any(map(_OBSCENE.fullmatch, (stem, singular)))
