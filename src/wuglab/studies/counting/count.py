"""`wuglab count`: a frequency list from Wikipedia, plain text or a treebank."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Unpack

import polars as pl
from xopen import xopen

from wuglab.data.io import files
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.matching.language import language_code, language_name
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.options.saving import Place
from wuglab.results.command import command
from wuglab.results.origin import Origin
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.results.single_file import claim_file, writing
from wuglab.results.writers import to_tsv
from wuglab.studies.counting.corpus import Corpus, find_corpora
from wuglab.studies.counting.options import CountOptions
from wuglab.studies.counting.tally import Counts, count_corpora

log = Notes(__name__)

CorpusSource = str | PathLike[str]


class CountResult(Result):
    """`counts` has `word` and `count`, commonest first, and can be given as any `frequency`."""

    def __init__(self, counts: pl.DataFrame, summary: dict[str, object], signature: str) -> None:
        super().__init__("count", {"counts": counts}, summary, signature)
        self.counts = counts

    @classmethod
    def check_out(cls, out: Place, command: str, origin: Origin, xlsx: bool, figures: str | None) -> None:
        if files.suffix(Path(out)) in (".xlsx", ".xls", ".ods", ".json", ".conllu") or Path(out).is_dir():
            raise WuglabError(
                f"The list is one TSV file, so it cannot be {out}. Use `--out deu.tsv` or the like."
            )
        claim_file(out, origin)

    def save_out(self, out: Place, xlsx: bool, figures: str | None) -> Path:
        with writing(out, self.origin) as draft, xopen(draft, "wb", threads=0) as file:
            file.write(to_tsv(self.counts).encode())
        return Path(out).expanduser()


@command
def count(
    corpora: CorpusSource | Iterable[CorpusSource],
    out: str | PathLike[str] | None = None,
    **options: Unpack[CountOptions],
) -> CountResult:
    """Count the words of Wikipedia dumps, plain text files or treebanks, and write them to `out` as TSV.

    With a `lexicon`, its multiword forms are counted too. `language` decides how case is folded and
    whether an apostrophe ends a word; by default the corpus or the lexicon tells.
    """
    lexicon, language, min_count = options["lexicon"], options["language"], options["min_count"]
    reading = ReadOptions.of(options)
    code = language_code(language) if language else None
    found = find_corpora([corpora] if isinstance(corpora, str | PathLike) else corpora, reading.encoding)
    if not found:
        raise WuglabError("There is no file to count. Give a Wikipedia dump, plain text or CoNLL-U.")
    if out is not None:
        own = [Path(lexicon).expanduser()] if isinstance(lexicon, str | Path) else []
        _refuse_inputs(Path(out).expanduser(), [*own, *(corpus.path for corpus in found)])

    code = code or _stated_language(found)
    forms, inputs = pl.Series(dtype=pl.String), {}
    if lexicon is not None:
        with reading.other_file(options["lexicon_encoding"], "--lexicon-encoding") as own_reading:
            read = read_lexicon(lexicon, own_reading)
        if read.spelling.segments:
            raise WuglabError(f"{read.name} holds phonemes, which running text lacks. Give written forms.")
        forms, inputs, code = read.rows["form"], {"lexicon": read.digest}, code or read.language

    counts = count_corpora(found, forms, code, reading.encoding, options["jobs"])
    table = counts.table.filter(pl.col("count") >= min_count)
    if not counts.tokens:
        raise WuglabError(f"No words in {found[0].path}. In a Wikipedia dump, only articles count.")
    if table.is_empty():
        raise WuglabError(f"No word occurs {min_count:,} times. Lower --min-count.")
    _tell(counts, code, lexicon is not None)
    summary = {name: value for name, value in vars(counts).items() if name != "table"} | {"language": code}
    inputs["corpus"] = files.digest(*(corpus.path for corpus in found))
    return CountResult(table, summary, signature({"language": code, "min_count": min_count}, inputs))


def _refuse_inputs(out: Path, inputs: list[Path]) -> None:
    """With `*.txt` or a folder, an earlier list could be counted as text."""
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise WuglabError(f"{out} is one of the inputs. Choose another --out.")


def _stated_language(corpora: list[Corpus]) -> str | None:
    """What the largest corpus that has a language says. A dump or a treebank knows better than bare text."""
    stated = [corpus for corpus in corpora if corpus.language]
    best = max(stated, key=lambda corpus: (corpus.kind != "text", corpus.path.stat().st_size), default=None)
    return best.language if best else None


def _tell(counts: Counts, language: str | None, with_lexicon: bool) -> None:
    articles = f" in {counts.articles:,} articles" if counts.articles else ""
    rules = f", by the rules for {language_name(language)} (--language)" if language else ""
    log.info(f"Counted {counts.tokens:,} tokens of {counts.types:,} words{articles}{rules}.")
    if with_lexicon:
        log.info(f"Found {counts.phrases_found:,} of the lexicon's {counts.phrases_sought:,} phrases.")
