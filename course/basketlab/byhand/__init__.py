"""Pattern mining by hand: reading what people write on paper, and marking it fairly."""

from basketlab.byhand.kinds import practice
from basketlab.byhand.paper import Paper, personal_paper

__all__ = ["Paper", "personal_paper", "practice"]
