"""Mark each submission against keys worked out afresh for its student."""

import math
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from helpers.exercises.homework.questions import Mark, Question, Signature
from helpers.inputs import blocks, listing
from helpers.teaching.homework.submissions import Answer, Submission
from helpers.teaching.homework.template import Template, run_cells

FEWEST_FILES_A_CORE = 50  # fewer take less time to mark than a process takes to start


@dataclass
class Paper:
    """A marked submission. A question that is not in `marks` waits for the teacher."""

    submission: Submission
    flags: list[str]
    answers: dict[str, Answer] = field(default_factory=dict)
    marks: dict[str, list[Mark]] = field(default_factory=dict)

    def points(self, question: str) -> float | None:
        if question not in self.marks:
            return None
        return round(sum(mark.earned for mark in self.marks[question]), 2)


def usual_term(submissions: Sequence[Submission]) -> str:
    """The term's word that most files carry."""
    terms = Counter(submission.term for submission in submissions if submission.term)
    leaders = [term for term, count in terms.items() if count == max(terms.values())]
    if len(leaders) > 1:
        raise ValueError(f"As many files carry each of the terms {listing(leaders)}. Give --term.")
    return "".join(leaders)


def mark_all(submissions: Sequence[Submission], template: Template, term: str) -> list[Paper]:
    """A large class is shared among the computer's cores. The papers keep the files' order."""
    workers = min(os.cpu_count() or 1, len(submissions) // FEWEST_FILES_A_CORE)
    if workers < 2:
        return [_mark(submission, template.questions, term) for submission in submissions]
    size = math.ceil(len(submissions) / workers)
    shares = [submissions[share] for share in blocks(len(submissions), size)]
    with ProcessPoolExecutor(workers) as pool:
        mark_share = partial(_mark_share, template.cells, template.path, term)
        return [paper for share in pool.map(mark_share, shares) for paper in share]


def _mark_share(
    cells: Sequence[NotebookNode], path: Path, term: str, share: Sequence[Submission]
) -> list[Paper]:
    """A teacher's keys cannot be sent to another process, so each runs the template itself."""
    questions = run_cells(cells, path).questions
    return [_mark(submission, questions, term) for submission in share]


def _mark(submission: Submission, questions: Mapping[str, Question], term: str) -> Paper:
    paper = Paper(submission, list(dict.fromkeys(submission.faults)))
    if not submission.answers:
        return paper
    signature = Signature(submission.student, term)
    for name in questions:
        if answers := [each for each in submission.answers if each.record.question == name]:
            paper.answers[name] = max(answers[::-1], key=lambda each: _preference(each, signature))
    if fault := _fault_of_whole(submission, term):
        paper.flags.append(fault)
        return paper

    doubts: dict[str, list[str]] = {}
    for name, question in questions.items():
        for doubt in _mark_question(paper, question, signature):
            doubts.setdefault(doubt, []).append(name)
    paper.flags += [f"{', '.join(names)}: {doubt}." for doubt, names in doubts.items()]
    if others := {answer.record.question for answer in submission.answers} - set(questions):
        paper.flags.append(f"It answers {listing(sorted(others))}, which the template lacks.")
    return paper


def _preference(answer: Answer, signature: Signature) -> tuple[bool, bool, int]:
    """Of copies of an answer cell, take one that is up to date and filled in, and last run."""
    return _is_signed(answer, signature), bool(answer.record.values), answer.run


def _is_signed(answer: Answer, signature: Signature) -> bool:
    return Signature(answer.record.student, answer.record.term) == signature


def _fault_of_whole(submission: Submission, term: str) -> str:
    if not submission.student:
        return "No ID was typed."
    if submission.term != term:
        return f"It carries the term '{submission.term}', not '{term}'."
    if not any(answer.record.values for answer in submission.answers):
        return "Every answer is blank. The notebook may not have been run again, or saved."
    return ""


def _mark_question(paper: Paper, question: Question, signature: Signature) -> list[str]:
    """Enter the question's marks if it can have any, and return what the teacher should know."""
    answer = paper.answers.get(question.name)
    if answer is None:
        return ["no answer is recorded (the cell was not run, or it failed)"]
    if not _is_signed(answer, signature):
        return ["answered under another ID or term, and not run again"]
    try:
        own = question.set_for(signature)
        if answer.record.problem != own.fingerprint:
            return ["not the problem that the template sets (another homework or version?)"]
        marks = own.mark(answer.record.values)
    except Exception as error:  # a teacher's own key may fail in any way on one student's numbers
        return [f"could not be marked ({type(error).__name__}: {str(error)[:200]})"]
    if marks:
        paper.marks[question.name] = marks

    doubts = []
    if answer.edited_since:
        doubts.append("the cell was edited after its last run, and the earlier answer counts")
    records = [each.record for each in paper.submission.answers if _is_signed(each, signature)]
    versions = [record.values for record in records if record.question == question.name]
    if any(values and values != answer.record.values for values in versions):
        doubts.append("answered more than once, and the last run counts")
    return doubts
