"""`wuglab learn`: does a learner do better on each word's commonest form than on full paradigms?"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Unpack

from wuglab.data.lexicon.lexicon import LexiconSource
from wuglab.data.options import ReadOptions
from wuglab.data.treebank.files import TreebankSource
from wuglab.data.treebank.treebank import Treebank, read_treebank
from wuglab.execution import Pool
from wuglab.models import registry
from wuglab.models.protocol import GradualLearner
from wuglab.notes import Notes
from wuglab.results.command import command
from wuglab.results.folder import fits_folder
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.studies.learning.arms import ARMS
from wuglab.studies.learning.experiment import Design, Experiment, Learning
from wuglab.studies.learning.findings import describe_paradigms, doubts, finding
from wuglab.studies.learning.options import LearnOptions
from wuglab.studies.learning.paradigms.paradigms import read_paradigms

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)


class LearningResult(Result):
    """`rounds` has a row a fit, `curves` their means and intervals, and `comparisons` the paired tests."""

    def __init__(self, data: Learning, signature: str) -> None:
        self.data = data
        self.rounds, self.predictions, self.curves = data.rounds, data.predictions, data.curves
        self.comparisons, self.agreement = data.comparisons, data.paradigms.agreement
        tables = {
            "rounds": data.rounds,
            "curves": data.curves,
            "comparisons": data.comparisons,
            "parts_of_speech": data.parts_of_speech,
            "predictions": data.predictions,
            "agreement": data.paradigms.agreement,
            "dropped": data.paradigms.dropped,
        }
        summary = {
            "treebank": data.treebank,
            "paradigms": data.paradigms.name,
            "model": data.model,
            **asdict(data.design),
            "rounds": data.rounds["round"].max(),
            "finding": finding(data),
            "dropped_lemmas": len(data.paradigms.dropped),
            "tokens_left_out": data.paradigms.left_out,
            "agreement": {row.pop("pos"): row for row in self.agreement.to_dicts()},
            "comparisons": data.comparisons.to_dicts(),
        }
        super().__init__("learn", tables, summary, signature)

    def describe(self) -> str:
        """The finding, in a few sentences."""
        return finding(self.data)

    def page(self) -> "Page":
        from wuglab.studies.learning.learn_report import learning_page

        return learning_page(self.data)


@command
def learn(
    treebank: TreebankSource | Treebank, paradigms: LexiconSource, **options: Unpack[LearnOptions]
) -> LearningResult:
    """Train on ever more of a treebank's commonest lexemes, and test on the next (Janda & Tyers 2018).

    `paradigms` is a lexicon or `"opencorpora"`. The seeds are `seed` and those after it. The controls and
    the further seeds run only in `every` nth round and the last. With `out`, the result is saved there, and
    so is each fit as it finishes, so that a later call reuses it. docs/learn.md has the definitions.
    """
    out, model, device, arms = options["out"], options["model"], options["device"], options["arms"]
    learner, reading = registry.learner(model, device), ReadOptions.of(options)
    named = {arm.strip().lower() for arm in (arms.split(",") if isinstance(arms, str) else arms)} - {""}
    ordered = (*(arm for arm in ARMS if arm in named), *sorted(named - set(ARMS)))
    design = Design(
        ordered, options["rounds"], options["step"], options["seed"], options["seeds"], options["every"]
    )
    neural = isinstance(model, str) and isinstance(learner, GradualLearner)
    with Pool(
        options["jobs"],
        scheduler=options["scheduler"],
        preload=("polars", "torch") if neural else ("polars",),
    ) as pool:
        with reading.other_file(options["treebank_encoding"], "--treebank-encoding") as own:
            corpus = read_treebank(treebank, own.encoding)
        found = read_paradigms(corpus, paradigms, reading)
        log.info("%s", describe_paradigms(found))
        if doubt := doubts(found):
            log.warning("%s", doubt)
        experiment = Experiment(found, learner, design)
        store = None if out is None else fits_folder(out)
        fits = pool.run(experiment.calls, "Learning, round by round", store, experiment.costs)
    data = experiment.analyse(corpus.name, str(model), fits)
    settings = {"model": model, **asdict(design), "arms": ",".join(design.arms)}
    settings["device"] = device if neural and device != "cpu" else None
    return LearningResult(data, signature(settings, {"treebank": corpus.digest, "paradigms": found.digest}))
