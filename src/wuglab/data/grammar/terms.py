"""The words for tags. Dimensions and their values are listed in the order of a grammar book.

An entry is `word: tags = values`. The tags are UniMorph's (Sylak-Glassman 2016) and the Leipzig glosses; the
values are those of the Universal Dependencies feature that the dimension is named after. A word is also
its own tag.
"""

from typing import NamedTuple

_DIMENSIONS = {
    "VerbForm": """infinitive: NFIN INF V.NFIN = Inf; finite: FIN = Fin; participle: V.PTCP PTCP = Part;
        converb: V.CVB V.CONV CVB = Conv; gerund: GER = Ger; gerundive: GDV = Gdv;
        verbal noun: V.MSDR MSDR = Vnoun; supine: = Sup""",
    "Voice": """active: ACT = Act; middle: MID = Mid; passive: PASS = Pass; antipassive: ANTIP = Antip;
        causative: CAUS = Cau; applicative: APPL; reciprocal: RECP = Rcp; direct: DIR = Dir;
        inverse: INV = Inv; agent focus: ACFOC; patient focus: PFOC; location focus: LFOC = Lfoc;
        beneficiary focus: BFOC = Bfoc; impersonal: IMPRS; autonomous: AUTO = Auto""",
    "Valency": "intransitive: INTR; transitive: TR; ditransitive: DITR",
    "Reflex": "reflexive: REFL = Yes",
    "Polarity": "positive: POS = Pos; negative: NEG = Neg",
    "Interrogativity": "declarative: DECL; interrogative: INT",
    "Mood": """indicative: IND = Ind; realis: REAL; subjunctive: SBJV SUBJ = Sub; conditional: COND = Cnd;
        optative: OPT = Opt; potential: POT = Pot; irrealis: IRR = Irr; hypothetical: HYP;
        admirative: ADM = Adm; purposive: PURP = Prp; necessitative: NEC = Nec; obligative: OBLIG;
        debitive: DEB; desiderative: DES = Des; permissive: PERM; jussive: JUS = Jus;
        imperative: IMP = Imp; quotative: QUOT = Qot""",
    "Evident": """firsthand: FH = Fh; non-firsthand: NFH = Nfh; inferential: INFER INFR; reported: RPRT;
        hearsay: HRSY""",
    "Tense": """present: PRS PRES = Pres; non-past: NPST; past: PST = Past; imperfect: IMPF = Imp;
        preterite: PRET; aorist: AOR = Aor; pluperfect: PLUP = Pqp; future: FUT = Fut""",
    "Distance": "immediate: IMMED; hodiernal: HOD; recent: RCT; remote: RMT",
    "Aspect": """imperfective: IPFV = Imp; perfective: PFV = Perf; perfect: PRF PERF;
        progressive: PROG = Prog; habitual: HAB = Hab; iterative: ITER = Iter; frequentative: FREQ;
        durative: DUR; prospective: PROSP PRSP = Prosp""",
    "Degree": """positive: = Pos; equative: EQT = Equ; comparative: CMPR = Cmp; superlative: SPRL = Sup;
        absolute: AB = Abs""",
    "Variant": "long: = Long; short: = Short",
    "Declension": "strong:; weak:",
    "Number": """singular: SG SING = Sing; dual: DU = Dual; trial: TRI = Tri; paucal: PAUC = Pauc;
        plural: PL PLUR = Plur; non-singular: NSG; greater paucal: GPAUC = Grpa; greater plural: GRPL = Grpl;
        inverse number: INVN = Inv; collective: = Coll; count plural: = Count; plural only: = Ptan""",
    "Person": "1st: 1 = 1; 2nd: 2 = 2; 3rd: 3 = 3; 4th: 4 = 4; impersonal: 0 = 0",
    "Clusivity": "inclusive: INCL = In; exclusive: EXCL = Ex",
    "Polite": """informal: INFM = Infm; formal: FORM = Form; polite: POL; elevated: ELEV = Elev;
        humble: HUMB = Humb""",
    "Gender": "masculine: MASC M = Masc; feminine: FEM F = Fem; common: = Com; neuter: NEUT = Neut",
    "NounClass": ";".join(f"class {n}: BANTU{n} = Bantu{n}" for n in range(1, 24)),
    "Definite": """indefinite: INDF NDEF = Ind; specific: SPEC = Spec; definite: DEF = Def;
        construct: = Cons; possessed: PSSD""",
    "Case": """nominative: NOM NOMS = Nom; absolutive: ABS = Abs; ergative: ERG = Erg; genitive: GEN = Gen;
        partitive: PRT = Par; dative: DAT = Dat; accusative: ACC = Acc; oblique: OBL; vocative: VOC = Voc;
        instrumental: INS INST = Ins; locative: LOC = Loc; prepositional:; illative: IN+ALL ILL = Ill;
        inessive: IN+ESS INE = Ine; elative: IN+ABL ELA = Ela; allative: ALL AT+ALL = All;
        adessive: AT+ESS ADE = Ade; ablative: ABL AT+ABL = Abl; sublative: ON+ALL = Sbl;
        superessive: ON+ESS = Sup; delative: ON+ABL = Del; translative: TRANS = Tra;
        terminative: TERM = Ter; essive: ESS = Ess; essive-formal: FRML; abessive: PRIV ABE = Abe;
        comitative: COM = Com; benefactive: BEN = Ben; causal: PRP = Cau; perlative: PROL = Per;
        lative: = Lat; additive: = Add; temporal: = Tem; distributive: DISTR = Dis; comparative: COMPV = Cmp;
        equative: EQTV = Equ""",
    "Animacy": "animate: ANIM = Anim; human: HUM = Hum; non-human: NHUM = Nhum; inanimate: INAN = Inan",
    "Deixis": "proximal: PROX = Prox; distal: REMT = Remt",
    "Register": "literary: LIT; colloquial: COL",
}

# Whose person or number a tag gives: `PSS(1,SG)`, `ARGERG3`, `Person[obj]=1`.
ROLES = {
    "subject": "NOM NO SUBJ",
    "ergative": "ERG ER",
    "absolutive": "ABS AB",
    "object": "ACC AC OBJ PRIM ARG",
    "indirect object": "DAT DA IO",
    "beneficiary": "BEN BE",
    "possessor": "PSS PSOR POSS",
}

PARTS_OF_SPEECH = {
    "V": "verb", "VERB": "verb", "AUX": "auxiliary", "N": "noun", "NOUN": "noun", "PROPN": "proper noun",
    "ADJ": "adjective", "PRO": "pronoun", "PRON": "pronoun", "ART": "article", "DET": "determiner",
    "NUM": "numeral", "ADV": "adverb", "ADP": "adposition", "CLF": "classifier", "COMP": "complementiser",
    "CONJ": "conjunction", "CCONJ": "conjunction", "SCONJ": "subordinator", "PART": "particle",
    "INTJ": "interjection",
}  # fmt: skip


class Term(NamedTuple):
    dimension: str
    rank: int
    word: str


DIMENSIONS = list(_DIMENSIONS)
BY_TAG: dict[str, Term] = {}
BY_FEATURE: dict[tuple[str, str], Term] = {}
for _dimension, _entries in _DIMENSIONS.items():
    for _rank, _entry in enumerate(_entries.split(";")):
        _word, _spellings = _entry.strip().split(":")
        _tags, _, _values = _spellings.partition("=")
        _term = Term(_dimension, _rank, _word)
        BY_TAG = dict.fromkeys([_word.upper(), *_tags.split()], _term) | BY_TAG
        BY_FEATURE |= {(_dimension, value): _term for value in _values.split()}
