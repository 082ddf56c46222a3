"""From a folder with a notebook in it to a report on each exercise. It knows no gradebook."""

from basketlab.answers.finding import find_notebook
from basketlab_grader.marking.job import Job, Marked, Reference
from basketlab_grader.marking.marker import Marker, Unconfined
from basketlab_grader.marking.references import references_of

__all__ = ["Job", "Marked", "Marker", "Reference", "Unconfined", "find_notebook", "references_of"]
