"""`wuglab count`: a frequency list from Wikipedia, plain text or a treebank."""

from collections.abc import Iterable
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import Unpack

import polars as pl
from xopen import xopen

from wuglab.data.io import files
from wuglab.data.io.atomic import replacing
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.matching.language import language_code, language_name
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.results.writers import to_tsv
from wuglab.studies.counting.corpus import Corpus, find_corpora
from wuglab.studies.counting.options import CountOptions
from wuglab.studies.counting.tally import Counts, count_corpora

log = Notes(__name__)

CorpusSource = str | PathLike[str]
_HEADER = b"word\tcount\n"


class CountResult(Result):
    """`counts` has `word` and `count`, commonest first, and can be given as any `frequency`."""

    def __init__(self, counts: pl.DataFrame, summary: dict[str, object], signature: str) -> None:
        super().__init__("count", {"counts": counts}, summary, signature)
        self.counts = counts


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
    target = None if out is None else Path(out).expanduser()
    if target:
        own = [Path(lexicon).expanduser()] if isinstance(lexicon, str | Path) else []
        _claim(target, [*own, *(corpus.path for corpus in found)])

    code = code or _stated_language(found)
    forms, inputs = pl.Series(dtype=pl.String), {}
    if lexicon is not None:
        with reading.other_file(options["lexicon_encoding"], "--lexicon-encoding") as own_reading:
            read = read_lexicon(lexicon, own_reading)
        if read.spelling.segments:
            raise WuglabError(f"{read.name} holds phonemes, which running text lacks. Give written forms.")
        forms, inputs, code = read.rows["form"], {"lexicon": read.digest}, code or read.language

    # The draft is opened first, so that a folder that cannot be written to is known before the long work.
    with replacing(target) if target else nullcontext() as draft:
        counts = count_corpora(found, forms, code, reading.encoding, options["jobs"])
        table = counts.table.filter(pl.col("count") >= min_count)
        if not counts.tokens:
            raise WuglabError(f"No words in {found[0].path}. In a Wikipedia dump, only articles count.")
        if table.is_empty():
            raise WuglabError(f"No word occurs {min_count:,} times. Lower --min-count.")
        if draft:
            with xopen(draft, "wb", threads=0) as file:
                file.write(to_tsv(table).encode())
    _tell(counts, code, lexicon is not None)
    summary = {name: value for name, value in vars(counts).items() if name != "table"} | {"language": code}
    inputs["corpus"] = files.digest(*(corpus.path for corpus in found))
    return CountResult(table, summary, signature({"language": code, "min_count": min_count}, inputs))


def _claim(target: Path, inputs: list[Path]) -> None:
    """Only an earlier list may be replaced: `--out *.txt` must not cost the first text."""
    if files.suffix(target) in (".xlsx", ".xls", ".ods", ".json", ".conllu") or target.is_dir():
        raise WuglabError(f"--out {target}: the list is one TSV file. Give it a name such as deu.tsv.")
    if not target.exists():
        return
    if any(path.exists() and target.samefile(path) for path in inputs):
        raise WuglabError(f"--out {target} is one of the inputs. Write the list elsewhere.")
    if target.is_file():
        with files.open_bytes(target) as file:
            if file.read(len(_HEADER)) in (_HEADER, b""):
                return
    raise WuglabError(f"--out {target} exists, and is no list from `wuglab count`. Choose another name.")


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
