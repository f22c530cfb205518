"""The kinds of the complete contexts (RM 8.6), for searches of a tree."""

from typing import Final

from adalyze.analysis.core.resolution.complete_contexts import get_complete_context_kinds

COMPLETE_CONTEXT_KINDS: Final = get_complete_context_kinds()
