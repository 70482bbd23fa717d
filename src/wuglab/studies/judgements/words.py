"""Made-up words as an experimenter typed them, in the lexicon's own symbols."""

from collections import defaultdict

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.errors import WuglabError
from wuglab.models.generalisation.model import RulesModel
from wuglab.notes import Notes
from wuglab.report.wording import counted, listed

log = Notes(__name__)

_SHOWN = 8
_SAME_SOUND, _SEVERAL = 0.7, 3
_LOOK_ALIKES = {"g": "ɡ", "ɡ": "g", ":": "ː", "ː": ":"}


def in_symbols_of(lexicon: Lexicon, words: pl.DataFrame, name: str) -> pl.DataFrame:
    """Each column of words, encoded. Capitals, and the spaces between phonemes, follow the lexicon."""
    real = pl.concat([lexicon.rows["lemma"], lexicon.rows["form"]]).unique()
    symbols = set(real.str.join().item())
    if lexicon.spelling.segments:
        known = {lexicon.spelling.decode_word(symbol) for symbol in symbols}
        words = _resegmented(words, known, name)
    elif (capitals := real.str.contains(r"^\p{Lu}").sum() / len(real)) < 0.05:
        words = words.select(pl.all().str.to_lowercase())
    elif capitals > 0.95 and real.str.contains(r"\p{Ll}").any():  # German nouns.
        words = words.select(
            pl.all().str.head(1).str.to_uppercase() + pl.all().str.slice(1).str.to_lowercase()
        )
    words = pl.DataFrame([lexicon.spelling.encode_all(column) for column in words])
    typed = pl.concat(words.get_columns()).unique()
    longest = max(typed.str.len_chars(), default=0)
    limits.refuse_past(limits.WORD_LENGTH, longest, name, "symbols in a word", "Give single words.")
    if strange := sorted(set(typed.str.join().item()) - symbols):
        shown = listed([repr(lexicon.spelling.decode_word(symbol)) for symbol in strange[:_SHOWN]])
        if sum(not symbols.issuperset(word) for word in typed) > 0.5 * len(typed) > 2:
            raise WuglabError(
                f"{name}: most words have symbols that the lexicon lacks, such as {shown}. Write them as "
                "the lexicon does: both in spelling, or both in the same phonemes with --segments."
            )
        log.warning("%s: the lexicon lacks %s, so words with such a symbol get low scores.", name, shown)
    return words


def _resegmented(words: pl.DataFrame, known: set[str], name: str) -> pl.DataFrame:
    """An unknown phoneme that is a row of known ones is read as those: `iːə` as `iː ə`."""
    met = {piece for column in words for word in column.unique() for piece in word.split()}
    cuts = {piece: " ".join(cut) for piece in sorted(met - known) if (cut := _cut(piece, known))}
    if not cuts:
        return words
    shown = listed([f"/{piece}/ as /{cut}/" for piece, cut in list(cuts.items())[:3]])
    log.info("%s: phonemes are read as the lexicon writes them, such as %s.", name, shown)
    return words.select(pl.all().str.extract_all(r"\S+").list.eval(pl.element().replace(cuts)).list.join(" "))


def _cut(text: str, known: set[str]) -> list[str]:
    """The fewest known phonemes that spell the text, or none."""
    letters = set("".join(known))
    text = "".join(letter if letter in letters else _LOOK_ALIKES.get(letter, letter) for letter in text)
    best: dict[int, list[str]] = {0: []}
    for end in range(1, min(len(text), limits.WORD_LENGTH) + 1):
        if ways := [[*cut, text[start:end]] for start, cut in best.items() if text[start:end] in known]:
            best[end] = min(ways, key=len)
    return best.get(len(text), [])


def in_transcription_of(rules: RulesModel, forms: pl.DataFrame, name: str) -> pl.Series:
    """The forms, with an affix's phoneme as the lexicon transcribes it: /ɨd/ where the items have /əd/.

    That is assumed only if the items never use the lexicon's phoneme, the two are nearly the same sound, and
    several forms that no rule gives differ in nothing else from their lemma's best form.
    """
    sounds, written = rules.sounds, forms["form"].to_list()
    if not sounds.inventory.phonemes:
        return forms["form"]
    used = set(sounds.inward("".join([*forms["lemma"], *written])))
    slips: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for answer in rules.answers(forms):
        own = sounds.inward(written[answer.row])
        if (
            answer.ways
            and not answer.way(written[answer.row])
            and len(best := answer.ways[0].form) == len(own)
        ):
            pairs = [(one, other) for one, other in zip(own, best, strict=True) if one != other]
            if len(pairs) == 1 and pairs[0][1] not in used and sounds.likeness(*pairs[0]) >= _SAME_SOUND:
                slips[pairs[0]][answer.row] = sounds.outward(best)
    for pair, mended in sorted(slips.items()):
        if len(mended) >= _SEVERAL:
            log.warning(
                "%s: %s have /%s/ in an affix that the lexicon writes with /%s/. They are read as the same.",
                name, counted(len(mended), "form"), *map(sounds.name, pair),
            )  # fmt: skip
            written = [mended.get(row, form) for row, form in enumerate(written)]
    return pl.Series("form", written)
