"""What can be asked, in the user's words, and the public function that answers each question."""

from dataclasses import dataclass

from wuglab.data.options import ReadKeywords
from wuglab.options.declare import Option
from wuglab.options.signatures import options_of
from wuglab.web.loading import public_function
from wuglab.web.wording import NOT_OFFERED


@dataclass(frozen=True)
class Question:
    """`first` names the options that are shown at once. `needs` is an input besides the project's lexicon."""

    function: str
    title: str
    summary: str
    first: tuple[str, ...] = ()
    needs: str | None = None

    @property
    def reads_lexicon(self) -> bool:
        return self.needs != "treebank"

    def options(self) -> dict[str, Option]:
        """The function's options, without those that the project has settled."""
        settled = NOT_OFFERED | (ReadKeywords.__annotations__.keys() if self.reads_lexicon else set())
        found = options_of(public_function(self.function))
        return {name: option for name, option in found.items() if name not in settled}


NEEDS = {
    "treebank": Option(
        None,
        "TREEBANK",
        "Annotated text in CoNLL-U: files, or a zip file. universaldependencies.org has many languages.",
    ),
    "items": Option(
        None,
        "FILE",
        "A table with a lemma, tags and a form on each row, and a column “rating” if you have one.",
    ),
}
_ALL = (
    Question(
        "irregularity",
        "Which words are irregular?",
        "Each word is ranked by how badly a model that never saw it predicts its forms.",
        ("pos", "top", "language", "frequency"),
    ),
    Question(
        "audit",
        "What is wrong in my table?",
        "Probable typos and misplaced forms, each with its line and the form that was expected.",
        ("language",),
    ),
    Question(
        "fill",
        "Fill my gaps",
        "Guesses for the empty cells, how sure each is, and which forms to ask a speaker for.",
    ),
    Question(
        "predictability",
        "How predictable is the system?",
        "How well each cell predicts the others, and which cells are principal parts.",
        ("pos", "known"),
    ),
    Question(
        "classes",
        "What are the inflection classes?",
        "The words that inflect alike, and the rules that they share.",
    ),
    Question(
        "nonce",
        "Make wug words",
        "Made-up words for an experiment, with the rival forms that speakers might give.",
        ("tags", "count", "language"),
    ),
    Question(
        "rate",
        "Rate wug words",
        "How good speakers should find each of your items, beside their real ratings if you have them.",
        needs="items",
    ),
    Question(
        "profile",
        "Which forms are used?",
        "The cells in which each word occurs in real text. This needs a treebank.",
        ("pos", "lemma"),
        "treebank",
    ),
    Question(
        "coverage",
        "How much of a paradigm is ever used?",
        "How many words occur in all their cells, and how many in only one. This needs a treebank.",
        ("pos",),
        "treebank",
    ),
    Question(
        "deck",
        "Make a deck of flash cards",
        "Anki cards for the commonest forms of the commonest words. This needs a treebank.",
        ("pos", "lexemes", "words", "glosses"),
        "treebank",
    ),
)
QUESTIONS = {question.function: question for question in _ALL}
