"""Asking a question, and the page of its answer."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from starlette.responses import FileResponse, Response

from wuglab.data.matching.language import language_name
from wuglab.data.treebank.files import is_treebank
from wuglab.errors import WuglabError
from wuglab.web import forms
from wuglab.web.asking.questions import NEEDS, QUESTIONS, Question
from wuglab.web.lexicon.export import snapshot
from wuglab.web.routes.start import announced
from wuglab.web.store import jobs, workspace
from wuglab.web.store.jobs import Call, Job
from wuglab.web.store.project import Missing
from wuglab.web.visit import Visit

_QUICK_MODEL = "analogy"
# A report has its scripts inside it. It may be framed by the workbench, and may fetch nothing.
_REPORT_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; "
    "img-src data: blob:; frame-ancestors 'self'"
)


def questions(visit: Visit) -> Response:
    """The questions that the project's own file can answer come first."""
    treebank = _is_treebank(visit.project.source)
    ordered = dict(sorted(QUESTIONS.items(), key=lambda item: item[1].reads_lexicon == treebank))
    return visit.page("ask.html", questions=ordered, jobs=jobs.all_of(visit.project))


def form(visit: Visit) -> Response:
    """The form starts from the settings of the answer `like`, or else from the last language named."""
    question = _question(visit)
    named = (job.call.options.get("language") for job in jobs.all_of(visit.project))
    values: dict[str, Any] = {"xlsx": True, "language": next(filter(None, named), None)}
    if like := visit.number("like"):
        call = jobs.find(visit.project, like).call
        values = call.options | ({question.needs: call.inputs[-1]} if question.needs else {})
    shown = _fields(visit, question, values)
    first = [field for name in (question.needs, *question.first) for field in shown if field.name == name]
    others = [field for field in shown if field not in first]
    others.sort(key=lambda field: field.name.endswith(("encoding", "columns")))
    edits = len(visit.desk.edits().decisions) if question.reads_lexicon else 0
    return visit.page("question.html", question=question, first=first, others=others, edits=edits)


def start(visit: Visit) -> dict[str, Any]:
    project, question, runner = visit.project, _question(visit), visit.site.runner
    shown = _fields(visit, question, {})
    options = forms.entered(shown, visit.form)
    inputs, edits = [], 0
    if question.needs:
        if question.needs not in options:
            raise WuglabError(f"Add a file for --{question.needs} first.")
        inputs.append(options.pop(question.needs))
    files = [field.name for field in shown if field.takes_file and "/" in options.get(field.name, "")]
    if question.reads_lexicon:
        edited = snapshot(visit.desk)
        source, reading, edits = edited.table, edited.reading, edited.edits
        if question.function == "fill" and edited.answers and "answers" not in options:
            # Given as answers, the edits are marked in the result, and a rejected guess stays rejected.
            source, reading = project.source, project.reading | {"answers": project.name_of(edited.answers)}
            files.append("answers")
        language = visit.desk.sheet.lexicon.language
        if edits and language and "language" in question.options():
            options.setdefault("language", language)  # The edited file may no longer tell it.
        inputs, options = [project.name_of(source), *inputs], reading | options
    call = Call(question.function, inputs, options, files)
    if question.function == "irregularity" and options.get("model") != _QUICK_MODEL:
        first = runner.start(project, question.function, _quick(call), edits)
        runner.start(project, question.function, call, edits, after=first)
    else:
        first = runner.start(project, question.function, call, edits)
    return {"go": visit.address(f"answers/{first}")}


def add_file(visit: Visit) -> dict[str, Any]:
    path = workspace.add_file(visit.project, *announced(visit), visit.chunks())
    return {"value": visit.project.name_of(path), "name": path.name}


def answer(visit: Visit) -> Response:
    job = _job(visit)
    follower = next((other for other in jobs.all_of(visit.project) if other.after == job.number), None)
    return visit.page("answer.html", job=job, follower=follower, question=QUESTIONS[job.question])


def cancel(visit: Visit) -> dict[str, Any]:
    """Cancelling a quick answer cancels the full one that is waiting for it."""
    number = _job(visit).number
    for job in jobs.all_of(visit.project):
        if job.after == number:
            jobs.update(visit.project, job.number, ("waiting",), state="cancelled")
    jobs.update(visit.project, number, state="cancelled")
    return {}


def again(visit: Visit) -> dict[str, Any]:
    visit.site.runner.restart(_job(visit))
    return {}


def file(visit: Visit) -> Response:
    job, name = _job(visit), visit.path["name"]
    if name not in job.files():
        raise Missing("This answer has no such file. It may have been moved or deleted.")
    path = visit.project.inside(job.folder / name)
    if path.suffix == ".html":
        return FileResponse(path, headers={"Content-Security-Policy": _REPORT_POLICY})
    return FileResponse(path, filename=path.name, media_type="application/octet-stream")


def _question(visit: Visit) -> Question:
    if visit.path["question"] not in QUESTIONS:
        raise Missing("There is no such question.")
    return QUESTIONS[visit.path["question"]]


def _job(visit: Visit) -> Job:
    return jobs.find(visit.project, visit.path["job"])


def _quick(call: Call) -> Call:
    return replace(call, options=call.options | {"model": _QUICK_MODEL})


def _fields(visit: Visit, question: Question, values: dict[str, Any]) -> list[forms.Field]:
    project, options = visit.project, question.options()
    added = {project.name_of(path): path.name for path in workspace.added_files(project)}
    sheet = visit.desk.sheet if question.reads_lexicon else None
    if sheet and "language" in options:
        language = sheet.lexicon.language
        options["language"] = replace(options["language"], unset=language_name(language) if language else "")
    shown = forms.with_choices(forms.fields(options, values, added), sheet.choices if sheet else {})
    if question.needs is None:
        return shown
    if question.needs == "treebank":
        paths = [project.source, *workspace.added_files(project)]
        offered = {project.name_of(path): path.name for path in paths if _is_treebank(path)}
        chosen = next(iter(offered), None)
    else:
        made = [job for job in jobs.all_of(project) if job.question == "nonce" and job.state == "done"]
        own = {
            project.name_of(job.folder / "items.tsv"): f"the wug words of answer {job.number}" for job in made
        }
        offered, chosen = added | own, next(iter(own), None)
    needed = {question.needs: NEEDS[question.needs]}
    return [*forms.fields(needed, {question.needs: chosen} | values, offered | added), *shown]


def _is_treebank(path: Path) -> bool:
    try:
        return is_treebank(path)
    except WuglabError:  # A damaged archive.
        return False
