"""Words two sources of one name that make one sound, as "a man talks and another man talks"."""

import re

from workbench.prompts.forms import Denial, Forms, Statement

_ARTICLE = r"(?:an?|the) "


def as_first(forms: Forms) -> Forms:
    """Beside the second, it is denied as "the first man"."""
    denial = forms.absent
    name = "the first " + re.sub(f"^{_ARTICLE}", "", denial.subject)
    doing = denial.name.removeprefix(denial.subject).strip()
    sound = f"sound of {name} {doing}"
    first = Denial(
        the=f"the {sound}".replace(" or ", " and "),
        the_plural=False,
        any=f"{name} {doing}",
        no=f"no trace of {name} {doing}",
        no_plural=False,
        no_clauses=(f"{name} is not {doing}",) * 2,
        unheard=f"{name} cannot be heard {doing}",
        subject=name,
        name=f"{name} {doing}",
    )
    phrase = _renamed(forms.present, "the first ").phrase
    return forms._replace(absent_otherwise=first, phrase=phrase, takes_in=frozenset(), pronoun="")


def as_second(forms: Forms, first: Forms) -> Forms:
    """It is "a second man", except in an omission that leaves the first out."""
    present = _renamed(forms.present, "a second ")
    return forms._replace(
        present=present,
        faint=(_renamed(forms.faint[0], "a second "),),
        phrase=present.phrase,
        after=first.number,
        otherwise=(forms.present, forms.faint[0]),
        takes_in=frozenset(),
        pronoun="",
    )


def _renamed(statement: Statement, ordinal: str) -> Statement:
    def changed(text: str) -> str:
        return re.sub(rf"^((?:the (?:very )?faint sound of )?){_ARTICLE}", rf"\1{ordinal}", text)

    return statement._replace(
        noun=changed(statement.noun),
        clauses=tuple(map(changed, statement.clauses)),
        subject=changed(statement.subject),
        named=changed(statement.named),
    )
