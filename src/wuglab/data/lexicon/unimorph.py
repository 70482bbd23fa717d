"""UniMorph lexicons by code: `deu` is today's, `deu@2019` the one that Wu et al. (2019) had."""

import re
from pathlib import Path

from wuglab.data.io.download import REF, Remote, download
from wuglab.errors import WuglabError

_HOST = "https://raw.githubusercontent.com"
_LFS_HOST = "https://media.githubusercontent.com"

# The paper's languages, each with the commit of its repository at the paper's date.
_PAPER_COMMITS = {
    "sqi": "e6ecd788c4fa867af70afda191d2b0906a0da103",
    "ara": "fe11dcf1707c11123e12131346dac9736e3c7b7f",
    "hye": "d34b4768276ad5d98cff548036852fd3cb2333ab",
    "eus": "1f6542bc1aeacaf8d8881a050e7104eb52372e9f",
    "bul": "82a773cbd722608f4788d16a4bdf4a5389ced1c5",
    "ces": "bb6738fc8992992f659674eefc807d35ad0d741e",
    "dan": "5a579213f7c5c8c8f21c34c8e34af1c50e63bcc0",
    "nld": "5a2402c28691590daf660e63f0c499502152e321",
    "eng": "bbd8c137e38262703004c06c978ad167d3791e0c",
    "est": "4058254d81e4f6c7962576b0934b6401b1f1f214",
    "fra": "0cabb185de57508eb5c49026e94d2febb6ee37ac",
    "deu": "66c81859cb9273f2d542a06543bc2f4edbf367a4",
    "heb": "0e355f5b84e8f0524de706c0f5c94dfe9b59bbb4",
    "hin": "e8bb549aed5fe2075fb5e141d19dee8f0d17ad16",
    "gle": "9c615bdb79061286a9425b54d4f76e5b1ace9e07",
    "ita": "d88783dc523332f97a54a73378e46d2da72b40c0",
    "lav": "f82a04c8b54cd49362753aa267da09da16c5373a",
    "fas": "f938821c47934e64aa4619186f52cf0b73377eff",
    "pol": "a90f8665ad92541e8e6ea1fb510b998e1b987934",
    "por": "7ce630dc34f99620bd99441aecbf7e3c2eb37239",
    "ron": "8b5169ce1969e151da1883cccee07e7356545b7e",
    "rus": "1ea92fd28badaf35e965bf42aa8b7f4086e503ec",
    "spa": "d83276f04205c776fd75f208b0130c0f50523ebd",
    "swe": "f74039aeb6b2fa4ad5ce704fc58e5076ecdca2cd",
    "tur": "d139671ee7a08652cc9926773589d8223da78be4",
    "ukr": "1e2a5b51b016b5a3a4affff302ac23ad1e2abc7d",
    "urd": "17b2fb34fac79ba7bc4b90f8e10e6a25bac3d396",
    "cym": "6ec33a49f2adc1c57233528e1413221f979b7936",
}
PAPER_LANGUAGES = tuple(_PAPER_COMMITS)

# Lexicons that are not one plain file named after the code. Where a repository has a file for each dialect,
# the written standard is taken, since dialects in one lexicon would pass for alternative forms.
_FILES = {
    "fin": ["fin.1", "fin.2"],
    "slk": ["slk.xz"],
    "kaz": ["kaz.noun.tsv", "kaz.sm"],
    "uzb": ["uzb", "uzb_verbs"],
    "ckb": ["arab/ckb-arab.tsv"],
    "krl": ["krl-new-written-karelian"],
    "lud": ["lud-new-written-ludian"],
    "olo": ["olo-new-written-livvic"],
    "vep": ["vep-new-written-veps"],
}

# ces.xz, pol.xz and ukr.xz come from other dictionaries than ces, pol and ukr do. They are
# lexicons of their own, so they are asked for by name and never stand in for the plain file.
_CODE = re.compile(
    rf"(?P<lexicon>[a-z]{{3}}|(?:ces|pol|ukr)\.xz)(?::(?P<file>{REF}(?:/{REF})?))?(?:@(?P<version>{REF}))?"
)


def is_code(text: str) -> bool:
    """Whether the text has the shape of a UniMorph code.

    >>> [is_code(text) for text in ("deu", "deu@2019", "krl:krl-uhta", "deu.tsv", "deu@../x")]
    [True, True, True, False, False]
    """
    return _CODE.fullmatch(text) is not None


def files_in(folder: Path) -> list[Path]:
    """The lexicon in a clone of a UniMorph repository, or in its ZIP file unpacked, such as `deu-master`.

    The files of segmentations and derivations beside it are never among them.
    """
    name = re.fullmatch(r"(?:unimorph[-_])?([a-z]{3})(?:-\w+)?", folder.resolve().name)
    if not name or not folder.is_dir():
        return []
    for choice in (_FILES.get(name[1], []), [name[1]]):  # An older clone may have the plain file only.
        if found := [folder / file for file in choice if (folder / file).is_file()]:
            return found
    return []


def fetch(code: str) -> list[Path]:
    """The files that together hold a lexicon, from the cache or else downloaded into it."""
    match = _CODE.fullmatch(code)
    if not match:
        raise WuglabError(f"{code!r} is not a UniMorph code. Codes look like deu and deu@2019.")
    lexicon, version = match["lexicon"], match["version"]
    language = lexicon[:3]
    ref = version or "HEAD"  # Some repositories call their branch master, others main.
    if version == "2019":
        if lexicon not in _PAPER_COMMITS:
            raise WuglabError(
                f"{code}: @2019 exists only for the paper's languages ({' '.join(PAPER_LANGUAGES)}). "
                f"Ask for {lexicon}, or for {lexicon}@COMMIT."
            )
        ref = _PAPER_COMMITS[lexicon]
    return [
        download(
            code,
            Remote(_HOST, f"unimorph/{language}/{ref}/{file}"),
            f"unimorph/{language}/{version or 'HEAD'}/{file}",
            if_missing="Check the code (ISO 639-3) and the files of its repository at unimorph.github.io.",
            lfs=Remote(_LFS_HOST, f"media/unimorph/{language}/{ref}/{file}"),
        )
        for file in ([match["file"]] if match["file"] else _FILES.get(lexicon, [lexicon]))
    ]
