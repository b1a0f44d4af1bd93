"""Find the name that a person meant, or say which ones come near."""

from collections.abc import Iterable
from difflib import get_close_matches

from inferdex.errors import InferdexError

MAX_SUGGESTIONS = 5


def near_names(name: str, known: Iterable[str]) -> list[str]:
    """Names spelled much like `name`, then the shortest that contain it."""
    spellings = {each.casefold(): each for each in sorted(known)}
    wanted = name.casefold()
    alike = get_close_matches(wanted, spellings, n=MAX_SUGGESTIONS, cutoff=0.7)
    containing = sorted((each for each in spellings if wanted in each), key=len)
    return [spellings[each] for each in dict.fromkeys([*alike, *containing])][:MAX_SUGGESTIONS]


def no_such(what: str, name: str, known: Iterable[str]) -> InferdexError:
    """The error for a miss, such as `There is no workload 'gpq'. Did you mean gpqa?`"""
    names = sorted(set(known))
    message = f"There is no {what} {name!r}."
    if near := near_names(name, names):
        return InferdexError(f"{message} Did you mean {', '.join(near)}?")
    if 0 < len(names) <= 4 * MAX_SUGGESTIONS:
        return InferdexError(f"{message} Choose from: {', '.join(names)}.")
    return InferdexError(message)


def find_name(what: str, name: str, known: Iterable[str]) -> str:
    """The known name that is `name`, in any letter case where that leaves no doubt."""
    names = set(known)
    if name in names:
        return name
    same = [each for each in names if each.casefold() == name.casefold()]
    if len(same) != 1:
        raise no_such(what, name, names)
    return same[0]
