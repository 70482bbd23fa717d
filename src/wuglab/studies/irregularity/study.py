"""`wuglab study`: does irregularity go with frequency, across languages?"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import polars as pl

from wuglab.data.io import files
from wuglab.data.lexicon.frequency_choice import WORDFREQ, check_places, first_match, frequencies_for
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.lexicon.unimorph import PAPER_LANGUAGES, is_code
from wuglab.data.matching.frequency import Frequencies
from wuglab.data.matching.language import guess_language, language_code, language_name
from wuglab.data.options import ReadOptions
from wuglab.data.tables.frames import is_frame
from wuglab.errors import WuglabError
from wuglab.execution import Pool
from wuglab.notes import Notes, for_caller
from wuglab.results.command import command
from wuglab.results.folder import fits_folder
from wuglab.results.names import safe_names
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.scoring.crossvalidation import SCORING, STARTING, Plan
from wuglab.studies.irregularity.comparison import Language, Study, compare
from wuglab.studies.irregularity.complexity import unpredictability
from wuglab.studies.irregularity.irregularity import IrregularityResult, Method, in_language
from wuglab.studies.irregularity.options import StudyOptions

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)


class StudyResult(Result):
    """`languages` has a row a lexicon, `results` each one's own result, and `mixed_model` the tests.

    `paradigms` has the size and unpredictability of each part of speech, and `trade_off` the tests on them.
    """

    def __init__(self, data: Study, results: Mapping[str, IrregularityResult], signature: str) -> None:
        self.data = data
        self.languages, self.mixed_model = data.languages, data.mixed_model
        self.paradigms, self.trade_off = data.paradigms, data.trade_off
        self.results = dict(results)
        summary = {
            "languages": data.languages.height,
            "min_accuracy": data.min_accuracy,
            "included": data.languages.filter("included")["language"].to_list(),
            "left_out": dict(data.languages.filter(~pl.col("included")).select("language", "note").rows()),
            "mixed_model": {name: asdict(model) for name, model in data.mixed_model.items()},
            "trade_off": [asdict(test) for test in data.trade_off],
        }
        super().__init__(
            "study",
            {"languages": data.languages, "paradigms": data.paradigms},
            summary,
            signature,
            parts=results,
        )

    def describe(self) -> str:
        """The finding and the mixed models, in a few lines."""
        from wuglab.studies.irregularity.terminal import describe_study

        return describe_study(self.data)

    def page(self) -> "Page":
        from wuglab.studies.irregularity.study_report import study_page

        return study_page(self.data, safe_names(self.parts))


@dataclass(eq=False)
class _Work:
    """A language that was read."""

    language: Language
    lexicon: Lexicon
    plan: Plan
    counts: Frequencies | None = None


@command
def study(
    lexicons: Iterable[LexiconSource] | Mapping[str, LexiconSource] = (), **options: Unpack[StudyOptions]
) -> StudyResult:
    """Run `irregularity` on many lexicons, and test its link with frequency across them (Wu et al. 2019).

    A lexicon is named by its file or by its key in a mapping, and the name gives its language unless
    `language` maps it to another. `paper` adds the paper's 28. `frequency` lists folders of word lists, or
    `"wordfreq"`; each lexicon takes its first match. A language that fails is reported, and the rest go on.
    """
    out, frequency, min_accuracy = options["out"], options["frequency"], options["min_accuracy"]
    method = Method.of(options, options["derived"] or ("paper" if options["paper"] else "separate"))
    reading = ReadOptions.of(options)
    sources = _named(lexicons, options["paper"])
    codes = _codes(options["language"] or {})
    places = [frequency] if isinstance(frequency, str | Path) else list(frequency)
    check_places(places)
    if strangers := sorted(codes.keys() - sources.keys()):
        raise WuglabError(f"--language names {strangers[0]}, but the lexicons are {', '.join(sources)}.")

    languages, works = (
        [Language(name, _name(codes.get(name) or guess_language(name))) for name in sources],
        [],
    )
    with method.pool(options["jobs"], options["scheduler"], len(sources)) as pool:
        for entry in languages:
            try:
                lexicon = _read(entry.lexicon, sources[entry.lexicon], codes.get(entry.lexicon), reading)
                entry.name = _name(lexicon.language)
                entry.paradigms = unpredictability(lexicon, options["seed"])
                works.append(work := _Work(entry, lexicon, method.plan(lexicon)))
                work.counts = _frequencies(
                    lexicon, places, reading, options["frequency_columns"], options["frequency_encoding"]
                )
            except (WuglabError, OSError) as error:
                _report(entry, error)
        store = fits_folder(out) if out is not None and works else None
        results = dict(sorted(_fit(works, method, pool, store)))
    if not results:
        raise WuglabError(f"No language could be measured. {languages[0].lexicon}: {languages[0].problem}")

    inputs = "\n".join(f"{name} {result.signature}" for name, result in results.items())
    settings = method.settings | {"min_accuracy": min_accuracy, "languages": len(results)}
    signed = signature(settings, {"inputs": hashlib.sha256(inputs.encode()).hexdigest()})
    return StudyResult(compare(languages, min_accuracy, options["seed"]), results, signed)


def _codes(given: Mapping[str, str] | Sequence[str]) -> dict[str, str]:
    """The language of each named lexicon, from a mapping or from words such as `verbs=deu`."""
    if not isinstance(given, Mapping):
        words = [given] if isinstance(given, str) else given
        if bare := [word for word in words if not word.rpartition("=")[0]]:
            raise WuglabError(
                f"In a study, say which lexicon a language is for: `--language NAME={bare[0]}`."
            )
        given = dict(word.rsplit("=", 1) for word in words)
    return {name: language_code(code) for name, code in given.items()}


def _named(
    lexicons: Iterable[LexiconSource] | Mapping[str, LexiconSource], paper: bool
) -> dict[str, LexiconSource]:
    if isinstance(lexicons, str | Path | Lexicon) or is_frame(lexicons):
        lexicons = [lexicons]
    pairs = list(lexicons.items() if isinstance(lexicons, Mapping) else map(_with_name, lexicons))
    pairs += [(f"{code}@2019", f"{code}@2019") for code in PAPER_LANGUAGES if paper]
    if not pairs:
        raise WuglabError("Name some lexicons, or give --paper for the 28 languages of Wu et al. (2019).")
    names = [name for name, _ in pairs]
    if twice := [name for name in names if names.count(name) > 1]:
        raise WuglabError(f"Two lexicons are called {twice[0]}. Leave one out, or rename its file.")
    return dict(pairs)


def _with_name(source: LexiconSource) -> tuple[str, LexiconSource]:
    if isinstance(source, Lexicon):
        return source.name, source
    if not isinstance(source, str | Path):
        raise WuglabError("A data frame has no name. Give the lexicons as a mapping: {'deu': frame, ...}.")
    # The code pol.xz names another lexicon than pol does.
    return str(source) if is_code(str(source)) else files.stem(source), source


def _name(language: str | None) -> str | None:
    return language and language_name(language)


def _read(name: str, source: LexiconSource, language: str | None, options: ReadOptions) -> Lexicon:
    lexicon = read_lexicon(source, options)
    # A name that the caller gave is trusted. The file's own was tested against its words as it was read.
    named = None if name == lexicon.name else guess_language(name)
    return in_language(replace(lexicon, name=name), language or lexicon.language or named)


def _frequencies(
    lexicon: Lexicon,
    places: Sequence[str | Path],
    options: ReadOptions,
    columns: str | None,
    encoding: str | None,
) -> Frequencies:
    source = first_match(lexicon, places)
    counts = (
        frequencies_for(lexicon, source, options, columns, encoding)
        if source or not places
        else lexicon.frequencies
    )
    if counts is None and lexicon.language is None:
        raise WuglabError(f"No frequencies: its language is unknown. Give `--language {lexicon.name}=CODE`.")
    if counts is None:
        searched = ", ".join(Path(place).absolute().name for place in places) or WORDFREQ
        raise WuglabError(f"No frequencies: no list for it in {searched}.")
    if isinstance(source, Path):  # The folder is what tells opensubtitles/deu.txt from unilex/deu.txt.
        counts = replace(counts, name=f"{source.absolute().parent.name}/{source.name}")
    log.info(
        "%s: language %s, frequencies from %s.", lexicon.name, lexicon.language or "unknown", counts.name
    )
    return counts


def _fit(
    works: Sequence[_Work], method: Method, pool: Pool, store: Path | None
) -> Iterator[tuple[str, IrregularityResult]]:
    """Put the fits of all languages through one pool, and yield each language once it has all of its own."""
    starts = dict(_finished({work: work.plan.starts for work in works}, pool, STARTING, store))
    ready = [work for work in works if work in starts or not work.plan.starts]
    calls = {work: work.plan.calls(starts.get(work, ())) for work in ready}
    for work, fits in _finished(calls, pool, SCORING, store):
        result = method.result(work.lexicon, work.counts, work.plan, fits)
        work.language.result = result.data
        log.info("%s: accuracy %.3f.", work.lexicon.name, result.statistics.accuracy)
        yield work.lexicon.name, result


def _finished(
    calls: dict[_Work, list[partial[pl.DataFrame]]], pool: Pool, description: str, store: Path | None
) -> Iterator[tuple[_Work, list[pl.DataFrame]]]:
    """Each language with the results of its calls, unless one of them fails."""
    slots = [(work, place) for work, own in calls.items() for place in range(len(own))]
    if not slots:
        return
    done: dict[_Work, dict[int, pl.DataFrame]] = {work: {} for work in calls}
    costs = [work.plan.cost for work, _ in slots]
    for index, outcome in pool.finished([calls[work][at] for work, at in slots], description, store, costs):
        work, place = slots[index]
        if isinstance(outcome, Exception):
            _report(work.language, outcome)
            continue
        done[work][place] = outcome
        if len(done[work]) == len(calls[work]):
            yield work, [result for _, result in sorted(done.pop(work).items())]


def _report(language: Language, error: Exception) -> None:
    """Only the cause, in a message's first line, goes into the results. The rest is for this machine."""
    message = str(error) if isinstance(error, OSError) else f"A fit failed: {error!r}"
    message = error.message.text if isinstance(error, WuglabError) else message
    problem = for_caller(message.partition("\n")[0])
    if problem != language.problem:
        log.warning(
            "%s", message if message.startswith(language.lexicon) else f"{language.lexicon}: {message}"
        )
    language.problem = problem
